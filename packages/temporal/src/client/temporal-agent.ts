import type { Client, WorkflowHandle } from '@temporalio/client';
import {
  type Agent,
  AgentError,
  type AgentEvent,
  abortable,
  abortError,
  checkRange,
  type Input,
  messageOf,
  onAbort,
  type RunOptions,
  type RunResult,
  streamRun,
} from '@x/agent-base';
import { checkTaskQueue } from '../check.js';
import type { EventChannel } from '../events/channel.js';
import { listen } from '../events/listen.js';
import { sendParcel } from '../parcel.js';
import { resultOf, wasTerminated } from './result.js';
import { checkSession, workflowsOf } from './workflows.js';

/** Options for `temporalAgent`. */
export interface TemporalAgentOptions {
  readonly client: Client;
  /** The queue that this agent's workers poll. Each agent needs its own. */
  readonly taskQueue: string;
  /** Where the workers send live events. `stream` and `onEvent` need it. */
  readonly events?: EventChannel;
  /** How long a silent worker keeps a run. Default 10 seconds. */
  readonly heartbeatTimeoutMs?: number;
}

/** As for a run in process, but with a session and no context: workers get that from the agent's `context` option. */
export interface TemporalRunOptions extends Pick<RunOptions, 'signal' | 'onEvent'> {
  readonly session: string;
}

/** An agent whose runs take place on workers, and outlive the process that asked for them. */
export interface TemporalAgent extends Pick<Agent, 'steer' | 'followUp' | 'session' | 'store'> {
  /** As `agent.run`. With no input it resumes, or waits for the run that is under way. */
  run(input: Input | undefined, options: TemporalRunOptions): Promise<RunResult>;
  /** As `agent.stream`: leaving it early cancels the run. */
  stream(input: Input | undefined, options: TemporalRunOptions): AsyncIterableIterator<AgentEvent>;
  /** Resolves as soon as Temporal has the run. `signal` ends only the wait behind an earlier run. */
  start(input: Input | undefined, options: Omit<TemporalRunOptions, 'onEvent'>): Promise<void>;
  /** Waits for the session's current or last run. `signal` ends only the wait. */
  join(session: string, options?: Omit<TemporalRunOptions, 'session'>): Promise<RunResult>;
  /** Records an answer, and carries the paused run on. */
  readonly answer: Agent['answer'];
  /** Asks the session's run to stop, if one is under way. `join` waits until it has. */
  cancel(session: string): Promise<void>;
}

/** Gives `agent`'s runs to the workers of a task queue. Of `agent`, this process uses only the store. */
export function temporalAgent(
  agent: Pick<Agent, 'answer' | 'steer' | 'followUp' | 'session' | 'store'>,
  { client, taskQueue, events, heartbeatTimeoutMs = 10_000 }: TemporalAgentOptions,
): TemporalAgent {
  if (typeof client?.workflow?.start !== 'function') {
    throw new AgentError('config', '`client` must be a Client from @temporalio/client.');
  }
  checkTaskQueue(taskQueue);
  checkRange({ heartbeatTimeoutMs }, 1000, 3_600_000);
  const { store } = agent;
  const workflows = workflowsOf(client, taskQueue, heartbeatTimeoutMs);

  /** Gives `work` the input's parcel, which is deleted again if no worker will have done so. */
  async function withParcel<T>(
    input: Input | undefined,
    options: TemporalRunOptions,
    work: (parcel: string | undefined, begin: (signal?: AbortSignal) => Promise<WorkflowHandle>) => Promise<T>,
  ): Promise<T> {
    checkSession(options?.session);
    if ('context' in options && options.context !== undefined) {
      throw new AgentError('config', 'A context is not sent to workers. Give createAgent a `context` function.');
    }
    const { session } = options;
    const parcel = input === undefined ? undefined : await sendParcel(agent, input);
    let isStarted = false;
    try {
      return await work(parcel, async (signal) => {
        if (signal?.aborted) throw abortError(signal);
        const workflow = await (parcel
          ? workflows.start(session, parcel, signal)
          : workflows.resume(session, 'resume'));
        isStarted = true;
        return workflow;
      });
    } finally {
      if (parcel && !isStarted) await store.delete(parcel);
    }
  }

  /** As in process, a listener that throws aborts the signal that `work` is given. */
  async function observe(
    { session, signal, onEvent }: TemporalRunOptions,
    input: string | undefined,
    work: (signal?: AbortSignal) => Promise<RunResult>,
  ): Promise<RunResult> {
    if (!onEvent) return work(signal);
    if (!events) {
      throw new AgentError('config', 'For live events, give clients and workers `events: postgresEvents(pool)`.');
    }
    const controller = new AbortController();
    const unsubscribe = onAbort(signal, () => controller.abort(signal?.reason));
    const emit = async (event: AgentEvent): Promise<void> => {
      try {
        await onEvent(event);
      } catch (cause) {
        controller.abort(new AgentError('unexpected', `An event listener threw: ${messageOf(cause)}`, { cause }));
      }
    };
    return listen(events, { session, input }, emit, () => work(controller.signal)).finally(unsubscribe);
  }

  /** The result, after deleting any input that a terminated workflow has left in the store. */
  function outcomeOf(workflow: WorkflowHandle, session: string, parcel?: string): Promise<RunResult> {
    const tidy = async (): Promise<void> => {
      const left = parcel ?? (await workflows.abandonedInput(session));
      if (left) await store.delete(left);
    };
    return resultOf(workflow, store, session).catch(async (error) => {
      // A failure in tidying up must not hide how the run ended.
      if (wasTerminated(error)) await tidy().catch(() => {});
      throw error;
    });
  }

  /** After cancelling, this waits for the log to be settled, but not for ever: there may be no worker to do it. */
  function follow(
    workflow: WorkflowHandle,
    session: string,
    parcel?: string,
    signal?: AbortSignal,
  ): Promise<RunResult> {
    let patience: NodeJS.Timeout | undefined;
    let unsubscribe = (): void => {};
    return new Promise<RunResult>((resolve, reject) => {
      unsubscribe = onAbort(signal, () => {
        const message = 'The run was cancelled, but no worker has confirmed that yet. Check that workers are running.';
        patience = setTimeout(() => reject(new AgentError('cancelled', message, { session })), heartbeatTimeoutMs);
        workflows.cancel(workflow, session).catch(reject);
      });
      outcomeOf(workflow, session, parcel).then(resolve, reject);
    })
      .catch((error) => {
        throw error.code === 'cancelled' && signal?.reason instanceof AgentError ? signal.reason : error;
      })
      .finally(() => {
        unsubscribe();
        clearTimeout(patience);
      });
  }

  const run: TemporalAgent['run'] = (input, options) =>
    withParcel(input, options, (parcel, begin) =>
      observe(options, parcel, async (signal) => follow(await begin(signal), options.session, parcel, signal)),
    );

  return {
    store,
    session: agent.session,
    run,
    stream: (input, options) => streamRun((own) => run(input, { ...options, ...own }), options ?? {}),
    async start(input, options) {
      await withParcel(input, options, (_, begin) => begin(options.signal));
    },
    async join(session, options) {
      const workflow = workflows.latest(session);
      return observe({ ...options, session }, undefined, (signal) => abortable(outcomeOf(workflow, session), signal));
    },
    async answer(session, id, answer) {
      await agent.answer(session, id, answer);
      await workflows.resume(session, 'answer');
    },
    async steer(session, input) {
      await agent.steer(session, input);
      await workflows.wake(session, 'steer');
    },
    async followUp(session, input) {
      await agent.followUp(session, input);
      await workflows.wake(session, 'follow-up');
    },
    cancel: async (session) => workflows.cancel(workflows.latest(session), session),
  };
}
