import { createAgent } from '@x/agent-base';
import { expect, test } from 'vitest';
import { longSessions } from '../../../server/test/long-session.js';
import { chatHandler } from './handler.js';

test('a long chat is served without its old entries, and its history is whole', async () => {
  const host = longSessions();
  /** Each request goes to a new process, which has nothing but the store. */
  async function call(path: string, body?: object, hasStates = true) {
    const runs: Promise<void>[] = [];
    const handler = chatHandler(createAgent(host.options(hasStates)), {
      authorize: (_, session) => ({ session }),
      waitUntil: (run) => runs.push(run),
    });
    const init = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const text = await (await handler(new Request(`http://chat.test/chat${path}`, init))).text();
    await Promise.all(runs);
    return text;
  }
  const say = (id: string, text: string, more = {}) =>
    call('', { id: 'c', messages: [{ id, role: 'user', parts: [{ type: 'text', text }] }], ...more });
  let turns = 0;
  async function readIn(count: number) {
    host.read = 0;
    for (const end = turns + count; turns < end; turns++) expect(await say(`m${turns}`, 'Read')).toContain('"Done."');
    return host.read;
  }
  await readIn(6);
  const early = await readIn(6);
  await readIn(18);
  expect(await readIn(6)).toBeLessThan(early * 1.2);
  expect(await say('m1', 'Read')).toContain('moved on');
  expect(await say('m35', 'Read', { messageId: 'm35' })).toContain('"Done."');

  await say('pay', 'Pay');
  const reply = JSON.parse(await call('/c/messages')).at(-1);
  const { approval } = reply.parts.at(-1);
  const parts = [{ type: 'tool-pay', state: 'approval-responded', approval: { ...approval, approved: true } }];
  expect(await call('', { id: 'c', messages: [{ ...reply, parts }] })).toMatch(/"Paid".*"Done\."/s);
  for (const path of ['/c/messages', '/c/stream']) expect(await call(path)).toBe(await call(path, undefined, false));
  expect(JSON.parse(host.states.get('c')).first).toBeGreaterThan(200);
});
