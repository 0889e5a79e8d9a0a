import { createAgent, defineTool, memoryStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { input, PATIENCE, say, screen, serve } from '../test/client.js';
import { manualModel } from '../test/manual-models.js';
import { agentHandler } from './handler.js';

const pay = defineTool({
  name: 'pay',
  description: '',
  input: { type: 'object' },
  needsApproval: true,
  execute: () => 'Paid',
});
const paying = () => ({
  tools: [pay],
  model: scriptedModel(({ messages }) =>
    textOf(messages.at(-1).content) === 'Pay' ? { calls: [{ name: 'pay' }] } : 'Hello.',
  ),
});
const ben = { user: 'ben' };

test('a missing runner, a missing authorize and an unknown option are config errors', () => {
  const { runner } = serve();
  const authorize = () => undefined;
  expect(() => agentHandler(createAgent({ model: scriptedModel([]) }), { authorize })).toThrow('createRunner');
  expect(() => agentHandler(runner, {})).toThrow('authorize');
  expect(() => agentHandler(runner, { authorize, maxStream: 1 })).toThrow('maxStreams');
});

const image = (source: object) => input([{ type: 'image', source }]);
test.each([
  [400, 'not JSON', '{"threadId":'],
  [400, 'threadId', { runId: 'r', messages: [] }],
  [400, 'chat id', input('Hi', { threadId: 't/child' })],
  [400, 'empty', input(' ')],
  [400, 'content', input(7)],
  [400, 'no run to join', input('', { messages: [] })],
  [400, 'data: URL', image({ type: 'url', value: 'https://files.test/a.png' })],
  [400, 'base64', image({ type: 'data', value: '!!!!', mimeType: 'image/png' })],
  [400, 'payload', input('Hi', { resume: [{ interruptId: 'q', status: 'resolved' }] })],
  [409, 'no such question', input('Hi', { resume: [{ interruptId: '__proto__', status: 'resolved', payload: 1 }] })],
  [413, '1000 bytes', input('x'.repeat(1000))],
])('a bad run gets %i, naming "%s", and records nothing', async (status, cause, body) => {
  const { agent, call } = serve({}, { maxBodyBytes: 1000 });
  const response = await call('POST', body);
  expect([response.status, await response.json()]).toEqual([status, { error: expect.stringContaining(cause) }]);
  expect(await agent.store.list()).toEqual([]);
});

test('forms, unknown routes and bad queries are turned down', async () => {
  const { call } = serve();
  const responses = await Promise.all([
    call('POST', input(), { 'content-type': 'text/plain' }),
    call('GET'),
    call('POST /sessions/t/nothing', {}),
    call('GET /sessions/t'),
    call('GET /sessions?limit=0'),
    call('GET /sessions?after=x'),
  ]);
  expect(responses.map(({ status }) => status)).toEqual([415, 404, 404, 404, 400, 400]);
});

const everyRoute = (threadId: string, id: string) =>
  [
    ['POST', input('Hi', { threadId })],
    [
      'POST',
      { threadId, runId: 'r', messages: [], resume: [{ interruptId: id, status: 'resolved', payload: 'allow-once' }] },
    ],
    ...['GET %', 'GET %/messages', 'GET %/stream', 'DELETE %/stream', 'DELETE %'].map((route) => [route]),
    ['POST %/answers', { id, answer: 'allow-once' }],
    ['POST %/events', { name: 'paid' }],
    ['POST %/forks', {}],
  ].map(([route, body]) => [route.replace('%', `/sessions/${threadId}`), body]);

test("no route reaches another owner's session, a child's, or one with no owner", async () => {
  const { agent, call, json, open } = serve(paying(), {}, { maySend: () => true });
  const client = open();
  await say(client, 'Pay');
  await say(open('own', ben), 'Hi');
  await agent.run('Pay', { session: 'system' });
  await agent.store.append('child', [{ v: 2, at: 1, type: 'start', owner: 'ben', parent: 'own' }], { at: 0 });
  const [{ id }] = client.pendingInterrupts;
  const logs = () =>
    Promise.all(['t', 'system', 'child'].map(async (session) => (await agent.store.read(session)).length));
  const before = await logs();

  for (const thread of ['t', 'system', 'child']) {
    for (const [route, body] of everyRoute(thread, id)) expect((await call(route, body, ben)).status, route).toBe(403);
    expect((await call('POST /sessions/own/forks', { id: thread }, ben)).status).toBe(403);
  }
  expect((await call('POST /sessions/own/answers', { id, answer: 'allow-once' }, ben)).status).toBe(409);
  expect(await json('GET /sessions?owner=ada', undefined, ben)).toMatchObject({ sessions: [{ id: 'own' }] });
  expect(await json('GET /approvals', undefined, ben)).toEqual({ approvals: [] });
  expect(await logs()).toEqual(before);
});

test('every route asks authorize', async () => {
  const { call } = serve({}, { authorize: () => undefined });
  for (const [route, body] of [...everyRoute('t', 'q'), ['GET /sessions'], ['GET /approvals']])
    expect((await call(route, body)).status, route).toBe(403);
});

test("lists give the client's own ids, by which it can answer, fork and delete", async () => {
  const { call, json, open, runner } = serve(paying(), {
    authorize: (_, id) => ({ session: `ada:${id}`, owner: 'ada' }),
  });
  const client = open('a');
  await say(client, 'Hi');
  await say(client, 'Pay');
  const { approvals } = await json('GET /approvals');
  expect(approvals).toEqual([{ id: expect.any(String), session: 'a', tool: 'pay', args: {} }]);
  expect(await json('GET /sessions/a')).toMatchObject({ status: 'paused', approvals: [{ id: approvals[0].id }] });
  await call('POST /sessions/a/answers', { id: approvals[0].id, answer: { decision: 'deny', reason: 'No' } });
  await runner.join('ada:a');

  expect(await json('POST /sessions/a/forks', { id: 'b', before: client.messages[2].id })).toEqual({ id: 'b' });
  expect((await call('POST /sessions/a/forks', { id: 'b' })).status).toBe(409);
  expect(screen({ messages: await json('GET /sessions/b/messages') })).toEqual(['user: Hi', 'assistant: Hello.']);
  const first = await json('GET /sessions?limit=1');
  const second = await json(`GET /sessions?after=${encodeURIComponent(first.next)}`);
  expect([...first.sessions, ...second.sessions].map(({ id }) => id).sort()).toEqual(['a', 'b']);
  expect((await call('DELETE /sessions/a')).status).toBe(204);
  expect((await json('GET /sessions')).sessions).toMatchObject([{ id: 'b', title: 'Hi', status: 'completed' }]);
});

test('streams are bounded, and a client that stops reading is dropped without harm to its run', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { model, next } = manualModel();
  const { agent, call, runner } = serve({ model }, { maxStreams: 1 });
  const stalled = await call('POST', input());
  const reply = await next();
  reply.say('x'.repeat(100_000));
  expect((await call('POST', input('Hi', { threadId: 'other' }))).status).toBe(503);
  expect(await agent.store.list()).toEqual(['t']);
  expect((await call('DELETE /sessions/t')).status).toBe(409);

  vi.advanceTimersByTime(60_000);
  await expect(stalled.text()).rejects.toThrow('stopped reading');
  const again = await call('GET /sessions/t/stream');
  reply.end();
  expect(await again.text()).toContain('"success"');
  expect((await runner.join('t')).text).toHaveLength(100_000);
});

test("empty query fields are ignored, and a broken id or a fork's lost race is the client's fault", async () => {
  const { call, json, errors } = serve();
  await (await call('POST', input())).text();
  expect((await json('GET /sessions?status=&limit=&after=')).sessions).toHaveLength(1);
  expect((await call('POST', input('', { messages: [{ id: '\ud800', role: 'user', content: 'Hi' }] }))).status).toBe(
    400,
  );
  const forks = await Promise.all([1, 2].map(() => call('POST /sessions/t/forks', { id: 'copy' })));
  expect(forks.map(({ status }) => status).sort()).toEqual([201, 409]);
  expect(errors).toEqual([]);
});

test('a runner that stops tells its clients to reconnect', async () => {
  const { call, runner } = serve();
  await runner.stop();
  const response = await call('POST', input());
  await expect.poll(async () => (await runner.session('t')).queuedRuns, PATIENCE).toHaveLength(1);
  await runner.stop();
  expect(await response.text()).toContain('"code":"reconnect"');
});

test('a thread that another user begins during a request is not shown to that request', async () => {
  const logs = memoryStore();
  let meanwhile: (() => Promise<unknown>) | undefined;
  let reads = 0;
  async function read(session: string, from?: number) {
    // The first read found the id free.
    if (meanwhile && ++reads === 2) await meanwhile();
    return logs.read(session, from);
  }
  const { call } = serve({ store: { ...logs, read } });
  const elsewhere = createAgent({ model: scriptedModel(['A secret.']), store: logs });
  meanwhile = () => elsewhere.run('Hi', { session: 't', owner: 'ada' });
  expect((await call('POST', input('', { messages: [] }), ben)).status).toBe(403);
});
