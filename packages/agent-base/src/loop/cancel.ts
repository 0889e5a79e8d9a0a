import { toAgentError } from '../error.js';
import type { EntryBody } from '../log/entry.js';
import type { Log } from '../log/log.js';
import { cancellation } from './finish.js';

const HALT: EntryBody = { type: 'halt', code: 'cancelled', message: 'The run was cancelled.' };

/** Records that a session's run must end. A live driver ends it; a paused or dead run is ended here. */
export async function cancelRun(log: Log): Promise<boolean> {
  const { progress, store } = log;
  let wasUnderWay = false;
  const request = (): EntryBody[] => {
    wasUnderWay = progress.isUnderWay;
    if (!wasUnderWay) return [];
    return progress.status === 'paused' ? [HALT, ...cancellation(progress).entries] : [HALT];
  };
  await log.commit(request, { durable: true });
  if (!store || progress.status !== 'running') return wasUnderWay;

  const lease = await store.acquire(log.id).catch((thrown) => {
    throw toAgentError(thrown, 'store', `Could not lock session "${log.id}"`);
  });
  if (!lease) return wasUnderWay;
  try {
    const end = () => (progress.isUnderWay && progress.halt ? cancellation(progress).entries : []);
    await log.commit(end, { lease, durable: true });
  } finally {
    await lease.release();
  }
  return wasUnderWay;
}
