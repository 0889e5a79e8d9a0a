import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { McpServerBuilder } from '@x/mcp-server';
import { expect, onTestFinished, test } from 'vitest';
import { KeyValueStore, memoryTools } from './index.js';

const agentFile = fileURLToPath(new URL('../test/agent.mjs', import.meta.url));

test('agents in two processes share one store over MCP', async () => {
  const store = new KeyValueStore();
  const server = await new McpServerBuilder().withTools(memoryTools({ store })).startOn(0);
  onTestFinished(() => server.close());
  const agentSends = async (args) => {
    const { stdout } = await promisify(execFile)(process.execPath, [agentFile, server.url, JSON.stringify(args)]);
    return JSON.parse(stdout).data;
  };
  const value = 'Meet in "Oslo"\nat nine';
  expect(await agentSends({ command: 'P plan 3600', value })).toMatchObject({ stored: true });
  expect(await agentSends({ command: 'G plan' })).toEqual({ key: 'plan', found: true, value });
  expect(store.get('plan').value).toBe(value);
});
