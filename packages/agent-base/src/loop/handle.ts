import { abortable, sleep } from '../abort.js';
import { AgentError } from '../error.js';
import type { RunResult } from '../log/result.js';
import type { Scope } from '../middleware/contract.js';
import { approveInProcess, expireQuestions } from './answer.js';
import { begin } from './begin.js';
import { drive, type Engine } from './drive.js';
import { complete, dropQueued, fail, pause } from './finish.js';
import { type HostedWork, hostedStep } from './hosted-step.js';
import { deliver, type Input } from './input.js';
import { modelStep } from './model-step.js';
import { closeRun, openRun } from './open.js';
import { type Action, plan } from './plan.js';
import type { Run } from './run.js';
import { toolStep } from './tool-step.js';
import { followRun } from './watch.js';

/** A run's parts, for a driver other than `agent.run`. A run can move to another process at a pause, a release or a crash. */
export interface RunHandle<Output = unknown> extends Engine<Action, RunResult<Output>> {
  /** Records the input, or with none, that the run resumes. A repeated `key` joins its run instead. */
  begin(input?: Input): Promise<void>;
  plan(): Action;
  /** Waits for the action in flight. Does nothing if the log has moved on and calls for a different action. */
  perform(action: Action): Promise<RunResult<Output> | undefined>;
  /** Drives the run with `work` in the model's place, for a run that only leads children. No `wrapStep` sees it. */
  host(work: HostedWork): Promise<RunResult<Output>>;
  /** For work on an idle session, such as compaction. */
  readonly scope: Scope;
  /**
   * Leaves the run to another driver, and closes the handle. Nothing new starts; the model step and the calls with
   * effects that are in flight, in children too, finish and are recorded. `signal` ends the wait for them.
   * An action in flight then rejects with `released`.
   */
  release(signal?: AbortSignal): Promise<void>;
  /** Gives up the session's lease. An action in flight is cut short first, and later ones reject with `released`. */
  close(): Promise<void>;
}

/** Takes the session's lease. Any failure from here on is recorded, announced and thrown as an `AgentError`. */
export async function openHandle(run: Run, onClose?: () => void): Promise<RunHandle> {
  try {
    await openRun(run);
  } catch (thrown) {
    await dropQueued(run, thrown);
    await closeRun(run);
    throw await fail(run, thrown, false);
  }
  /** The result of the run that a repeated key has joined, if that run is over. */
  let joined: RunResult | undefined;
  let inFlight: Promise<unknown> | undefined;
  let isBusy = false;
  let closing: Promise<Promise<void>[]> | undefined;
  let releasing: Promise<void> | undefined;
  let failure: Promise<AgentError> | undefined;
  const next = (): Action => (joined ? { type: 'complete' } : plan(run.log.progress, run.config, Date.now()));
  const close = () => {
    onClose?.();
    closing ??= closeRun(run);
    return closing;
  };

  function enter(): void {
    // Without the lease, or beside another action, a call could start twice.
    if (closing) throw releasedError();
    isBusy = true;
  }

  /** A run fails once, however many of the driver's calls meet the failure. */
  function failOnce(thrown: unknown): Promise<AgentError> {
    failure ??= fail(run, thrown, true);
    return failure;
  }

  async function beginRun(input: Input | undefined): Promise<void> {
    enter();
    try {
      run.throwIfAborted();
      joined = await begin(run, input);
    } catch (thrown) {
      if (run.isUnderWay) throw await failOnce(thrown);
      await dropQueued(run, thrown);
      throw await fail(run, thrown, false);
    } finally {
      isBusy = false;
    }
  }

  async function actNow(action: Action, work: HostedWork | undefined): Promise<RunResult | undefined> {
    enter();
    try {
      run.throwIfAborted();
      if (!run.isAttached) await attach(run);
      if (run.writer.hasDecisions) await run.writer.write([]);
      if (next().type !== action.type) return undefined;
      if (startsWork(action)) {
        // No plan shows a parent's stop, or a release, which ends this wait by aborting the run.
        run.throwIfStopped();
        if (run.drain.isDraining) await sleep(Number.POSITIVE_INFINITY, run.signal);
      }
      return (await perform(run, action, work)) ?? undefined;
    } catch (thrown) {
      throw await failOnce(thrown);
    } finally {
      isBusy = false;
    }
  }

  function act(action: Action, work?: HostedWork): Promise<RunResult | undefined> {
    if (joined) return Promise.resolve(joined);
    if (isBusy) return Promise.allSettled([inFlight]).then(() => act(action, work));
    inFlight = actNow(action, work);
    return inFlight as Promise<RunResult | undefined>;
  }

  async function release(signal?: AbortSignal): Promise<void> {
    if (closing) return void (await closing);
    // A child shares its parent's count, and is released with its parent.
    if (run.ownDrain && !signal?.aborted) await abortable(run.ownDrain.begin(), signal).catch(() => {});
    run.abort(releasedError());
    await inFlight?.catch(() => {});
    if (run.isUnderWay && run.log.status === 'running') await act(next()).catch(() => {});
    await abortable(Promise.all(await close()), signal).catch(() => {});
  }

  return {
    begin: (input) => (inFlight = beginRun(input)),
    plan: next,
    perform: (action) => act(action),
    host: (work) => drive({ plan: next, perform: (action) => act(action, work) }),
    scope: run.scope,
    release: (signal) => (releasing ??= release(signal)),
    close: async () => void (await (isBusy ? release(AbortSignal.abort()).then(close) : close())),
  };
}

function releasedError(): AgentError {
  return new AgentError('released', 'This process has left the run to another.');
}

async function attach(run: Run): Promise<void> {
  run.isAttached = true;
  if (run.log.progress.isUnderWay) followRun(run);
  for (const onAttach of run.config.hooks.onAttach) await abortable(onAttach(run.scope), run.signal);
}

function startsWork({ type }: Action): boolean {
  return type === 'model' || type === 'tools' || type === 'deliver';
}

// biome-ignore lint/suspicious/noConfusingVoidType: most actions give no result
function perform(run: Run, action: Action, work: HostedWork | undefined): Promise<RunResult | undefined | void> {
  switch (action.type) {
    case 'model':
      return work ? hostedStep(run, work) : modelStep(run);
    case 'tools':
      return toolStep(run);
    case 'deliver':
      return deliver(run);
    case 'expire':
      return expireQuestions(run);
    case 'pause':
      return approveInProcess(run).then(() => pause(run));
    case 'complete':
      return complete(run);
    case 'fail':
      throw new AgentError(action.code, action.message);
  }
}
