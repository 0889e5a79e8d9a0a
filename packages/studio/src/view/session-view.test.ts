import { readFileSync } from 'node:fs';
import { createAgent, memoryStore } from '@x/agent-base';
import { toEntries } from '@x/agent-base/kit';
import { scriptedModel } from '@x/agent-base/testing';
import { forkSession } from '@x/sessions';
import { expect, test } from 'vitest';
import { busySession, DIED_IN_TOOL, storeOf, teamSession } from '../../test/sessions.js';
import { SCRIPT, shop } from '../../test/shop.js';
import { readFamily } from '../logs.js';
import { renderSession } from '../page.js';
import { redactors } from '../redact.js';
import { SessionView } from './session-view.js';

const viewOf = async (store, session) => new SessionView(await readFamily(store, session), redactors().value);
const timelineOf = async (store, session) => (await viewOf(store, session)).timeline();
const dataIn = (page) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(page)[1]);

test("shows a child's work once, without the conversation that it was forked from", async () => {
  const { rows, totals } = await timelineOf(await teamSession(), 'build');
  const told = rows.filter(({ path, kind }) => path === 'root/scout' && kind !== 'run');
  expect(told.map(({ kind, status }) => [kind, status].join(' ').trim()).sort()).toEqual([
    'approval allow-once',
    'input',
    'model',
    'model',
    'tool ok',
  ]);
  expect(rows.filter(({ kind }) => kind === 'approval')).toHaveLength(1);
  expect(rows.filter(({ isProblem }) => isProblem)).toMatchObject([{ status: 'server', preview: 'Overloaded.' }]);
  // Fresh, cached and output tokens at each model's prices.
  expect(totals.cost).toBeCloseTo((5000 * 3 + 8000 * 0.3 + 300 * 15 + (5000 * 1 + 2000 * 0.1 + 100 * 5)) / 1e6, 8);
});

test('counts a child whose log is gone, shows a child alone, and charges a fork nothing for its copy', async () => {
  const store = await teamSession();
  const { cost } = (await timelineOf(store, 'build')).totals;
  const [child] = await store.list({ after: 'build/' });
  expect((await timelineOf(store, child)).totals.requests).toBe(2);
  await store.delete(child);
  expect((await timelineOf(store, 'build')).totals.cost).toBeCloseTo(cost, 8);
  expect(await timelineOf(store, await forkSession(store, 'build'))).toMatchObject({
    forkOf: 'build',
    totals: { cost: 0 },
  });
});

test('leaves out a session that is only named like a child, and guesses no price', async () => {
  const store = memoryStore();
  const agent = createAgent({ model: scriptedModel(() => 'Hello.'), store });
  await agent.run('Mine.', { session: 'team' });
  await agent.run('Theirs.', { session: 'team/7' });
  const page = await renderSession(store, 'team');
  expect([page.includes('Mine.'), page.includes('Theirs.')]).toEqual([true, false]);
  expect((await timelineOf(store, 'team')).totals.unpriced).toEqual(['scripted/model']);
  await expect(renderSession(store, 'nobody')).rejects.toMatchObject({ code: 'unknown_session' });
});

test('leaves out input that middleware has yet to see', async () => {
  const { options, store } = shop();
  const agent = createAgent({ ...options, use: [{ wrapInput: (_, next) => next() }] });
  await agent.enqueue('s', 'My card is 4111.');
  expect(await renderSession(store, 's')).not.toContain('My card');
});

test('lays tries that were logged together end to end, and leaves idle time off the clock', async () => {
  const request = { type: 'request', purpose: 'step', model: 'm', usage: { input: 0, output: 0, cachedInput: 0 } };
  const store = await storeOf('s', [
    { type: 'start' },
    { ...request, at: 500, ms: 200, error: 'server' },
    { ...request, at: 500, ms: 300 },
    { ...request, at: 90_000, ms: 100 },
  ]);
  const { rows, workingMs } = await timelineOf(store, 's');
  expect([rows.slice(0, 3).map(({ offset }) => offset), workingMs]).toEqual([[0, 200, 500], 600]);
});

test("leaves the copy out of a fork's working time, and shows no stop that only closes the copy", async () => {
  const request = { type: 'request', purpose: 'step', model: 'm', usage: { input: 0, output: 0, cachedInput: 0 } };
  const store = await storeOf('s', [{ type: 'start' }, { ...request, at: 500, ms: 200 }]);
  const fork = await forkSession(store, 's');
  const titles = async () => (await timelineOf(store, fork)).rows.map(({ title }) => title);
  expect(await timelineOf(store, fork)).toMatchObject({ clockMs: 200, workingMs: 0 });
  expect(await titles()).toEqual(['m', 'forked here']);
  const run = toEntries([{ type: 'start' }, { type: 'stop', outcome: 'cancelled' }]);
  await store.append(fork, run, { at: (await store.read(fork)).length });
  expect(await titles()).toEqual(['m', 'forked here', 'cancelled']);
});

test("leaves a call's wait for an answer out of its time", async () => {
  const store = await storeOf('s', [
    ...DIED_IN_TOOL,
    { type: 'question', at: 13, question: { id: 'q', key: 'k', kind: 'question', payload: null, callId: 'c' } },
    { type: 'answer', at: 5000, id: 'q', answer: 'Yes' },
    { type: 'tool-start', at: 9000, callId: 'c', repeatable: false },
    { type: 'tool-result', at: 9020, callId: 'c', status: 'ok', content: [] },
  ]);
  const { rows, workingMs } = await timelineOf(store, 's');
  expect([rows.find(({ kind }) => kind === 'tool').ms, workingMs]).toEqual([30, 30]);
});

test('tells a run whose process died from one that is driven, or was released', async () => {
  const store = await storeOf('s', DIED_IN_TOOL);
  const problems = async () =>
    (await timelineOf(store, 's')).rows.filter((row) => row.isProblem).map((row) => row.title);
  expect(await problems()).toEqual(['pay', 'process died']);
  const lease = await store.acquire('s');
  expect(await problems()).toEqual([]);
  await lease.release();
  await store.append('s', [{ v: 2, at: 9, type: 'release' }], { at: 4 });
  expect(await problems()).toEqual([]);
});

test('puts nested calls and their approvals under their script, whose code has its line breaks', async () => {
  const { options, store } = shop();
  await createAgent(options).run('Script it', { session: 's' });
  const view = await viewOf(store, 's');
  const rows = view.timeline().rows.filter(({ kind }) => kind === 'tool' || kind === 'approval');
  expect(rows.map(({ title, status, depth }) => [title, status, depth])).toEqual([
    ['run_code', 'waiting', undefined],
    ['find_order', 'ok', 1],
    ['refund', 'pending', 1],
    ['approve refund', 'waiting', 1],
  ]);
  expect(view.detail(rows[0].key).fields).toEqual([{ label: 'Arguments: code', value: SCRIPT }]);
});

test("puts a script's pause between the approval and the call that it allowed", async () => {
  const { options, store } = shop();
  const agent = createAgent(options);
  const { approvals } = await agent.run('Script it', { session: 's' });
  await agent.answer('s', approvals[0].id, 'allow-once');
  await agent.run(undefined, { session: 's' });
  const nested = (await viewOf(store, 's')).timeline().rows.filter(({ depth }) => depth);
  expect(nested.map(({ title }) => title)).toEqual(['find_order', 'approve refund', 'paused', 'resumed', 'refund']);
});

test('shows each request as it was sent, through tool search, pruning, compaction and a handoff', async () => {
  const { store, sent } = await busySession();
  const plain = ({ instructions, tools, messages }) => ({
    instructions,
    tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
    messages: messages.map(({ role, content }) => ({ role, content })),
  });
  for (const view of [await viewOf(store, 'busy'), new SessionView(dataIn(await renderSession(store, 'busy')).logs)]) {
    const { rows } = view.timeline();
    const shown = rows.flatMap(({ kind, key }) => (kind === 'model' && view.request(key, 1000)) || []);
    expect(shown.map(({ request }) => plain(request))).toEqual(sent.map(plain));
    expect(shown.flatMap(({ request }) => request.unknown)).toEqual([]);
    const reasons = new Set(rows.flatMap(({ kind, title }) => (kind === 'edit' ? title : [])));
    expect([...reasons].sort()).toEqual(['compaction', 'handoff', 'pruning']);
    expect(shown[1].cacheBreak.part).toBe('tools');
  }
});

test('says what a log of format 1 does not know', async () => {
  const lines = readFileSync(new URL('../../../sessions/test/fixtures/format-1.ndjson', import.meta.url), 'utf8');
  const entries = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).entry);
  const view = new SessionView([{ id: 'old', entries }]);
  const { key } = view.timeline().rows.find(({ kind }) => kind === 'model');
  expect(view.request(key, 10).request.unknown.map(({ part }) => part)).toContain('settings');
});

test('masks a secret wherever a view or a file would show it', async () => {
  const secret = 'made-up-secret';
  const args = { id: `TOKEN=${secret}`, deep: [{ password: secret }], code: `a\nAPI_KEY="${secret}"` };
  const file = { type: 'file', mediaType: 'text/plain', data: btoa(`TOKEN=${secret}`) };
  const store = await storeOf('s', [
    { type: 'start' },
    {
      type: 'input',
      source: 'user',
      content: [{ type: 'text', text: `${'x'.repeat(140)} sk-${'madeup12'.repeat(4)}` }, file],
    },
    {
      type: 'reply',
      finish: 'stop',
      content: [{ type: 'tool-call', id: 'c', name: 'x', arguments: JSON.stringify(args) }],
    },
    {
      type: 'question',
      question: { id: 'q', key: `approval:${JSON.stringify(args)}`, kind: 'approval', payload: { tool: 'x', args } },
    },
    { type: 'note', key: 'vault', value: { '[person 1]': 'made-up name' } },
    { type: 'stop', outcome: 'failed', code: 'auth', message: `Authorization: Bearer ${secret}` },
  ]);
  const view = await viewOf(store, 's');
  const timeline = view.timeline();
  const shown = [
    timeline,
    view.transcript(9),
    timeline.rows.map(({ key }) => view.detail(key)),
    dataIn(await renderSession(store, 's')),
  ];
  expect(JSON.stringify(shown)).not.toMatch(new RegExp(`made-?up|${file.data.slice(0, 20)}`));
});
