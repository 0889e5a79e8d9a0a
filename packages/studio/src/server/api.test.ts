import { get as httpGet } from 'node:http';
import { AgentError, createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { subAgents } from '@x/multi-agent';
import { createRunner } from '@x/runner';
import { expect, test } from 'vitest';
import { DIED_IN_TOOL, storeOf } from '../../test/sessions.js';
import { openStudio, SCRIPT, shop } from '../../test/shop.js';
import { startStudio } from '../index.js';

const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 10 });
const HOUR_MS = 3_600_000;

test('answers only its own page, on the loopback address, with the token', async (t) => {
  const { url } = await openStudio(t, { store: shop().store });
  const { hostname, port, origin, search } = new URL(url);
  const status = (address, headers = {}) =>
    new Promise((resolve) => httpGet(address, { headers }, (response) => resolve(response.resume().statusCode)));
  expect(hostname).toBe('127.0.0.1');
  expect([await status(url), await status(url, { host: `localhost:${port}` })]).toEqual([200, 200]);
  const refused = [
    status(origin),
    status(`${origin}/api/abilities?token=wrong`),
    status(url, { host: `elsewhere.example:${port}` }),
    status(url, { origin: 'http://127.0.0.1:1' }),
    status(url, { origin: 'null' }),
  ];
  expect(await Promise.all(refused)).toEqual([403, 403, 403, 403, 403]);
  expect((await fetch(`${origin}/api/cancel${search}`, { method: 'POST', body: '{"session":"s"}' })).status).toBe(415);
  expect([await status(`${origin}/api/cancel${search}`), await status(`${origin}/api/constructor${search}`)]).toEqual([
    404, 404,
  ]);
  await expect(startStudio({ store: shop().store, port: Number(port) })).rejects.toThrow('another program uses it');
});

test('filters sessions and sums their cost and failures, from the index alone', async (t) => {
  const { options, store } = shop();
  const agent = createAgent(options);
  await agent.run('A costly one', { session: 'a', owner: 'ann' });
  await agent.run('Hello', { session: 'b', owner: 'bob' });
  await agent.run('Fail', { session: 'c', owner: 'bob' }).catch(() => {});
  const { get } = await openStudio(t, { store });
  const list = (filter = {}) =>
    get('sessions', { limit: 9, from: Date.now() - 2 * HOUR_MS, periodMs: 3 * HOUR_MS, periods: 1, ...filter });
  const ids = async (filter) => (await list(filter)).sessions.map(({ id }) => id).sort();
  expect((await list()).periods).toMatchObject([{ cost: expect.closeTo(0.102, 8), failedRuns: 1, failedRequests: 1 }]);
  expect([await ids({ owner: 'bob' }), await ids({ minCost: 0.1 }), await ids({ text: 'HELLO' })]).toEqual([
    ['b', 'c'],
    ['a'],
    ['b'],
  ]);
  expect((await list({ status: 'failed' })).sessions).toMatchObject([
    { error: expect.stringContaining('credit balance') },
  ]);
  await agent.run('New', { session: 'd' });
  await store.delete('a');
  await soon(ids).toEqual(['b', 'c', 'd']);
});

test('shows no part of a secret that the index has cut a title or an error in', async (t) => {
  const secret = 'made-up-0123456789-abcdefghijklmnop';
  const { options, store } = shop();
  await createAgent(options).run(`Refund ${'a '.repeat(35)}${secret}`, { session: 'title' });
  const model = scriptedModel([new AgentError('quota', `${'b '.repeat(88)}${secret}`)]);
  await expect(createAgent({ model, store }).run('Hi', { session: 'error' })).rejects.toThrow(secret);
  const { get } = await openStudio(t, { store, mask: (text) => text.replaceAll(secret, '[masked]') });
  const { sessions } = await get('sessions', { limit: 9, from: 0, periodMs: 1, periods: 1 });
  const { waiting } = await get('inbox', { limit: 9 });
  const title = `Refund ${'a '.repeat(35)}…`;
  expect(Object.fromEntries(sessions.map((one) => [one.id, one.error ?? one.title]))).toEqual({
    title,
    error: `${'b '.repeat(88)}…`,
  });
  expect(waiting).toMatchObject([{ title }]);
});

test('a search matches only what a title shows', async (t) => {
  const { options, store } = shop();
  await createAgent(options).run('Log in with hunter2-made-up', { session: 's' });
  const { get } = await openStudio(t, { store, mask: (text) => text.replaceAll('hunter2-made-up', '[masked]') });
  const count = async (text) => (await get('sessions', { text, limit: 9, from: 0, periodMs: 1, periods: 1 })).count;
  expect([await count('LOG IN'), await count('hunter2'), await count('with h')]).toEqual([1, 0, 0]);
});

test('with no agent, records an edit that keeps a masked secret, and runs nothing', async (t) => {
  const { options, store, refunds } = shop();
  const agent = createAgent(options);
  await agent.run('Secret', { session: 's' });
  const { get, post } = await openStudio(t, { store });
  const [{ id, value, ...card }] = (await get('inbox', { limit: 9 })).waiting;
  expect([value.password, card]).toMatchObject(['[redacted]', { isMasked: true, resumesHere: false }]);
  const decide = (args) => post('decide', { session: 's', id, decision: 'allow-once', args });
  expect((await decide({ ...value, password: '[redacted]!' })).error).toContain('stands for a secret');
  expect(await decide({ ...value, cents: 100 })).toEqual({ session: 's' });
  expect((await decide(value)).error).toContain('already has the answer');
  expect((await post('send', { session: 's', text: 'Hi', key: 'k' })).error).toContain('agent-works studio AGENT');
  expect(refunds).toEqual([]);
  await agent.run(undefined, { session: 's' });
  expect(refunds).toEqual([{ order: 'A-7', cents: 100, password: 'made-up-secret' }]);
});

test("with no agent, an edit that the tool's schema refuses never runs", async (t) => {
  const { options, store, refunds } = shop();
  const agent = createAgent(options);
  const [{ id }] = (await agent.run('Refund', { session: 's' })).approvals;
  const { post } = await openStudio(t, { store });
  await post('decide', { session: 's', id, decision: 'allow-once', args: { order: 'A-7', cents: 'all' } });
  expect((await agent.run(undefined, { session: 's' })).text).toContain('cents');
  expect(refunds).toEqual([]);
});

test("runs what it is sent once, and never another agent's session", async (t) => {
  const { options, store, refunds, model } = shop();
  await createAgent({ ...options, name: 'other' }).run('Script', { session: 'theirs' });
  const { get, post } = await openStudio(t, { store, agent: { options } });
  const [theirs] = await get('waiting', { session: 'theirs' });
  expect(theirs).toMatchObject({ resumesHere: false, script: { tool: 'run_code', fields: [{ value: SCRIPT }] } });
  await post('decide', { session: 'theirs', id: theirs.id, decision: 'allow-once' });

  const { session } = await post('send', { text: 'Ask', key: 'k' });
  await post('send', { session, text: 'Ask', key: 'k' });
  await soon(() => get('waiting', { session })).toMatchObject([{ value: 'Which colour?' }]);
  await post('answer', { session, id: (await get('waiting', { session }))[0].id, answer: 'Blue' });
  await soon(async () => (await get('timeline', { session })).status).toBe('completed');
  expect(model.requests.slice(1).map(({ messages }) => textOf(messages.at(-1).content))).toEqual(['Ask', 'Blue']);
  expect(refunds).toEqual([]);
});

test.for(['Refund', 'Note'])(
  'a fork of "%s" asks, whatever was granted or skipped, and no worker takes it',
  async (text, t) => {
    const { options: base, store, refunds, notes } = shop();
    const skip = { wrapTool: ({ tool }, next) => next(tool.name === 'note' ? { approval: 'skip' } : {}) };
    const options = { ...base, use: [skip], approve: () => 'allow-always' };
    const worker = createRunner(createAgent(options));
    worker.work();
    t.onTestFinished(worker.stop);
    for (const _ of [1, 2]) await worker.run(text, { session: 's' });
    const { get, post } = await openStudio(t, { store, agent: { options } });
    const { key } = (await get('timeline', { session: 's' })).rows.filter(({ kind }) => kind === 'model')[2];
    const { session } = await post('fork', {
      session: 's',
      before: (await get('detail', { session: 's', key })).forkAt,
    });
    await soon(() => get('waiting', { session })).toMatchObject([{ tool: text.toLowerCase(), mayAllowAlways: false }]);
    expect(refunds.length + notes.length).toBe(2);
    await post('decide', { session, id: (await get('waiting', { session }))[0].id, decision: 'allow-once' });
    await soon(async () => (await get('timeline', { session })).status).toBe('completed');
    expect(refunds.length + notes.length).toBe(3);
  },
);

test.for(['Script', 'Delegate'])('a fork asks about the call inside a "%s"', async (text, t) => {
  const { options: base, store, refunds, notes } = shop();
  const options = { ...base, use: [...base.use, subAgents()], approve: () => 'allow-always' };
  await createAgent(options).run('Hello', { session: 's' });
  const { get, post } = await openStudio(t, { store, agent: createAgent(options) });
  const { session } = await post('fork', { session: 's', before: 1, text });
  await soon(() => get('waiting', { session })).toMatchObject([{ tool: text === 'Script' ? 'refund' : 'note' }]);
  expect([refunds, notes]).toEqual([[], []]);
});

test('a fork tries another message, instructions and model, and the original stays', async (t) => {
  const { options, store } = shop();
  await createAgent(options).run('Hello', { session: 's' });
  const original = await store.read('s');
  const other = scriptedModel(() => 'Ahoy.');
  const resolveModel = (name) => (name === 'pirate' ? other : expect.fail('No such model.'));
  const { post } = await openStudio(t, { store, agent: { options, resolveModel } });
  const trial = {
    session: 's',
    before: original.findIndex(({ type }) => type === 'input'),
    text: 'Hi',
    instructions: 'Be brief.',
  };
  expect([(await post('fork', { ...trial, model: 'nobody' })).error, await store.list()]).toEqual([
    'No such model.',
    ['s'],
  ]);
  await post('fork', { ...trial, model: 'pirate' });
  await soon(() => other.requests).toMatchObject([
    { instructions: 'Be brief.', messages: [{ content: [{ text: 'Hi' }] }] },
  ]);
  expect(await store.read('s')).toEqual(original);
});

test('resumes a run that was answered elsewhere, and one whose process died', async (t) => {
  const { options, refunds } = shop();
  const store = await storeOf('died', [{ type: 'start', agent: 'shop' }, ...DIED_IN_TOOL.slice(1)]);
  const agent = createAgent({ ...options, store });
  await agent.answer('s', (await agent.run('Refund', { session: 's' })).approvals[0].id, 'allow-once');
  const { get, post } = await openStudio(t, { store, agent: { options } });
  const { sessions } = await get('sessions', { limit: 9, from: 0, periodMs: 1, periods: 1, text: 'died' });
  const statuses = () => Promise.all(['s', 'died'].map(async (session) => (await get('timeline', { session })).status));
  expect([await statuses(), sessions[0].status]).toEqual([['queued', 'crashed'], 'stalled']);
  for (const session of ['s', 'died']) await post('resume', { session });
  await soon(statuses).toEqual(['completed', 'completed']);
  expect(refunds).toHaveLength(1);
});

test('sends a page only the rows that have changed', async (t) => {
  const { options, store } = shop();
  const agent = createAgent(options);
  await agent.run('One', { session: 's' });
  const { get } = await openStudio(t, { store });
  const first = await get('timeline', { session: 's' });
  await agent.run('Two', { session: 's' });
  const update = await get('timeline', { session: 's', since: first.version });
  expect(update.keep).toBe(first.rows.length);
  expect([...first.rows, ...update.rows]).toEqual((await get('timeline', { session: 's' })).rows);
});
