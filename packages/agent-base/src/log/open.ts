import { abortable, sleep } from '../abort.js';
import { AgentError, toAgentError } from '../error.js';
import { Log } from './log.js';
import type { Lease, SessionStore } from './store.js';

/** What this process knows of one store, whichever agents use it. */
interface Local {
  /** Folded logs, so that the next run reads only what is new. Weak, so that idle sessions cost no memory. */
  readonly logs: Map<string, WeakRef<Log>>;
  /** For each busy session, when the last run in its queue will be done. */
  readonly queues: Map<string, Promise<unknown>>;
}

const MAX_ID_LENGTH = 1000;
const locals = new WeakMap<SessionStore, Local>();
const collected = /* @__PURE__ */ new FinalizationRegistry(([logs, id]: [Local['logs'], string]) => {
  if (!logs.get(id)?.deref()) logs.delete(id);
});

function localOf(store: SessionStore, id: string): Local {
  if (typeof id !== 'string' || id === '' || id.length > MAX_ID_LENGTH || !id.isWellFormed()) {
    throw new AgentError('invalid_input', `A session id must be well-formed text of 1 to ${MAX_ID_LENGTH} characters.`);
  }
  const local = locals.get(store) ?? { logs: new Map(), queues: new Map() };
  locals.set(store, local);
  return local;
}

/** A session's log, up to date. */
export async function openLog(store: SessionStore, id: string): Promise<Log> {
  const { logs } = localOf(store, id);
  const known = logs.get(id)?.deref();
  if (await known?.catchUp()) return known as Log;
  const log = new Log(id, store);
  logs.set(id, new WeakRef(log));
  collected.register(log, [logs, id]);
  await log.catchUp();
  return log;
}

/** A lease, and the way to give it up and let the next run in. */
export interface Turn {
  readonly lease: Lease;
  end(): Promise<void>;
}

/** Waits to drive a session: behind this process's runs in order of arrival, then for any other process. */
export async function takeTurn(store: SessionStore, id: string, signal: AbortSignal): Promise<Turn> {
  const { queues } = localOf(store, id);
  const earlier = queues.get(id);
  let leave = () => {};
  const mine = new Promise<void>((resolve) => {
    leave = resolve;
  });
  const done = earlier ? earlier.then(() => mine) : mine;
  queues.set(id, done);
  done.then(() => queues.get(id) === done && queues.delete(id));
  try {
    if (earlier) await abortable(earlier, signal);
    for (let waitMs = 5; ; waitMs = Math.min(waitMs * 2, 250)) {
      const lease = await store.acquire(id);
      // A lease that cannot be released runs out, and the run's own outcome matters more.
      if (lease) return { lease, end: () => lease.release().then(leave, leave) };
      await sleep(waitMs, signal);
    }
  } catch (thrown) {
    leave();
    throw toAgentError(thrown, 'store', `Could not lock session "${id}"`);
  }
}
