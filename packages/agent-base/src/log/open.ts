import { abortable, sleep } from '../abort.js';
import { AgentError, toAgentError } from '../error.js';
import { checkSessionId } from '../kit/checks.js';
import { Log } from './log.js';
import { restoreLog, saveState } from './saved.js';
import type { Needs, Reducer, Session } from './session.js';
import type { Lease, SessionStore } from './store.js';

/** What this process knows of one store, whichever agents use it. */
interface Local {
  /** The logs that were used last, oldest first, so that the next run reads only what is new. */
  readonly logs: Map<string, { readonly log: Log; readonly size: number }>;
  /** The sum of their sizes. */
  size: number;
  readonly opening: Map<string, Promise<Log>>;
  /** For each busy session, when the last run in its queue will be done. */
  readonly queues: Map<string, Promise<unknown>>;
}

const MAX_CACHED_LOGS = 1000;
const MAX_CACHED_CHARACTERS = 32_000_000;
const locals = new WeakMap<SessionStore, Local>();

function localOf(store: SessionStore, id: string): Local {
  checkSessionId(id);
  const local = locals.get(store) ?? { logs: new Map(), size: 0, opening: new Map(), queues: new Map() };
  locals.set(store, local);
  return local;
}

/** A session's log, up to date. */
export async function openLog(store: SessionStore, id: string): Promise<Log> {
  const local = localOf(store, id);
  const known = local.logs.get(id)?.log;
  if (known && (await known.catchUp())) return known;
  if (known) forgetLog(store, id);
  // Callers that come meanwhile get the same log.
  const opening = local.opening.get(id);
  if (opening) return opening.then(() => openLog(store, id));
  const restored = restoreLog(store, id).finally(() => local.opening.delete(id));
  local.opening.set(id, restored);
  const log = await restored;
  cacheLog(store, log);
  return log;
}

/** Reads a whole session as it stands. An unknown one has no entries and the status `new`. */
export async function readSession(store: SessionStore, session: string): Promise<Session> {
  const log = new Log(session, store);
  await log.catchUp();
  return log;
}

/**
 * As `readSession`, but reads only what is new since this process last used the session, and of a long one, only its
 * recent entries and what `needs` names. Later reads may move it on.
 */
export async function openSession(store: SessionStore, id: string, needs?: Needs): Promise<Session> {
  const log = await openLog(store, id);
  if (needs) await log.load(needs);
  // The state only saves time.
  if (log.saved.isBehind || log.needsAll) await keepForNextUse(store, log, []).catch(() => {});
  return log;
}

/** Keeps a log for its next use: as a saved state if much of it is out of the model's view, or else in the cache. */
export async function keepForNextUse(
  store: SessionStore,
  log: Log,
  reducers: readonly Reducer<unknown>[],
): Promise<void> {
  cacheLog(store, log);
  if (await saveState(log, reducers)) forgetLog(store, log.id);
}

/** Makes a log the newest in the cache, at its present size. The newest stays, however large it is. */
function cacheLog(store: SessionStore, log: Log): void {
  const local = localOf(store, log.id);
  forgetLog(store, log.id);
  const size = log.loaded.size + log.saved.size;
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
