import { CANCELLED, toAgentError } from '../error.js';
import type { EntryBody } from '../log/entry.js';
import { deleteHeldInput } from '../log/held-input.js';
import type { Log } from '../log/log.js';
import type { SessionStore } from '../log/store.js';
import { cancellation } from './finish.js';

const HALT: EntryBody = { type: 'halt', ...CANCELLED };

/**
 * Records that a session's run must end, and drops its queued runs. With a `key`, only that run is cancelled.
 * A live driver ends a running run; a paused or dead run is ended here, as is a failed one that left calls open.
 */
export async function cancelRun(log: Log, key?: string): Promise<boolean> {
  const { progress, store } = log;
  let wasUnderWay = false;
  let wasRunning = false;
  let runs: Log['queuedRuns'] = [];
  const request = (): EntryBody[] => {
    // The next input would carry out an approved call that a failed run has left.
    const isOpen = progress.isUnderWay || progress.calls.size > 0;
    wasUnderWay = isOpen && (key === undefined || key === log.identity.key);
    wasRunning = wasUnderWay && progress.status === 'running';
    runs = log.queuedRuns.filter((run) => run.key === (key ?? run.key));
    const dropped = runs.map((run): EntryBody => ({ type: 'dropped', key: run.key, ...CANCELLED }));
    if (!wasUnderWay) return dropped;
    return [...dropped, HALT, ...(wasRunning ? [] : cancellation(progress).entries)];
  };
  await log.commit(request, { durable: true });
  const held = runs.filter((run) => run.held).map((run) => run.key);
  if (progress.agenda.begunHeld !== undefined) held.push(progress.agenda.begunHeld);
  try {
    if (store && (key === undefined || wasRunning)) await endUnlessDriven(log, store, wasRunning);
  } finally {
    // Last, so that a store that cannot delete still cancels.
    for (const one of held) await deleteHeldInput(log, one);
  }
  return wasUnderWay || runs.length > 0;
}

async function endUnlessDriven(log: Log, store: SessionStore, wasRunning: boolean): Promise<void> {
  const { progress } = log;
  const lease = await store.acquire(log.id).catch((thrown) => {
    throw toAgentError(thrown, 'store', `Could not lock session "${log.id}"`);
  });
  if (!lease) {
    // The holder may be stuck in a hook before its run's start or after its end.
    if (!wasRunning) await log.commit([HALT]);
    return;
  }
  try {
    const end = () => (progress.isUnderWay && progress.halt ? cancellation(progress).entries : []);
    await log.commit(end, { lease, durable: true });
  } finally {
    await lease.release();
  }
}
