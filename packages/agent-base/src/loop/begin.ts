import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import type { LoggedCall } from '../log/calls.js';
import type { EntryBody } from '../log/entry.js';
import { deleteBegunInput, deleteHeldInput, readHeldInput } from '../log/held-input.js';
import { withdrawRejectedInput } from '../log/rejected-input.js';
import type { RunEnd, RunResult } from '../log/result.js';
import { type Input, inputEntries, toContent } from './input.js';
import { notDue } from './open.js';
import { outputError, readOutput } from './output.js';
import { plan } from './plan.js';
import { announceResults, type Closed, closeCalls } from './result-entry.js';
import type { Run } from './run.js';
import { detachWaits, wakeEntry } from './waits.js';
import { followRun } from './watch.js';

/** Begins or resumes a run. If it turns out to be over already, this gives its result, or throws its error. */
export async function begin(run: Run, input: Input | undefined): Promise<RunResult | undefined> {
  const { log, config } = run;
  const { key } = run.options;
  await deleteBegunInput(log);
  if (key !== undefined) await log.load({ run: key });
  const keyed = key === undefined || (input !== undefined && !log.hasKey(key)) ? undefined : log.findRun(key);
  if (keyed?.end && keyed.end.outcome !== 'paused') return join(run, keyed.end);
  if (key !== undefined) run.queued = log.progress.agenda.runs.get(key)?.entry;
  const { queued } = run;
  if (queued?.wait) await beginWith(run, queued.key, [wakeEntry(log, queued.wait)]);
  else if (queued?.content) {
    const content = queued.held ? await heldContent(run, queued.key) : queued.content;
    await beginWith(run, queued.key, await inputEntries(run, content));
  } else if (input !== undefined && !keyed) await beginWith(run, key, await inputEntries(run, toContent(input)));
  else if (key === undefined || keyed) await resume(run);
  else throw new AgentError('unknown_session', `No run of session "${log.id}" has the key "${key}".`);

  followRun(run);
  if (queued?.held) await deleteHeldInput(log, queued.key);
  if (config.hooks.onStart.length === 0) return;
  for (const onStart of config.hooks.onStart) await abortable(onStart(run.scope), run.signal);
  await run.writer.write([]);
}

async function join(run: Run, end: RunEnd): Promise<RunResult> {
  const result = await typedResult(run.config, end);
  run.emit({ type: 'run-finished', outcome: result.status, result });
  return result;
}

/** What `run` gave or threw for a run that has ended or paused. */
export async function typedResult({ output }: Run['config'], { result, error }: RunEnd): Promise<RunResult> {
  if (error) throw error;
  if (!output || result.status !== 'completed') return result;
  const read = await readOutput(output, result.text);
  if (read.issues) throw outputError(read.issues);
  return Object.assign(result, { output: read.value });
}

function startEntry({ log, config, options, parent }: Run, key: string | undefined): EntryBody {
  const agent = options.agent ?? config.name;
  return { type: 'start', key, owner: log.owner, parent: log.status === 'new' ? parent?.session : log.parent, agent };
}

/** Records new input, after settling whatever the last run left open. */
async function beginWith(run: Run, key: string | undefined, entries: readonly EntryBody[]): Promise<void> {
  const { log } = run;
  let results: Closed['results'] = [];
  await run.writer.writeIf(() => {
    checkStillQueued(run);
    const wasCancelled = log.progress.halt?.code === 'cancelled';
    const waits = log.progress.isUnderWay && !wasCancelled ? detachWaits(log) : { results: [], entries: [] };
    const ends = (open: LoggedCall) =>
      (wasCancelled || !isApproved(open)) && !waits.results.some((one) => one.open === open);
    const closed = closeCalls(log.progress, 'The user sent a new message instead', ends);
    results = [...waits.results, ...closed.results];
    return [...waits.entries, ...closed.entries, ...withdrawRejectedInput(log), startEntry(run, key), ...entries];
  }, run.queued?.held);
  announceResults(run, results);
}

/** The input is also gone when another process has begun or cancelled its run meanwhile, which is no loss. */
function heldContent(run: Run, key: string): ReturnType<typeof readHeldInput> {
  return readHeldInput(run.log, key).catch(async (thrown) => {
    await run.log.catchUp();
    checkStillQueued(run);
    throw thrown;
  });
}

/** Another process can cancel a queued run while its input passes the middleware. */
function checkStillQueued({ queued, log }: Run): void {
  if (!queued || log.progress.agenda.runs.has(queued.key)) return;
  throw log.findRun(queued.key)?.end?.error ?? notDue(log);
}

/** A call whose questions were all answered is no longer pending, so it goes on after new input. */
function isApproved({ starts, waitsFor, answers }: LoggedCall): boolean {
  return starts === 0 && waitsFor.size === 0 && answers.size > 0;
}

/** Picks up a run that paused, failed or died. A session with nothing to resume stays as it is. */
async function resume(run: Run): Promise<void> {
  const { log, config } = run;
  if (log.length === 0) {
    const found = log.store
      ? `There is no session "${log.id}" in this agent's store`
      : 'The run has no input and no session';
    throw new AgentError('unknown_session', `${found}, so there is nothing to resume.`);
  }
  // Only a failure that the caller can have seen is tried again. Any later one is this run's own outcome.
  const mayRevive = run.options.due ? run.queued !== undefined : !log.progress.isUnderWay && !run.lock?.waited;
  // A worker's caller finds a run by its key, also a run that a late follow-up began.
  const newKey = run.options.due ? crypto.randomUUID() : undefined;
  let error: AgentError | undefined;
  await run.writer.writeIf(() => {
    checkStillQueued(run);
    const { status, isUnderWay } = log.progress;
    const next = plan(log.progress, config, Date.now()).type;
    if (status === 'completed' ? next === 'complete' : status === 'paused' && next === 'pause') return [];
    if (isUnderWay) return [{ type: 'resume' }];
    error = mayRevive ? undefined : log.findRun()?.end?.error;
    return error ? [] : [startEntry(run, status === 'completed' ? newKey : log.identity.key)];
  });
  if (error) throw error;
}
