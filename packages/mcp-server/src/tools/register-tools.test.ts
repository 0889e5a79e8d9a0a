import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { toolSpec } from '@x/agent-base';
import { fsTools } from '@x/tools-fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { APPROVE, connect, echo, textOf, tool } from '../../test/clients.js';
import { registerTools } from '../index.js';

async function open(tools, { auth, onElicit, ...options } = {}) {
  const server = new McpServer({ name: 'mine', version: '1' });
  server.registerTool('before', {}, () => ({ content: [{ type: 'text', text: 'mine' }] }));
  registerTools(server, tools, options);
  server.registerTool('after', {}, () => ({ content: [] }));
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => 'session' });
  await server.connect(transport);
  const http = createServer((request, response) => transport.handleRequest(Object.assign(request, { auth }), response));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  return connect('1.x', `http://127.0.0.1:${http.address().port}/mcp`, { onElicit });
}

test("tools join the server's own, with their schemas, help, validation and middleware", async () => {
  const tree = z.object({ pair: z.tuple([z.string(), z.number()]), id: z.string() }).meta({ id: 'Tree' });
  const union = { ...echo, input: z.union([z.object({ tree }), z.strictObject({ n: z.number() })]) };
  const onEvent = vi.fn();
  const client = await open([union], { use: [{ onEvent }] });
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['before', 'echo', 'after']);
  expect(tools[1].inputSchema).toMatchObject(toolSpec(union).parameters);
  expect(tools[1].inputSchema.$schema).toContain('2020-12');
  expect(textOf(await client.call('before'))).toBe('mine');
  expect((await client.call('echo', { n: 1 })).structuredContent).toEqual({ n: 1 });
  expect((await client.call('echo', { n: 'one' })).isError).toBe(true);
  expect((await client.getPrompt({ name: 'echo_help' })).messages[0].content.text).toContain('"pair"');
  expect(onEvent).toHaveBeenCalled();
});

test('approval is asked by elicitation, and never dropped', async () => {
  const send = tool(
    'send',
    vi.fn(() => 'sent'),
    { needsApproval: true },
  );
  expect(textOf(await (await open([send])).call('send'))).toContain('needs approval');
  const responses = [{ action: 'decline' }, APPROVE];
  const client = await open([send], { onElicit: () => responses.shift() });
  expect(textOf(await client.call('send'))).toContain('denied');
  expect(textOf(await client.call('send'))).toBe('sent');
  expect(send.execute).toHaveBeenCalledOnce();
});

test('over HTTP, a command tool runs only for an authenticated client', async () => {
  const command = tool('execute_command', (_, { context }) => `ran for ${context.user}`);
  expect(textOf(await (await open([command])).call(command.name))).toContain('needs authentication');
  const auth = { token: 't', clientId: 'ada', scopes: [] };
  expect(textOf(await (await open([command], { auth })).call(command.name))).toBe('ran for ada');
});

test('the low-level Server is refused by name', () => {
  expect(() => registerTools(new Server({ name: 'low', version: '1' }), [echo])).toThrow('needs an McpServer');
});

test('a served write keeps what was saved since the read, or while the approval waited', async () => {
  const root = mkdtempSync(join(tmpdir(), 'served-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const save = (text) => writeFileSync(join(root, 'a'), text);
  const onElicit = vi.fn(() => APPROVE);
  const client = await open(fsTools({ root }), { onElicit });
  const read = () => client.call('read_file', { path: 'a' });
  const write = async () => textOf(await client.call('write_file', { path: 'a', content: 'model' }));
  save('one');
  onElicit.mockImplementationOnce(() => save('two') ?? APPROVE);
  expect(await write()).toContain('after this call was put up for approval');
  await read();
  save('three');
  expect(await write()).toContain('since you last read it');
  expect(readFileSync(join(root, 'a'), 'utf8')).toBe('three');
  await read();
  expect(await write()).toContain('"changed"');
  expect(await write()).toContain('"success":true');
});
