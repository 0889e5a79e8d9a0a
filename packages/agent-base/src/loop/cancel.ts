import { CANCELLED, toAgentError } from '../error.js';
import type { EntryBody } from '../log/entry.js';
import { deleteBegunInput, deleteHeldInput } from '../log/held-input.js';
import type { Log } from '../log/log.js';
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
  for (const run of runs) if (run.held) await deleteHeldInput(log, run.key);
  await deleteBegunInput(log);
  const wasAnything = wasUnderWay || runs.length > 0;
  if (!store || (key !== undefined && !wasRunning)) return wasAnything;

  const lease = await store.acquire(log.id).catch((thrown) => {
    throw toAgentError(thrown, 'store', `Could not lock session "${log.id}"`);
  });
  if (!lease) {
    // The holder may be stuck in a hook before its run's start or after its end.
    if (!wasRunning) await log.commit([HALT]);
    return wasAnything;
  }
  try {
    const end = () => (progress.isUnderWay && progress.halt ? cancellation(progress).entries : []);
    await log.commit(end, { lease, durable: true });
  } finally {
    await lease.release();
  }
  return wasAnything;
}
