import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test, vi } from 'vitest';
import { currentServer } from '../test/current-server.mjs';
import { call, hubOf, listen, until } from '../test/setup.js';

const YES = { action: 'accept', content: { confirm: true } } as const;
const serve = () => listen(toNodeHandler(createMcpHandler(() => currentServer())));

test('a round that could not be sent is sent again, and not the whole call', async () => {
  const server = await serve();
  const send = fetch;
  const onElicit = vi.fn(() => {
    // The next request meets a closed port, as it does while a server restarts.
    const spy = vi.spyOn(globalThis, 'fetch').mockImplementation((url, init) => {
      if (!String(init?.body).includes('inputResponses')) return send(url, init);
      spy.mockRestore();
      return Promise.reject(new TypeError('fetch failed', { cause: { code: 'ECONNREFUSED' } }));
    });
    return YES;
  });
  expect((await call(hubOf({ s: { url: server.url } }, { onElicit }), 'mcp__s__deploy')).status).toBe('ok');
  expect(onElicit).toHaveBeenCalledOnce();
});

test('a server that goes while a run is paused on its question leaves the outcome unknown', async () => {
  const server = await serve();
  const hub = hubOf({ s: { url: server.url } }, { allow: { s: true }, startupWaitMs: 60_000 });
  const model = scriptedModel([
    { calls: [{ name: 'mcp__s__deploy' }] },
    ({ messages }) => textOf(messages.at(-1)?.content ?? []),
  ]);
  const agent = createAgent({ model, use: [hub] });
  const { session, questions } = await agent.run('Deploy');
  await server.stop();
  await until(() => expect(hub.status()[0].state).toBe('failed'));
  await agent.answer(session, questions[0].id, YES);
  const { text } = await agent.run(undefined, { session });
  expect(text).toContain('outcome unknown');
  expect(text).not.toContain('nothing was done');
});

test('cancelling, closing and a failing onElicit each end a call that is waiting for an answer', async () => {
  const onElicit = vi.fn();
  const hub = hubOf({ s: { url: (await serve()).url } }, { onElicit });
  const controller = new AbortController();
  const codeAfter = (action, signal = undefined) => {
    onElicit.mockImplementationOnce(() => new Promise((_, reject) => action(reject)));
    return hub.callTool('s', 'deploy', {}, { signal }).catch(({ code }) => code);
  };
  expect(await codeAfter(() => controller.abort(), controller.signal)).toBe('cancelled');
  expect(await codeAfter((reject) => reject(new Error('No terminal')))).toBe('mcp_unknown_outcome');
  expect(await codeAfter(() => hub.close())).toBe('mcp_unknown_outcome');
});
