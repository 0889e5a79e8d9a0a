import { expect, test } from 'vitest';
import { z } from 'zod';
import { call, setUp, tool } from '../../test/kit.js';
import { AgentError, callTool, toolResult } from '../index.js';

const plain = { name: 'pay', description: '', input: { type: 'object' }, execute() {} };

test.each([
  ['maxTurns', () => setUp([], { maxTurns: 3 })],
  ['maxTokens', () => setUp([], { settings: { maxTokens: 3 } })],
  ['sessionId', () => setUp([]).run('Go', { sessionId: 's' })],
  ['abortSignal', () => setUp([]).agent.open({ abortSignal: 1 })],
  ['requireApproval', () => tool('pay', { requireApproval: true })],
  ['requireApproval', () => setUp([], { tools: [{ ...plain, requireApproval: true }] }).run('Go')],
  ['destructiveHint', () => tool('pay', { annotations: { destructiveHint: true } })],
  ['wrapToolCall', () => setUp([], { use: [{ wrapToolCall() {} }] })],
  ['onApproval', () => callTool(plain, {}, { onApproval() {} })],
  ['z.object', () => tool('pay', { input: { usd: z.number() } })],
  ['`key` needs a `session`', () => setUp([]).agent.run('Go', { key: 'k' })],
  ['`owner`', () => setUp([]).run('Go', { owner: null })],
])('%s is a config error', async (named, make) => {
  await expect((async () => make())()).rejects.toMatchObject({
    code: 'config',
    message: expect.stringContaining(named),
  });
});

test('a tool can have its own output limit, and a form for the model', async () => {
  const values = [];
  const rows = Array.from({ length: 100 }, (_, n) => ({ n }));
  const tools = [
    tool('long', { maxOutput: 200, execute: () => 'x'.repeat(1000) }),
    tool('rows', { execute: () => rows, toModelOutput: (value, { label }) => `${value.length} ${label}` }),
    tool('odd', { execute: () => toolResult({ id: 1 }), toModelOutput: () => 'unused' }),
  ];
  const wrapTool = async (_, next) => values[values.push(await next()) - 1];
  const { run, sent } = setUp([call('long'), call('rows', { label: 'orders' }), call('odd'), 'Done'], {
    tools,
    use: [{ wrapTool }],
  });
  await run('Go');
  expect(sent(1).at(-1).length).toBeLessThanOrEqual(200);
  expect([sent(2).at(-1), values[1].value, sent(3).at(-1)]).toEqual(['100 orders', rows, '{"id":1}']);
});

test("a failed request keeps the server's words and what it had streamed, also as JSON", async () => {
  const error = new AgentError('stream', 'Cut off.');
  const { run, agent, ofType } = setUp([{ text: 'word '.repeat(80), error }]);
  await expect(run('Go')).rejects.toMatchObject({ usage: { output: 100 } });
  expect((await agent.session('s')).entries.at(-2)).toMatchObject({ type: 'request', message: 'Cut off.' });
  expect(JSON.parse(JSON.stringify(ofType('run-finished')))).toMatchObject([
    { error: { code: 'stream', message: 'Cut off.' } },
  ]);
});

test('an edit after a paused reply leaves a request that ends with the user', async () => {
  const wrapStep = ({ session, edit }, next) =>
    (session.run.steps === 1 && edit({ reason: 't', rewrite: [{ id: 1, text: 'Short' }] })) || next();
  const { run, sent } = setUp([{ reasoning: 'Hm', text: 'Searching.', finish: 'pause' }, 'Found'], {
    use: [{ wrapStep }],
  });
  await run('Go');
  expect(sent()).toEqual(['Short', 'Searching.', 'Continue.']);
});

test("no run or input can take the id of an add-on's record", async () => {
  const { agent } = setUp([]);
  for (const taken of [agent.run('Go', { session: '~record/a' }), agent.steer('~record/a', 'Go')]) {
    await expect(taken).rejects.toMatchObject({ code: 'invalid_input' });
  }
});

test.each([
  ['store', () => setUp([], { store: Promise.resolve({}) })],
  ['context', () => setUp([], { context: { user: 'ada' } })],
  ['approve', () => setUp([], { approve: true })],
  ['instructions', () => setUp([], { instructions: ['Be brief.'] })],
  ['signal', () => setUp([]).run('Go', { signal: new AbortController() })],
  ['signal', () => setUp([]).agent.stream('Go', { signal: new AbortController() }).next()],
  ['onEvent', () => setUp([]).run('Go', { onEvent: [] })],
  ['by', () => setUp([]).agent.answer('s', 'id', 'deny', { by: 'ada' })],
])('a misplaced or wrong kind of `%s` is a config error', async (name, act) => {
  await expect((async () => act())()).rejects.toMatchObject({ code: 'config', message: expect.stringContaining(name) });
});
