import { abortable, sleep } from '../abort.js';
import { AgentError, toAgentError } from '../error.js';
import { checkSessionId } from '../kit/checks.js';
import { Log } from './log.js';
import type { Reducer, Session } from './session.js';
import type { Lease, SessionStore } from './store.js';

/** What this process knows of one store, whichever agents use it. */
interface Local {
  /** The logs that were used last, oldest first, so that the next run reads only what is new. */
  readonly logs: Map<string, { readonly log: Log; readonly size: number }>;
  /** The sum of their sizes. */
  size: number;
  /** For each busy session, when the last run in its queue will be done. */
  readonly queues: Map<string, Promise<unknown>>;
}

const MAX_CACHED_LOGS = 1000;
const MAX_CACHED_CHARACTERS = 32_000_000;
const ENTRY_CHARACTERS = 200;
/** Roughly how many characters a log holds. */
const SIZE: Reducer<{ size: number }> = {
  name: 'kernel.size',
  initial: () => ({ size: 0 }),
  apply(state, entry) {
    state.size += ENTRY_CHARACTERS;
    if (entry.type === 'event') state.size += JSON.stringify(entry.data).length;
    if (entry.type === 'setup')
      state.size += (entry.instructions?.length ?? 0) + (entry.definitions?.length ?? 0) * ENTRY_CHARACTERS;
    if (entry.type === 'tool-result') state.size += entry.uncut?.length ?? 0;
    for (const part of ('content' in entry && entry.content) || []) {
      state.size += (part.type === 'tool-call' ? part.arguments : 'data' in part ? part.data : part.text).length;
    }
  },
};
const locals = new WeakMap<SessionStore, Local>();

function localOf(store: SessionStore, id: string): Local {
  checkSessionId(id);
  const local = locals.get(store) ?? { logs: new Map(), size: 0, queues: new Map() };
  locals.set(store, local);
  return local;
}

/** A session's log, up to date. */
export async function openLog(store: SessionStore, id: string): Promise<Log> {
  const known = localOf(store, id).logs.get(id)?.log;
  if (known && (await known.catchUp())) return known;
  const log = new Log(id, store);
  cacheLog(store, log);
  await log.catchUp();
  cacheLog(store, log);
  return log;
}

/** As `readSession`, but reads only what is new since this process last used the session. Later reads may move it on. */
export function openSession(store: SessionStore, id: string): Promise<Session> {
  return openLog(store, id);
}

/** Makes a log the newest in the cache, at its present size. The newest stays, however large it is. */
export function cacheLog(store: SessionStore, log: Log): void {
  const local = localOf(store, log.id);
  forgetLog(store, log.id);
  const { size } = log.reduce(SIZE);
  local.logs.set(log.id, { log, size });
  local.size += size;
  for (const id of local.logs.keys()) {
    if (id === log.id || (local.logs.size <= MAX_CACHED_LOGS && local.size <= MAX_CACHED_CHARACTERS)) break;
    forgetLog(store, id);
  }
}

export function forgetLog(store: SessionStore, id: string): void {
  const local = localOf(store, id);
  local.size -= local.logs.get(id)?.size ?? 0;
  local.logs.delete(id);
}

/** A session's lease, and the way to give it up and let the next run in. */
export interface Lock {
  readonly lease: Lease;
  /** Whether another driver had the session when this one asked for it. */
  readonly waited: boolean;
  unlock(): Promise<void>;
}

/** Waits to drive a session: behind this process's runs in order of arrival, then for any other process. */
export async function lockSession(store: SessionStore, id: string, signal: AbortSignal, wait = true): Promise<Lock> {
  const { queues } = localOf(store, id);
  const earlier = queues.get(id);
  const busy = () => new AgentError('session_busy', `Another driver has session "${id}".`);
  if (earlier && !wait) throw busy();
  let leave = () => {};
  const mine = new Promise<void>((resolve) => {
    leave = () => {
      // At once, so that a run which follows this one does not count as having waited for it.
      if (queues.get(id) === mine) queues.delete(id);
      resolve();
    };
  });
  const done = earlier ? earlier.then(() => mine) : mine;
  queues.set(id, done);
  if (earlier) done.then(() => queues.get(id) === done && queues.delete(id));
  try {
    if (earlier) await abortable(earlier, signal).then(() => queues.get(id) === done && queues.set(id, mine));
    for (let tries = 0; ; tries++) {
      const lease = await store.acquire(id);
      // A lease that cannot be released runs out, and the run's own outcome matters more.
      if (lease)
        return { lease, waited: Boolean(earlier) || tries > 0, unlock: () => lease.release().then(leave, leave) };
      if (!wait) throw busy();
      await sleep(Math.min(5 * 2 ** tries, 250), signal);
    }
  } catch (thrown) {
    leave();
    throw toAgentError(thrown, 'store', `Could not lock session "${id}"`);
  }
}
