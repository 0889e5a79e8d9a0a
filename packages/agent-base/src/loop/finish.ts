import { AgentError, messageOf, toAgentError } from '../error.js';
import type { RunResult } from '../events.js';
import type { Outcome } from '../log/entry.js';
import { sweep } from '../log/temporary.js';
import type { RunEnd } from '../middleware/middleware.js';
import { plan } from './plan.js';
import type { Run } from './run.js';

/** Brings the run to rest, unless an answer or new input has arrived meanwhile. */
export async function rest(run: Run, action: 'complete' | 'pause'): Promise<RunResult | undefined> {
  const { log, config } = run;
  const outcome = action === 'pause' ? 'paused' : 'completed';
  let stillDue = false;
  await run.commit(() => {
    stillDue = plan(log.progress, config, Date.now()).type === action;
    return stillDue && log.status !== outcome ? [{ type: 'stop', outcome }] : [];
  }, action === 'pause');
  if (!stillDue) return undefined;

  const { usage } = log.run;
  const result: RunResult =
    outcome === 'completed'
      ? { status: outcome, text: log.text, usage }
      : { status: outcome, session: log.id, approvals: log.approvals, questions: log.questions, usage };
  if (outcome === 'paused' && !log.store) {
    await log.persist(config.store);
    await tolerate(run, 'Deleting expired sessions', () => sweep(config.store, run.questionLifeMs));
  }
  await end(run, { outcome, result });
  return result;
}

/** Records a failure, and gives the error to reject with. `begun` is false if the log has no trace of this run. */
export async function fail(run: Run, thrown: unknown, begun: boolean): Promise<AgentError> {
  const { log } = run;
  const cause = toAgentError(thrown, 'unexpected', 'The run failed on an exception');
  const { code, message } = cause;
  const outcome: Outcome = code === 'cancelled' ? 'cancelled' : code === 'max_steps' ? 'out-of-steps' : 'failed';
  if (code === 'lease_lost') run.hasLostLease = true;
  // With its store gone, the run stays open in the log, and resumes as after a crash.
  const recordable = begun && code !== 'store' && code !== 'lease_lost';
  if (recordable)
    await tolerate(run, 'Recording the failure', () => run.commit([{ type: 'stop', outcome, code, message }]));

  // A new error, because runs that share a signal or a budget share the one that was thrown.
  const session = log.temporary && !log.store ? undefined : log.id;
  const details = { ...cause, cause: cause.cause, session, usage: begun ? log.run.usage : undefined };
  const error = Object.assign(new AgentError(code, message, details), { stack: cause.stack });
  if (begun) await end(run, { outcome, error }, recordable);
  else run.emit({ type: 'run-finished', outcome, error });
  return error;
}

async function end(run: Run, ending: RunEnd, recordable = true): Promise<void> {
  const { log, config } = run;
  for (const onEnd of config.hooks.onEnd) await tolerate(run, 'An onEnd hook', () => onEnd(run.scope, ending));
  if (config.hooks.onEnd.length > 0 && recordable) await tolerate(run, 'Recording notes', () => run.commit([]));
  // After a failure it stays until it expires: starting over could repeat what was approved.
  if (log.store && log.temporary && ending.outcome === 'completed') {
    await tolerate(run, 'Deleting the finished session', () => config.store.delete(log.id));
  }
  run.emit({ type: 'run-finished', ...ending });
}

/** The outcome is settled by now, and a failure in tidying up must not hide it. */
async function tolerate(run: Run, what: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (thrown) {
    run.emit({ type: 'warning', code: 'cleanup', message: `${what} failed: ${messageOf(thrown)}` });
  }
}
