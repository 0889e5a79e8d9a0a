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
import { checkOptions, checkSessionId, deadline } from '@x/agent-base/kit';
import { checkTaskQueue } from '../check.js';
import type { EventChannel } from '../events/channel.js';
import { listen } from '../events/listen.js';
import { storeInput } from '../stored-input.js';
import { resultOf, wasTerminated } from './result.js';
import { workflowsOf } from './workflows.js';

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
export interface TemporalRunOptions extends Pick<RunOptions, 'signal' | 'onEvent' | 'key' | 'owner'> {
  readonly session: string;
}

/** An agent whose runs take place on workers, and outlive the process that asked for them. */
export interface TemporalAgent<Output = unknown> extends Pick<Agent, 'steer' | 'followUp' | 'session' | 'store'> {
  /** As `agent.run`. With no input it resumes, or waits for the run that is under way. */
  run(input: Input | undefined, options: TemporalRunOptions): Promise<RunResult<Output>>;
  /** As `agent.stream`: leaving it early cancels the run. */
  stream(input: Input | undefined, options: TemporalRunOptions): AsyncIterableIterator<AgentEvent>;
  /** Resolves as soon as Temporal has the run. `signal` ends only the wait behind an earlier run. */
  start(input: Input | undefined, options: Omit<TemporalRunOptions, 'onEvent'>): Promise<void>;
  /** Waits for the session's current or last run. `signal` ends only the wait. */
  join(session: string, options?: Pick<RunOptions, 'signal' | 'onEvent'>): Promise<RunResult<Output>>;
  /** Records an answer, and carries the paused run on. */
  readonly answer: Agent['answer'];
  /** As `agent.cancel`, and also cancels a run that no worker has begun. `join` waits until it has stopped. */
  cancel(session: string): Promise<void>;
}

/** Gives `agent`'s runs to the workers of a task queue. Of `agent`, this process uses only the store. */
export function temporalAgent<Output>(
  agent: Pick<Agent<never, Output>, 'answer' | 'steer' | 'followUp' | 'cancel' | 'result' | 'session' | 'store'>,
  { client, taskQueue, events, heartbeatTimeoutMs = 10_000 }: TemporalAgentOptions,
): TemporalAgent<Output> {
  if (typeof client?.workflow?.start !== 'function') {
    throw new AgentError('config', '`client` must be a Client from @temporalio/client.');
  }
  checkTaskQueue(taskQueue);
  checkRange({ heartbeatTimeoutMs }, 1000, 3_600_000);
  const { store } = agent;
  const workflows = workflowsOf(client, taskQueue, heartbeatTimeoutMs);

  /** Gives `work` the id of the stored input, which is deleted again if no worker will have done so. */
  async function withStoredInput<T>(
    input: Input | undefined,
    options: TemporalRunOptions,
    work: (inputId: string | undefined, begin: (signal?: AbortSignal) => Promise<WorkflowHandle>) => Promise<T>,
  ): Promise<T> {
    if (options?.session === undefined) throw new AgentError('invalid_input', 'A run on Temporal needs a `session`.');
    checkSessionId(options.session);
    if ('context' in options && options.context !== undefined) {
      throw new AgentError('config', 'A context is not sent to workers. Give createAgent a `context` function.');
    }
    checkOptions('run()', options, ['session', 'key', 'owner', 'signal', 'onEvent']);
    const { session, key, owner } = options;
    const inputId = input === undefined ? undefined : await storeInput(agent, input);
    let isStarted = false;
    try {
      return await work(inputId, async (signal) => {
        if (signal?.aborted) throw abortError(signal);
        const workflow = await (inputId
          ? workflows.start(session, { input: inputId, key, owner }, signal)
          : workflows.resume(session, 'resume', { key, owner }));
        isStarted = true;
        return workflow;
      });
    } finally {
      if (inputId && !isStarted) await store.delete(inputId);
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
    const linked = deadline(Number.POSITIVE_INFINITY, signal);
    const emit = async (event: AgentEvent): Promise<void> => {
      try {
        await onEvent(event);
      } catch (cause) {
        linked.abort(new AgentError('unexpected', `An event listener threw: ${messageOf(cause)}`, { cause }));
      }
    };
    return listen(events, { session, input }, emit, () => work(linked.signal)).finally(linked.clear);
  }

  /** The result, after deleting any input that a terminated workflow has left in the store. */
  async function outcomeOf(workflow: WorkflowHandle, session: string, inputId?: string): Promise<RunResult> {
    const tidy = async (): Promise<void> => {
      const left = inputId ?? (await workflows.abandonedInput(session));
      if (left) await store.delete(left);
    };
    const result = await resultOf(workflow, agent, session).catch(async (error) => {
      // A failure in tidying up must not hide how the run ended.
      if (wasTerminated(error)) await tidy().catch(() => {});
      throw error;
    });
    return result ?? outcomeOf(await workflows.resume(session, 'answer'), session);
  }

  /** After cancelling, this waits for the log to be settled, but not for ever: there may be no worker to do it. */
  function follow(
    workflow: WorkflowHandle,
    session: string,
    inputId?: string,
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
      outcomeOf(workflow, session, inputId).then(resolve, reject);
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
    withStoredInput(input, options, (inputId, begin) =>
      observe(options, inputId, async (signal) => follow(await begin(signal), options.session, inputId, signal)),
    );

  return {
    store,
    session: agent.session,
    run,
    stream: (input, options) => streamRun((own) => run(input, { ...options, ...own }), options ?? {}),
    async start(input, options) {
      await withStoredInput(input, options, (_, begin) => begin(options.signal));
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
    async cancel(session) {
      if ((await agent.session(session)).status !== 'new') await agent.cancel(session);
      await workflows.cancel(workflows.latest(session), session);
    },
  } as TemporalAgent<Output>;
}
