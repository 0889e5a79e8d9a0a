import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import { type Entry, FORMAT_VERSION } from '../log/entry.js';
import type { SessionStore } from '../log/store.js';

/** One rule of the contract. `run` rejects if the store breaks it. */
export interface StoreCheck {
  readonly name: string;
  run(): Promise<void>;
}

/** The rules that every `SessionStore` must keep, for any test runner. `create` gives an empty store each time. */
export function storeContract(create: () => SessionStore | Promise<SessionStore>): StoreCheck[] {
  return Object.entries(RULES).map(([name, rule]) => ({ name, run: async () => rule(await create()) }));
}

const WATCH_PATIENCE_MS = 10_000;

const note = (value: string | number | Record<string, number>): Entry => ({
  v: FORMAT_VERSION,
  at: 1_700_000_000_000,
  type: 'note',
  key: 'contract',
  value,
});

/** Compares as JSON text, so that the order of keys counts. */
function same(actual: unknown, expected: unknown, what: string): void {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted?.slice(0, 500)}, got ${got?.slice(0, 500)}`);
}

const RULES: Record<string, (store: SessionStore) => Promise<void>> = {
  async 'an unknown session is empty'(store) {
    same(await store.read('none'), [], 'entries');
    same(await store.read('none', 3), [], 'entries from a position');
    await store.delete('none');
    same(await store.list(), [], 'sessions');
  },

  async 'entries come back in order, from any position'(store) {
    const entries = [note(0), note(1), note(2)];
    same(await store.append('s', entries.slice(0, 2), { at: 0 }), true, 'first append');
    same(await store.append('s', entries.slice(2), { at: 2, durable: true }), true, 'second append');
    for (const from of [0, 1, 2, 3, 9]) same(await store.read('s', from), entries.slice(from), `entries from ${from}`);
  },

  async 'entries come back byte for byte'(store) {
    const entries = [
      note({ z: 1, a: 2 }),
      note('\0 \n \r \u2028 \ud83d 😀 "\\'),
      note(1e21),
      note('x'.repeat(2_000_000)),
    ];
    await store.append('s', entries, { at: 0 });
    same(await store.read('s'), entries, 'entries');
  },

  async 'an append at the wrong position changes nothing'(store) {
    same(await store.append('s', [note(0)], { at: 1 }), false, 'append past the end of a new session');
    same(await store.list(), [], 'sessions');
    await store.append('s', [note(0)], { at: 0 });
    for (const at of [0, 2]) same(await store.append('s', [note(1), note(2)], { at }), false, `append at ${at}`);
    same(await store.read('s'), [note(0)], 'entries');
  },

  async 'one of many appends at the same position wins, whole'(store) {
    for (const at of [0, 2]) {
      const won = await Promise.all([0, 1, 2, 3, 4, 5].map((n) => store.append('s', [note(n), note(n)], { at })));
      same(won.filter(Boolean).length, 1, 'winners');
      same(await store.read('s', at), [note(won.indexOf(true)), note(won.indexOf(true))], 'entries');
    }
  },

  async 'a session has one lease at a time'(store) {
    const leases = (await Promise.all([1, 2, 3, 4].map(() => store.acquire('s')))).filter(
      (lease) => lease !== undefined,
    );
    same(leases.length, 1, 'leases granted');
    const other = await store.acquire('other');
    same(other !== undefined, true, 'lease on another session');
    await Promise.all([leases[0]?.release(), other?.release()]);
    const again = await store.acquire('s');
    same(again !== undefined, true, 'lease after a release');
    await again?.release();
    same(await store.list(), [], 'sessions with no entries');
  },

  async 'a lease that has passed on can neither write nor release'(store) {
    const old = await store.acquire('s');
    await old?.release();
    const lease = await store.acquire('s');
    const outcome = await store.append('s', [note(0)], { at: 0, lease: old }).catch((error: unknown) => error);
    same(outcome instanceof AgentError ? outcome.code : outcome, 'lease_lost', 'append with the old lease');
    await old?.release();
    same(await store.append('s', [note(1)], { at: 0, lease }), true, 'append with the new lease');
    same(await store.read('s'), [note(1)], 'entries');
    await lease?.release();
  },

  async 'others can append while a driver holds the lease'(store) {
    const lease = await store.acquire('s');
    await store.append('s', [note(0)], { at: 0, lease });
    same(await store.append('s', [note(1)], { at: 1 }), true, 'append without the lease');
    same(await store.append('s', [note(2)], { at: 1, lease }), false, "the driver's stale append");
    same(await store.append('s', [note(2)], { at: 2, lease }), true, "the driver's next append");
    await lease?.release();
  },

  async 'any id names a session of its own'(store) {
    const ids = ['a', 'A', '../a', 'a/b', 'a%2Fb', '.', 'con', 'é', 'e\u0301', "'; --", 'a\0', ' ', '😀'.repeat(500)];
    for (const [n, id] of ids.entries()) same(await store.append(id, [note(n)], { at: 0 }), true, `append to ${id}`);
    for (const [n, id] of ids.entries()) same(await store.read(id), [note(n)], `entries of ${id}`);
    same((await store.list()).sort(), ids.sort(), 'sessions');
  },

  async 'sessions are listed in pages'(store) {
    for (const id of ['c', 'a', 'B', 'a-1', 'a.']) await store.append(id, [note(0)], { at: 0 });
    same(await store.list({ limit: 2 }), ['B', 'a'], 'first page');
    same(await store.list({ after: 'a', limit: 2 }), ['a-1', 'a.'], 'second page');
    same(await store.list({ after: 'b' }), ['c'], 'page after an id that does not exist');
  },

  async 'a store that can be watched tells of appends'(store) {
    const stops: (() => void)[] = [];
    const heard = new Promise<void>((resolve) => {
      if (store.watch) stops.push(store.watch('s', () => resolve()));
      else resolve();
    });
    const changes: string[] = [];
    if (store.watchAll) stops.push(store.watchAll((session, change) => changes.push(`${change} ${session}`)));
    try {
      await store.append('s', [note(0)], { at: 0 });
      await abortable(heard, AbortSignal.timeout(WATCH_PATIENCE_MS)).catch(() =>
        same(0, 1, "calls of watch's listener"),
      );
      await store.delete('s');
      if (store.watchAll) same(changes, ['append s', 'delete s'], 'changes');
    } finally {
      for (const stop of stops) stop();
    }
  },

  async 'a store that keeps states gives the newest, and deletes it with its session'(store) {
    if (!store.saveState || !store.readState) return;
    await store.saveState('s', 'too early');
    await store.append('s', [note(0)], { at: 0 });
    same([await store.readState('s')], [undefined], 'the state from before the session began');
    // A store may decline.
    if (!(await store.saveState('s', 'a long first state'))) return;
    await store.saveState('s', '{"é":"😀"}');
    same(await store.readState('s'), '{"é":"😀"}', 'state');
    await store.delete('s');
    await store.append('s', [note(1)], { at: 0 });
    same([await store.readState('s')], [undefined], 'the state of the deleted session');
  },

  async 'a deleted session can begin again, also under its lease'(store) {
    const lease = await store.acquire('s');
    await store.append('s', [note(0), note(1)], { at: 0, lease });
    await store.delete('s');
    await lease?.release();
    same([await store.read('s'), await store.list()], [[], []], 'entries and sessions');
    same(await store.append('s', [note(2)], { at: 2 }), false, 'append to the old log');
    same(await store.append('s', [note(3)], { at: 0 }), true, 'append to a new log');
    same(await store.read('s'), [note(3)], 'entries');
  },
};
