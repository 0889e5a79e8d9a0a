import { abortable, abortableAfter } from '../abort.js';
import { type AgentError, CANCELLED, isHandOver, messageOf, toAgentError, withDetails } from '../error.js';
import { copy } from '../json.js';
import type { EntryBody, Outcome } from '../log/entry.js';
import { deleteHeldInput } from '../log/held-input.js';
import { forgetLog } from '../log/open.js';
import type { Progress } from '../log/progress.js';
import { type RunEnd, type RunResult, resultOf } from '../log/result.js';
import { sweep } from '../log/temporary.js';
import { correction, type Output, outputError, readOutput } from './output.js';
import { plan } from './plan.js';
import { announceResults, type Closed, closeCalls } from './result-entry.js';
import type { Run } from './run.js';
import { nudgeEntry } from './transaction.js';

/** How long an `onEnd` hook may still take once the run is cancelled. */
const END_GRACE_MS = 2000;
const CORRECTIONS = 'output.corrections';

/** Ends the run with its answer, unless something new has arrived meanwhile, or the answer must be corrected. */
export async function complete(run: Run): Promise<RunResult | undefined> {
  const { log, config } = run;
  const output = config.output && (await checkOutput(run, config.output));
  if ((config.output && !output) || !(await recordEnd(run, 'complete', 'completed'))) return undefined;
  run.isUnderWay = false;
  const result = resultOf(log.progress, log.id, output?.value);
  await end(run, { outcome: 'completed', result });
  return result;
}

/** Pauses the run, unless an answer or new input has arrived meanwhile. */
export async function pause(run: Run): Promise<RunResult | undefined> {
  const { log, config } = run;
  if (!(await recordEnd(run, 'pause', 'paused'))) return undefined;
  const result = resultOf(log.progress, log.id);
  if (!log.store) {
    await log.persist(config.store);
    await tolerate(run, 'Deleting expired sessions', () => sweep(config.store, run.questionLifeMs));
  }
  await end(run, { outcome: 'paused', result });
  return result;
}

async function recordEnd(run: Run, action: 'complete' | 'pause', outcome: Outcome): Promise<boolean> {
  const { log, config, writer } = run;
  if (writer.hasDecisions) return false;
  let isDue = false;
  await writer.writeIf(() => {
    isDue = !writer.hasDecisions && plan(log.progress, config, Date.now()).type === action;
    return isDue && log.status !== outcome ? [{ type: 'stop', outcome }] : [];
  }, action === 'pause');
  // Another process can cancel a paused run at any time.
  if (log.progress.halt) run.throwIfAborted();
  return isDue;
}

/** Gives the typed answer, or asks the model to correct it. */
async function checkOutput(run: Run, output: Output): Promise<{ value: unknown } | undefined> {
  const { log, config, writer } = run;
  const read = await abortable(readOutput(output, log.text), run.signal);
  if (!read.issues) return read;
  const [position, made = 0] = (log.notes.get(CORRECTIONS) ?? []) as number[];
  const count = position === log.run.position ? made : 0;
  // With no input left, middleware has dropped it, and there is nothing to ask the model about.
  if (count >= config.retries || log.status === 'completed' || log.input.length === 0) throw outputError(read.issues);
  const note: EntryBody = { type: 'note', key: CORRECTIONS, value: [log.run.position, count + 1] };
  await writer.write([nudgeEntry(correction(read.issues)), note]);
}

/** What ends a run that `agent.cancel` was called on. Nothing of it stays pending, so no later run can carry it out. */
export function cancellation(progress: Progress): Closed {
  const { results, entries } = closeCalls(progress, 'The run was cancelled', () => true);
  const message = progress.halt?.code === 'cancelled' ? progress.halt.message : CANCELLED.message;
  return { results, entries: [...entries, { type: 'stop', outcome: 'cancelled', code: 'cancelled', message }] };
}

/** Records a failure, and gives the error to reject with. `begun` is false if the log has no trace of this run. */
export async function fail(run: Run, thrown: unknown, begun: boolean): Promise<AgentError> {
  const { log, writer } = run;
  const cause = toAgentError(thrown, 'unexpected', 'The run failed on an exception');
  const { code } = cause;
  const outcome = code === 'cancelled' ? 'cancelled' : code === 'max_steps' ? 'out-of-steps' : 'failed';
  writer.awaitsOutcome = false;
  if (code === 'lease_lost') writer.loseLease();
  if (begun && code === 'released') {
    await tolerate(run, 'Recording the release', () => writer.write([{ type: 'release' }]));
  } else if (begun && !isHandOver(code)) {
    await tolerate(run, 'Recording the failure', () => recordFailure(run, outcome, cause));
  }
  run.isUnderWay = false;

  const session = log.temporary && !log.store ? undefined : log.id;
  const error = withDetails(cause, { session, usage: begun ? log.run.usage : cause.usage });
  // A run that was released has not ended, and a worker that finds nothing to do had none. So nobody is told.
  if (code === 'released' || (run.options.due && !begun && (code === 'not_due' || code === 'session_busy')))
    return error;
  if (begun) await end(run, { outcome, error }, !isHandOver(code));
  else run.emit({ type: 'run-finished', outcome, error });
  return error;
}

/** Records why a queued run could not begin. Left in the queue, it would fail every worker and block all behind it. */
export async function dropQueued(run: Run, thrown: unknown): Promise<void> {
  const { code, message } = toAgentError(thrown, 'unexpected', 'The run failed on an exception');
  if (!run.queued || isHandOver(code)) return;
  const { key, held } = run.queued;
  const drop = (): EntryBody[] =>
    run.log.progress.agenda.runs.has(key) ? [{ type: 'dropped', key, code, message }] : [];
  await tolerate(run, 'Recording the failure', async () => {
    await run.writer.writeIf(drop, held);
    if (held) await deleteHeldInput(run.log, key);
  });
}

async function recordFailure(run: Run, outcome: Outcome, error: AgentError): Promise<void> {
  const { code, message, status, retryable, retryAfterMs, contextWindow } = error;
  const given = copy({ status, retryable, retryAfterMs, contextWindow });
  const details = Object.keys(given).length > 0 ? given : undefined;
  const { progress } = run.log;
  // Queued decisions belong to this run, so they go before its end.
  if (run.writer.hasDecisions) await run.writer.write([]);
  let closed: Closed | undefined;
  await run.writer.writeIf(() => {
    if (!progress.isUnderWay) return [];
    closed = progress.halt?.code === 'cancelled' ? cancellation(progress) : undefined;
    return closed?.entries ?? [{ type: 'stop', outcome, code, message, details }];
  });
  announceResults(run, closed?.results ?? []);
}

async function end(run: Run, ending: RunEnd, mayWrite = true): Promise<void> {
  const { log, config, signal, scope } = run;
  const { onEnd } = config.hooks;
  for (const hook of onEnd) {
    await tolerate(run, 'An onEnd hook', () => abortableAfter(hook(scope, ending), signal, () => END_GRACE_MS));
  }
  if (onEnd.length > 0 && mayWrite) await tolerate(run, 'Recording notes', () => run.writer.write([]));
  // After a failure it stays until it expires: starting over could repeat what was approved.
  if (log.store && log.temporary && ending.outcome === 'completed') {
    await tolerate(run, 'Deleting the finished session', () => config.store.delete(log.id));
    forgetLog(config.store, log.id);
  }
  run.emit({ type: 'run-finished', ...ending });
}

/** The outcome is settled by now, and a failure in tidying up must not hide it. */
async function tolerate(run: Run, what: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (thrown) {
    run.warn('cleanup', `${what} failed: ${messageOf(thrown)}`);
  }
}
