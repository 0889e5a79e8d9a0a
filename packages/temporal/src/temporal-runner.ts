import type { Client } from '@temporalio/client';
import { type Agent, AgentError, checkRange, onAbort, openSession, sleep } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import type { Runner, RunnerRunOptions } from '@x/runner';
import { runnerClient } from '@x/runner/driver';
import { dueSessions, type EventChannel } from '@x/sessions';
import { PROTOCOL_VERSION } from './protocol.js';
import { schedulesOf } from './schedules.js';
import { type TemporalWorkerOptions, temporalWorker } from './worker/worker.js';
import { checkTaskQueue, workflowsOf } from './workflows.js';

/** How often a working runner looks for due sessions that no workflow was told of. */
const SWEEP_MS = 30_000;

/** Options for `temporalAgent`. */
export interface TemporalAgentOptions {
  readonly client: Client;
  /** The queue that this agent's workers poll. Each agent needs its own. */
  readonly taskQueue: string;
  /** Carries live events from the workers. Default: the store's own channel. */
  readonly events?: EventChannel;
  /** How long a silent worker keeps a run. Default 10 seconds. */
  readonly heartbeatTimeoutMs?: number;
  /** Recorded on each run. Default: the agent's name, or else the task queue. */
  readonly name?: string;
}

/** Options for `temporalRunner`. */
export interface TemporalRunnerOptions extends TemporalAgentOptions {
  /** Options for the worker that `work()` creates, such as its `connection`. */
  readonly worker?: Omit<TemporalWorkerOptions, 'taskQueue' | 'events'>;
}

/** Options of `run` and `stream`. Workers get the context from the agent's `context` function. */
export type TemporalRunOptions = Omit<RunnerRunOptions, 'context'>;

/** The client's half of a `Runner`, whose `steer` and `followUp` start no run. */
export type TemporalAgent<Output = unknown> = Omit<Runner<Output>, 'work' | 'stop'>;

/** A `Runner` whose runs are Temporal workflows, and whose timers and schedules are Temporal's. */
export function temporalRunner<Output>(agent: Agent<never, Output>, options: TemporalRunnerOptions): Runner<Output> {
  const { worker: workerOptions, ...shared } = options ?? {};
  const { methods, close, workflows, name } = connect('temporalRunner()', agent, shared);
  let stopping: AbortController | undefined;
  let working: Promise<void> | undefined;

  /** A client can die between its write to the store and its signal, and a plain `agent.answer` sends none. */
  async function sweep(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // While the store or Temporal is away, the next sweep tries again.
      const due = await dueSessions(agent.store, { agent: name }).catch(() => undefined);
      await Promise.allSettled(due?.sessions.map(({ id }) => workflows.wake(id)) ?? []);
      await sleep(SWEEP_MS, signal).catch(() => {});
    }
  }

  async function work(controller: AbortController): Promise<void> {
    const worker = await temporalWorker(agent, {
      ...workerOptions,
      taskQueue: shared.taskQueue,
      events: shared.events,
    });
    onAbort(controller.signal, worker.shutdown);
    await Promise.all([worker.run().finally(() => controller.abort()), sweep(controller.signal)]);
  }

  return {
    ...methods,
    work() {
      stopping ??= new AbortController();
      working ??= work(stopping).finally(() => {
        [stopping, working] = [undefined, undefined];
      });
      return working;
    },
    async stop() {
      stopping?.abort();
      // A worker's failure is for the caller of `work` to handle.
      await working?.catch(() => {});
      close();
    },
  };
}

/** Gives `agent`'s runs to the `temporalWorker`s of a task queue. This process calls no model and no tool. */
export function temporalAgent<Output>(
  agent: Agent<never, Output>,
  options: TemporalAgentOptions,
): TemporalAgent<Output> {
  const { methods, workflows } = connect('temporalAgent()', agent, options);
  return {
    ...methods,
    steer: (session, input) => agent.steer(session, input).then(() => workflows.signal(session)),
    followUp: (session, input) => agent.followUp(session, input).then(() => workflows.signal(session)),
    async join(session, given) {
      const log = await openSession(agent.store, session);
      // Input that was queued after the last run waits for the next, so there is no later run to wait for.
      const isIdle = log.status === 'completed' && log.queued > 0 && log.queuedRuns.length === 0;
      return methods.join(session, { ...given, key: given?.key ?? (isIdle ? log.findRun()?.key : undefined) });
    },
  };
}

function connect<Output>(what: string, agent: Agent<never, Output>, options: TemporalAgentOptions) {
  checkOptions(what, options, ['client', 'taskQueue', 'events', 'heartbeatTimeoutMs', 'name']);
  const { client, taskQueue, events, heartbeatTimeoutMs = 10_000, name = agent?.name ?? taskQueue } = options ?? {};
  if (typeof client?.workflow?.start !== 'function') {
    throw new AgentError('config', '`client` must be a Client from @temporalio/client.');
  }
  if (!agent?.store) throw new AgentError('config', `${what} needs an agent from createAgent().`);
  checkTaskQueue(taskQueue);
  checkRange({ heartbeatTimeoutMs }, 1000, 3_600_000);
  const settings = { v: PROTOCOL_VERSION, heartbeatTimeoutMs, agent: name };
  const workflows = workflowsOf(client, taskQueue, settings);

  /** Results come from the log, so a caller would wait for ever on a run that has no workflow. */
  async function watch(session: string, signal: AbortSignal): Promise<void> {
    await workflows.closed(session, signal);
    if (!signal.aborted && (await openSession(agent.store, session)).dueAt !== undefined) await workflows.wake(session);
  }

  // The workers' agent may have a `wrapInput` that this one lacks, and must see the input before the log does.
  const enqueue: Agent['enqueue'] = (session, input, given) => agent.enqueue(session, input, { ...given, hold: true });
  const { methods, close } = runnerClient({ ...agent, enqueue }, { name, events, wake: workflows.wake, watch });
  const { schedule, unschedule } = schedulesOf(agent, client, taskQueue, settings);
  return { methods: { ...methods, schedule, unschedule }, close, workflows, name };
}
