import { createAgent, defineTool, type Entry, type EntryBody, type SessionStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test, vi } from 'vitest';
import {
  deleteOwner,
  deleteSession,
  dueSessions,
  eventChannel,
  forkSession,
  importMessages,
  isDriven,
  type ListSessionsOptions,
  listSessions,
  pendingApprovals,
  summarize,
} from '../src/index.js';

const HOUR = 3_600_000;
export const patiently = { timeout: 30_000 };

/** Appends entries at the end of a log, all with one time. */
export async function write(store: SessionStore, session: string, bodies: EntryBody[], at = 1000) {
  const entries = bodies.map((body) => ({ v: 2, at, ...body }) as Entry);
  expect(await store.append(session, entries, { at: (await store.read(session)).length })).toBe(true);
}

export const asking = (expiresAt?: number): EntryBody[] => [
  {
    type: 'question',
    question: { id: 'q', key: 'k', kind: 'approval', payload: { tool: 'pay', args: {} }, expiresAt },
  },
  { type: 'stop', outcome: 'paused' },
];
export const done: EntryBody = { type: 'stop', outcome: 'completed' };
export const dueIds = async (...args: Parameters<typeof dueSessions>) =>
  (await dueSessions(...args)).sessions.map(({ id }) => id);
export const listedIds = async (store: SessionStore, options?: ListSessionsOptions) =>
  (await listSessions(store, options)).sessions.map(({ id }) => id);

/** An agent that pays through a nested call, after an approval. */
function nester(store: SessionStore) {
  const execute = vi.fn(() => 'paid');
  const pay = defineTool({ name: 'pay', description: 'Pay.', input: { type: 'object' }, needsApproval: true, execute });
  const batch = defineTool({
    name: 'batch',
    description: 'Pay all.',
    input: { type: 'object' },
    annotations: { idempotent: true },
    execute: async (_, { callTool }) => (await callTool(pay, {})).status,
  });
  const model = scriptedModel(({ messages }) => {
    const heard = textOf(messages.at(-1)?.content ?? []);
    return heard === 'pay' ? { calls: [{ name: 'batch' }] } : `heard ${heard}`;
  });
  return { execute, agent: createAgent({ model, tools: [batch], store }) };
}

/** What must hold of finding sessions, with an index or by scanning. */
export function testIndex(create: () => SessionStore): void {
  test('a summary has cost and failures by hour and model, and a fork has only its own', async () => {
    const store = create();
    const usage = { input: 70, output: 30, cachedInput: 0 };
    const request = { type: 'request', purpose: 'step', model: 'm', usage, ms: 1 } as const;
    await write(store, 's', [{ type: 'start' }, request, { ...request, meta: { usd: 0.5 } }], HOUR + 1);
    await write(store, 's', [{ ...request, error: 'provider' }], 2 * HOUR);
    await write(store, 's', [{ type: 'stop', outcome: 'failed', code: 'provider', message: 'It\nbroke' }], 2 * HOUR);
    expect(await summarize(store, 's')).toMatchObject({
      error: { code: 'provider', message: 'It broke' },
      activity: [
        { hour: HOUR, model: 'm', requests: 2, usage, usd: 0.5, failures: 0 },
        { hour: 2 * HOUR, model: '', requests: 0, failures: 1 },
        { hour: 2 * HOUR, model: 'm', requests: 1, usage: { input: 0 }, failures: 1 },
      ],
    });
    expect((await summarize(store, await forkSession(store, 's')))?.activity).toEqual([]);
    await write(store, 's', [{ type: 'start' }, request], 1000 * HOUR);
    const later = await summarize(store, 's');
    expect(later?.activity.map(({ hour, requests }) => `${hour / HOUR}: ${requests}`)).toEqual([
      '0: 0',
      '0: 3',
      '1000: 1',
    ]);
    expect([later?.error, await summarize(store, 'none')]).toEqual([undefined, undefined]);
  });

  test('queued input gives a title, until middleware has seen it', async () => {
    const store = create();
    const content = [{ type: 'text', text: 'Card 4111' }] as const;
    await write(store, 'run', [{ type: 'queued-run', key: 'k', content }]);
    await write(store, 'steered', [{ type: 'queued', when: 'step', content }]);
    const titles = async () => (await listSessions(store)).sessions.map(({ title }) => title);
    expect(await titles()).toEqual(['Card 4111', 'Card 4111']);
    await write(store, 'run', [{ type: 'input', source: 'user', content: [{ type: 'text', text: 'Card' }] }]);
    await write(store, 'steered', [{ type: 'input', source: 'user', content: [], queued: 0 }]);
    expect(await titles()).toEqual(['Card', '']);
  });

  test('a session is driven while its lease is held', async () => {
    const store = create();
    await write(store, 's', [{ type: 'start' }]);
    const lease = await store.acquire('s');
    expect(await isDriven(store, 's')).toBe(true);
    await lease?.release();
    expect([await isDriven(store, 's'), await isDriven(store, 'none')]).toEqual([false, false]);
  });

  test('sessions are filtered, and paged newest first', async () => {
    const store = create();
    const usage = { input: 70, output: 30, cachedInput: 0 };
    await write(store, 'a', [{ type: 'start', owner: 'ann', agent: 'x' }, done], 3);
    await write(store, 'b', [{ type: 'start', owner: 'ann' }, ...asking()], 1);
    await write(store, 'b/kid', [{ type: 'start', owner: 'ann', parent: 'b' }, ...asking()], 2);
    await write(store, 'c:1', [{ type: 'start', owner: 'ann' }], 3);
    await write(store, 'd', [{ type: 'start', owner: 'Ann\0' }, ...asking()], 9);
    await write(store, 'c:1', [{ type: 'request', purpose: 'step', model: 'm', usage, ms: 1 }], 4);

    expect(await listedIds(store)).toEqual(['a', 'b', 'c:1', 'd']);
    expect(await listedIds(store, { owner: 'ann', children: true })).toEqual(['a', 'b', 'b/kid', 'c:1']);
    expect(await listedIds(store, { parent: 'b' })).toEqual(['b/kid']);
    expect(await listedIds(store, { owner: 'ann', status: 'paused' })).toEqual(['b']);
    expect(await listedIds(store, { status: 'completed', agent: 'x' })).toEqual(['a']);
    expect((await listSessions(store, { status: 'running' })).sessions).toMatchObject([
      { id: 'c:1', owner: 'ann', updatedAt: 4, entries: 2, usage, usageByModel: { m: usage } },
    ]);
    const pages: string[] = [];
    let after: string | undefined;
    do {
      const page = await listSessions(store, { order: 'newest', limit: 1, after });
      pages.push(...page.sessions.map(({ id }) => id));
      after = page.next;
    } while (after);
    expect(pages).toEqual(['d', 'c:1', 'a', 'b']);
    await write(store, 'c:1', [done]);
    expect(await listedIds(store, { minTokens: 100 })).toEqual(['c:1']);
    expect(await pendingApprovals(store)).toMatchObject([{ session: 'b' }, { session: 'd' }]);
    expect(await pendingApprovals(store, { owner: 'ann' })).toMatchObject([{ session: 'b', owner: 'ann', id: 'q' }]);
  });

  test.each([{ owner: null }, { owner: '' }, { ownr: 'a' }, { status: 'done' }, { order: 'newest', after: 'a' }])(
    'a list with %j is refused rather than widened',
    async (options) => {
      await expect(listSessions(create(), options as never)).rejects.toThrow(/owner|status|after/);
    },
  );

  test('a run is due while it runs, once it is answered, and at its timer', async () => {
    const store = create();
    const start = { type: 'start', agent: 'x' } as const;
    const soon = Date.now() + HOUR;
    await write(store, 'dead', [{ ...start, owner: 'ann' }], 2);
    await write(store, 'dead/kid', [{ ...start, parent: 'dead' }]);
    await write(store, 'answered', [start, ...asking()], 1);
    await write(store, 'timer', [start, ...asking(soon)]);
    await write(store, 'queued', [{ type: 'queued-run', key: 'k', content: [], agent: 'x' }], 3);
    await write(store, 'unnamed', [{ type: 'start' }]);
    await write(store, 'failed', [start, ...asking(5), { type: 'stop', outcome: 'failed' }]);
    expect(await dueIds(store, { agent: 'x' })).toEqual(['dead', 'queued']);

    await write(store, 'answered', [{ type: 'answer', id: 'q', answer: 'allow-once' }]);
    const { sessions, next } = await dueSessions(store, { agent: 'x', limit: 2 });
    expect(sessions).toEqual([
      { id: 'answered', owner: undefined, agent: 'x', dueAt: 1 },
      { id: 'dead', owner: 'ann', agent: 'x', dueAt: 2 },
    ]);
    expect(next).toBeGreaterThan(Date.now());
    expect(next).toBeLessThanOrEqual(soon);
    expect(await listedIds(store, { status: 'running' })).toEqual(['answered', 'dead', 'unnamed']);
    expect(await dueIds(store, { agent: null })).toEqual(['unnamed']);
    expect(await dueIds(store, { skip: ['answered'], skipOwners: ['ann'] })).toEqual(['queued', 'unnamed']);
    expect(await dueIds(store, { skipOwners: [null], limit: Infinity })).toEqual(['dead']);
    expect(await dueIds(store, { before: soon - 1 })).not.toContain('timer');
    expect(await dueIds(store, { before: soon })).toContain('timer');
  });

  test("deleting an owner takes children, forks and records, and leaves what is running or another's", async () => {
    const store = create();
    await write(store, 'a', [{ type: 'start' }, done]);
    await forkSession(store, 'a', { id: 'early' });
    await write(store, 'a', [{ type: 'start', owner: 'ann' }, done]);
    await forkSession(store, 'a', { id: 'late', before: 1 });
    await write(store, 'a/kid', [{ type: 'start', parent: 'a' }, done]);
    await write(store, '~record/ann', [{ type: 'start', owner: 'ann', parent: '~record' }, done]);
    await importMessages(store, 'busy', [{ role: 'user', content: 'Hi' }], { owner: 'ann' });
    await write(store, 'other', [{ type: 'start', owner: 'bob' }, done]);
    expect(await listedIds(store, { owner: 'ann', children: true })).toEqual(['a', 'busy', 'late']);
    await expect(deleteSession(store, '~record')).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(deleteOwner(store, undefined as never)).rejects.toMatchObject({ code: 'invalid_input' });

    const [lease, forkLease] = [await store.acquire('busy'), await store.acquire('early')];
    await expect(deleteOwner(store, 'ann')).rejects.toMatchObject({ code: 'session_busy' });
    await forkLease?.release();
    await expect(deleteOwner(store, 'ann')).rejects.toMatchObject({ code: 'session_busy' });
    expect(await store.list()).toEqual(['busy', 'other']);
    await lease?.release();
    expect(await deleteOwner(store, 'ann')).toEqual(['busy']);
    expect(await listedIds(store)).toEqual(['other']);
  });

  test('forks outlive their original unless they are asked for, and a deleted id starts afresh', async () => {
    const store = create();
    await write(store, 'a', [{ type: 'start', owner: 'ann' }, ...asking()]);
    await forkSession(store, await forkSession(store, 'a', { id: 'b' }), { id: 'c' });
    await deleteSession(store, 'a');
    await write(store, 'a', [{ type: 'start' }, done, done]);
    expect((await listSessions(store, { owner: 'ann' })).sessions).toMatchObject([{ forkOf: 'a' }, { forkOf: 'b' }]);
    expect(await pendingApprovals(store)).toEqual([]);
    await deleteSession(store, 'b', { forks: true });
    expect(await store.list()).toEqual(['a']);
  });

  test('a fork of a child is a root with no work of its own, in either format', async () => {
    const store = create();
    const turn = { v: 1, at: 1, type: 'note', key: 'multi-agent.turn', value: { id: 1 } } as const;
    await store.append('a/old', [{ v: 1, at: 1, type: 'start' }, turn], { at: 0 });
    const queued = { type: 'queued-run', key: 'k', content: [] } as const;
    await write(store, 'a/new', [{ type: 'start', parent: 'a' }, queued]);
    expect(await listedIds(store, { parent: 'a' })).toEqual(['a/new', 'a/old']);
    for (const id of ['old', 'new']) await forkSession(store, `a/${id}`, { id: `b/${id}` });
    expect([await listedIds(store), await dueIds(store)]).toEqual([['b/new', 'b/old'], []]);
    expect(await nester(store).agent.run('hi', { session: 'b/old' })).toMatchObject({ text: 'heard hi' });
  });

  test('a fork closes nested calls, and takes a key again', async () => {
    const store = create();
    const { agent, execute } = nester(store);
    await agent.run('pay', { session: 's', key: 'm1' });
    const session = await forkSession(store, 's');
    const results = (await store.read(session)).filter((entry) => entry.type === 'tool-result');
    expect(results).toMatchObject([{ status: 'denied', parentCall: results[1].callId }, {}]);
    expect(await pendingApprovals(store)).toMatchObject([{ session: 's' }]);
    expect(await agent.run('edited', { session, key: 'm1' })).toMatchObject({ text: 'heard edited' });
    expect(execute).not.toHaveBeenCalled();
  });

  test("a wrapper that hides sessions is not bypassed by the store's index", async () => {
    const store = create();
    for (const id of ['mine', 'theirs']) await write(store, id, [{ type: 'start' }, ...asking()]);
    expect(await pendingApprovals(store)).toHaveLength(2);
    const list: SessionStore['list'] = async (options) => (await store.list(options)).filter((id) => id === 'mine');
    expect(await pendingApprovals({ ...store, list })).toMatchObject([{ session: 'mine' }]);
  });

  test("the channel carries a session's messages whole and in order", async () => {
    const channel = eventChannel(create());
    const heard: string[] = [];
    await channel.publish('s', 'to nobody');
    const unsubscribe = await channel.subscribe('s', (message) => heard.push(message));
    const messages = ['a\nb', '', '😀'.repeat(10_000)];
    await channel.publish('other', 'x');
    for (const message of messages) await channel.publish('s', message);
    await expect.poll(() => heard, patiently).toEqual(messages);
    unsubscribe();
  });
}
