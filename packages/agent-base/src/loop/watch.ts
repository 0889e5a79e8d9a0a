import { AgentError, CANCELLED } from '../error.js';
import type { Entry } from '../log/entry.js';
import type { Run } from './run.js';

/** How often a driver reads its log for a cancellation, where the store cannot tell it of appends. */
const POLL_MS = 500;

/** For as long as the run holds the lease, a cancellation from any process aborts it. */
export function watchForCancel(run: Run): void {
  const { log, lock } = run;
  // Named first: V8 puts a function that is written straight into a property in its old space, and the run with it.
  const onAppend = (entries: readonly Entry[]) => {
    if (run.isUnderWay) abortIfHalted(run);
    else if (isCancelledOutsideRun(run, entries)) run.abort(new AgentError('cancelled', CANCELLED.message));
  };
  log.onAppend = onAppend;
  if (!log.store) return;
  // A store that is away also fails the run's next write.
  const read = () => log.catchUp().catch(() => {});
  if (log.store.watch) {
    run.cleanUps.push(log.store.watch(log.id, (by) => (by && by === lock?.lease) || read()));
    return;
  }
  let isReading = false;
  const timer = setInterval(async () => {
    if (isReading) return;
    isReading = true;
    await read();
    isReading = false;
  }, POLL_MS);
  timer.unref?.();
  run.cleanUps.push(() => clearInterval(timer));
}

/** Called once the log says that the run is under way. */
export function followRun(run: Run): void {
  run.isUnderWay = true;
  abortIfHalted(run);
}

function abortIfHalted(run: Run): void {
  const { halt } = run.log.progress;
  if (halt?.code === 'cancelled') run.abort(new AgentError(halt.code, halt.message));
}

/** A hook such as `wrapInput` or `onEnd` holds the lease while the log shows no run of this driver's. */
function isCancelledOutsideRun({ log, queued, writer }: Run, entries: readonly Entry[]): boolean {
  if (queued && log.progress.agenda.dropped.get(queued.key)?.entry.code === 'cancelled') return true;
  const last = entries.at(-1);
  // A driver that is about to resume a run records that run's cancellation once it has begun.
  return last?.type === 'halt' && last.code === 'cancelled' && (!log.progress.isUnderWay || writer.awaitsOutcome);
}
