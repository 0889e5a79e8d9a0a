import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

export const echo = defineTool({
  name: 'echo',
  description: 'Echo.',
  input: z.looseObject({ text: z.string() }),
  annotations: { readOnly: true },
  execute: ({ text }) => text,
});

export const pay = defineTool({
  name: 'pay',
  description: 'Pay.',
  input: z.object({ cents: z.number() }),
  needsApproval: true,
  execute: () => 'paid',
});

/** A tool that makes one nested call. */
export const nesting = (inner, args) =>
  defineTool({
    name: 'script',
    description: 'Script.',
    input: { type: 'object' },
    annotations: { idempotent: true },
    execute: async (_, { callTool }) => (await callTool(inner, args))?.status,
  });

export const call = (name: string, args: unknown = {}) => ({ calls: [{ name, args }] });

/** A parent that spawns `scout` and waits for it, and the child's own script. */
export function delegating(child: Parameters<typeof scriptedModel>[0]) {
  const spawnScout = call('spawn_agent', { name: 'scout', system_prompt: 'Look.', task: 'Go.' });
  return { model: scriptedModel([spawnScout, call('wait_agent'), 'Done.']), childModel: scriptedModel(child) };
}

export function scratchFile(): string {
  const directory = mkdtempSync(join(tmpdir(), 'telemetry-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return join(directory, 'log.jsonl');
}

export const linesOf = (file: string) => readFileSync(file, 'utf8').split('\n').filter(Boolean);

/** Runs writer.mjs, after a shell command such as `ulimit`. */
export function startWriter(options: object, before = ':') {
  const script = fileURLToPath(new URL('writer.mjs', import.meta.url));
  const child = spawn('sh', ['-c', `${before}; exec "$@"`, 'sh', process.execPath, script, JSON.stringify(options)]);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, done: once(child, 'close').then(([code]) => ({ code, output })) };
}
