import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { createAgent, ToolRegistry, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { faulty } from '../test/setup.js';
import { fromSdkClient } from './index.js';

test('a 1.x client gives every page, without the bad tool, and an unmarked tool asks first', async () => {
  const { config } = faulty({
    pages: [
      ['fail', { name: 'bad', inputSchema: { type: 'string' } }],
      ['echo', 'fail'],
    ],
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport(config));
  onTestFinished(() => client.close());
  const onWarning = vi.fn();
  const service = fromSdkClient(client, { onWarning });
  const tools = new ToolRegistry();
  await tools.addSource('old', service);
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining('"bad"')]]);

  const model = scriptedModel([
    { calls: [{ name: 'echo', args: { a: 1 } }] },
    ({ messages }) => textOf(messages.at(-1)?.content ?? []),
  ]);
  const approve = vi.fn(() => 'allow-once' as const);
  expect((await createAgent({ model, tools, approve }).run('Go')).text).toBe('{"a":1}');
  expect(model.requests[0].tools?.map(({ name }) => name)).toEqual(['echo', 'fail']);
  expect(approve).toHaveBeenCalledOnce();
  expect(await service.callTool('fail', {})).toMatchObject({ isError: true });
});

test('a refusal is a failed call, and a lost call has an unknown outcome', async () => {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ ...faulty({ pages: [['die', 'reject']] }).config, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  const tools = new ToolRegistry();
  await tools.addSource('old', fromSdkClient(client));
  const model = scriptedModel([{ calls: [{ name: 'reject' }] }, { calls: [{ name: 'die' }] }, 'done']);
  const statuses = [];
  const onEvent = (event) => event.type === 'tool-finished' && statuses.push(event.status);
  await createAgent({ model, tools, approve: () => 'allow-once' }).run('Go', { onEvent });
  expect(statuses).toEqual(['error', 'unknown']);
});
