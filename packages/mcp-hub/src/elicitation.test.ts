import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { callTool, createAgent, type Json, memoryStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test, vi } from 'vitest';
import { currentServer } from '../test/current-server.mjs';
import { olderServer } from '../test/older-server.js';
import { call, faulty, hubOf, listen } from '../test/setup.js';

/** Gives each answer in turn, each time to a new hub and agent on the same store. */
async function deploy(answers: Json[]) {
  const deployed: unknown[] = [];
  const { url } = await listen(toNodeHandler(createMcpHandler(() => currentServer({ deployed }))));
  const store = memoryStore();
  const model = scriptedModel([
    { calls: [{ name: 'mcp__s__deploy' }] },
    ({ messages }) => textOf(messages.at(-1)?.content ?? []),
  ]);
  const agent = () =>
    createAgent({ model, store, use: [hubOf({ s: { url } }, { allow: { s: true }, startupWaitMs: 60_000 })] });
  const asked = [];
  let result = await agent().run('Deploy', { session: 'a' });
  for (const answer of answers) {
    if (result.status !== 'paused') throw new Error(`It did not ask: ${result.text}`);
    asked.push(...result.questions);
    await agent().answer('a', result.questions[0].id, answer);
    result = await agent().run(undefined, { session: 'a' });
  }
  return { text: result.text, asked, deployed };
}

test("a stateless server's question pauses the run, and another hub goes on with the answer", async () => {
  const { text, asked, deployed } = await deploy([{ action: 'accept', content: { confirm: true } }]);
  expect(asked).toMatchObject([{ kind: 'elicitation', payload: { server: 's', mode: 'form', message: 'Deploy?' } }]);
  expect(text).toBe('deployed to eu as ticket-1');
  expect(deployed).toEqual([{ confirm: true, region: 'eu' }]);
});

test('outside a run, an answer continues the call and does not begin it again', async () => {
  const states = [];
  const handler = createMcpHandler(() => currentServer());
  const fetch = async (request) => {
    if (request.headers.get('mcp-method') === 'tools/call')
      states.push((await request.clone().json()).params.requestState);
    return handler.fetch(request);
  };
  const [tool] = await hubOf({ s: await listen(toNodeHandler({ fetch })) }, { allow: { s: true } }).listTools();
  const { questions } = await callTool(tool, {});
  const answers = { [questions[0].key]: { action: 'accept', content: { confirm: true } } };
  expect((await callTool(tool, {}, { answers })).status).toBe('ok');
  expect(states).toEqual([undefined, 'ticket-1']);
});

test('a malformed answer is asked for again, and a refusal reaches the server', async () => {
  const { text, asked } = await deploy(['yes', { action: 'decline' }]);
  expect(asked[1].payload).toMatchObject({ problem: expect.stringContaining("action: 'accept'") });
  expect(text).toBe('not deployed: decline');
});

test('onElicit answers at once, for a newest-only stdio server and an older one', async () => {
  const onElicit = vi.fn(() => ({ action: 'accept', content: { confirm: true, name: 'Ada' } }) as const);
  const current = { command: process.execPath, args: [join(import.meta.dirname, '../test/current-server.mjs')] };
  const hub = hubOf({ current, older: { url: (await listen(olderServer().handle)).url } }, { onElicit });
  expect((await call(hub, 'mcp__current__deploy')).text).toBe('deployed to eu as ticket-1');
  expect((await call(hub, 'mcp__older__greet')).text).toBe('Hello, Ada');
  expect(onElicit.mock.calls).toMatchObject([
    [{ server: 'current' }, {}],
    [{ server: 'older', message: 'Name?' }, {}],
  ]);
});

test('without onElicit, an older server is told so, and a direct call says what is missing', async () => {
  const older = faulty();
  const { url } = await listen(toNodeHandler(createMcpHandler(() => currentServer())));
  const hub = hubOf({ older: older.config, current: { url } });
  await hub.connectAll();
  expect(older.logged('capabilities')).toEqual(['{}']);
  await expect(hub.callTool('current', 'deploy')).rejects.toMatchObject({
    code: 'mcp_refused',
    message: expect.stringContaining('`onElicit`'),
  });
});
