import { type Agent, AgentError } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';
import type { EventChannel } from '@x/sessions';
import { runnerClient } from './client.js';
import type { Runner } from './runner.js';
import { Schedules } from './schedule/records.js';
import { checkSchedule } from './schedule/schedule.js';
import { Contexts } from './worker/contexts.js';
import { type ErrorSource, Worker } from './worker/worker.js';

/** Options of `createRunner`. */
export interface RunnerOptions {
  /** A runner takes only the sessions of its name, so agents that share a store need their own. Default: the agent's. */
  readonly name?: string | undefined;
  /** Runs that this process drives at once. One that waits takes no slot. Default 100, or with `onDemand`, no limit. */
  readonly concurrency?: number | undefined;
  /** How long `stop` waits for the requests and calls in flight. Default 25 seconds. */
  readonly graceMs?: number | undefined;
  /** Carries live deltas between processes. Default: the store's own channel. */
  readonly events?: EventChannel | undefined;
  /** Drives the runs that are started or answered through this runner, with no `work()`. They may bring a `context`. */
  readonly onDemand?: boolean | undefined;
  /** Called for each run that fails here, and each error that delays work. Default: a process warning for delays. */
  readonly onError?: ((error: AgentError, source: ErrorSource) => void) | undefined;
}

/** Finishes an agent's runs, in any number of processes that share its store. */
export function createRunner<Output>(agent: Agent<never, Output>, options: RunnerOptions = {}): Runner<Output> {
  checkOptions('createRunner()', options, ['name', 'concurrency', 'graceMs', 'events', 'onDemand', 'onError']);
  const { name = agent?.name, events, onDemand = false, graceMs = 25_000, onError = warn } = options;
  const { concurrency = onDemand ? Infinity : 100 } = options;
  checkInteger({ concurrency }, 1, Infinity);
  checkInteger({ graceMs }, 0, Infinity);
  if (name !== undefined && !(typeof name === 'string' && name !== '' && name.length <= 200 && name.isWellFormed())) {
    throw new AgentError('config', "A runner's `name` must be well-formed text of 1 to 200 characters.");
  }

  const contexts = new Contexts(agent?.store);
  const client = runnerClient(agent, {
    name,
    events,
    keepContext: onDemand ? contexts.keep : undefined,
    wake: async (session) => worker?.wake(session),
    settled: async (session, key) => worker?.settled(session, key),
  });
  const schedules = new Schedules(agent, name);
  const newWorker = (): Worker => new Worker({ agent, name, concurrency, client, schedules, contexts, onError });
  let worker: Worker | undefined = onDemand ? newWorker() : undefined;
  let working: Promise<void> | undefined;
  let stopping: Promise<void> | undefined;
  let onStopped = (): void => {};

  async function work(): Promise<void> {
    const stopped = new Promise<void>((resolve) => (onStopped = resolve));
    worker ??= newWorker();
    await worker.findWork().catch(async (thrown) => {
      await stop();
      throw thrown;
    });
    await stopped;
  }

  function stop(): Promise<void> {
    stopping ??= (async () => {
      await worker?.stop(graceMs);
      client.close();
      onStopped();
      [worker, working, stopping] = [undefined, undefined, undefined];
    })();
    return stopping;
  }

  return {
    ...client.methods,
    schedule: async (scheduleName, schedule) =>
      schedules.set(scheduleName, await checkSchedule(scheduleName, schedule)),
    unschedule: (scheduleName) => schedules.set(scheduleName, undefined),
    work() {
      working ??= stopping ?? work();
      return working;
    },
    stop,
  };
}

function warn(error: AgentError, { session, hasEnded }: ErrorSource): void {
  if (hasEnded) return;
  const where = session === undefined ? 'look for work' : `go on with session ${JSON.stringify(session)}`;
  process.emitWarning(`The runner could not ${where}, and will try again. ${error.message}`, { code: 'RUNNER_ERROR' });
}
