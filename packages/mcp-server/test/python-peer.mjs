// The server that python-client.py expects. Run as a program, it serves over stdio.
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTool } from '@x/agent-base';
import { z } from 'zod';
import { McpServerBuilder } from '../dist/index.js';

const add = defineTool({
  name: 'add',
  description: 'Adds two numbers.',
  input: z.object({ a: z.number(), b: z.number() }),
  annotations: { readOnly: true },
  async execute({ a, b }, { progress }) {
    progress({ progress: 1, total: 2 });
    await sleep(10);
    return { sum: a + b };
  },
});
const wipe = defineTool({
  name: 'wipe',
  description: 'Deletes everything.',
  input: z.object({}),
  annotations: { destructive: true },
  execute: () => 'Wiped.',
});

export const peer = () => new McpServerBuilder({ instructions: 'Add before you wipe.' }).withTools([add, wipe]);

if (process.argv[1] === import.meta.filename) await peer().startStdio();
