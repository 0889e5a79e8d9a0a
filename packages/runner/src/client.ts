import {
  type Agent,
  AgentError,
  type AgentEvent,
  abortError,
  type Input,
  messageOf,
  onAbort,
  openSession,
  type RunResult,
  streamRun,
} from '@x/agent-base';
import { checkOptions, checkSessionId } from '@x/agent-base/kit';
import { type EventChannel, eventChannel } from '@x/sessions';
import { followRun, type Start, type WaitHooks } from './follow.js';
import { Feeds } from './live/feeds.js';
import { Publisher } from './live/publisher.js';
import { Subscription } from './live/subscription.js';
import type { JoinOptions, Runner, RunnerRunOptions, StartOptions } from './runner.js';

/** How a client reaches the workers of one implementation of `Runner`. */
export interface ClientOptions extends WaitHooks {
  /** Recorded on each run, in place of the agent's own name. */
  readonly name?: string | undefined;
  /** Default: the store's own channel. */
  readonly events?: EventChannel | undefined;
  /** Called, and awaited, after each write that can change when a session is due. */
  wake(session: string): Promise<void>;
  /** Keeps a caller's context for the work that `writing` records. Without this function, a context is refused. */
  keepContext?(session: string, key: string | undefined, context: unknown, writing: Promise<unknown>): void;
}

/** The part of a `Runner` that only writes and reads the log, and so is the same for every implementation. */
export interface RunnerClient<Output = unknown> {
  readonly methods: Omit<Runner<Output>, 'schedule' | 'unschedule' | 'work' | 'stop'>;
  /** For a worker: passes one run's live events to subscribers. */
  publisher(session: string): Publisher;
  /** Ends the subscriptions that are open, and rejects the waits for a run with `released`. */
  close(): void;
}

const START = ['session', 'key', 'owner', 'signal', 'context'];
/** How long a caller that has aborted waits for a worker to record the cancellation. */
const CANCEL_PATIENCE_MS = 10_000;

/** The client's half of a `Runner`, for those who implement one. */
export function runnerClient<Output>(agent: Agent<never, Output>, driver: ClientOptions): RunnerClient<Output> {
  if (typeof agent?.enqueue !== 'function')
    throw new AgentError('config', 'A runner needs an agent from createAgent().');
  const { store } = agent;
  const feeds = new Feeds(store, driver.events ?? eventChannel(store));
  let stopping = new AbortController();
  /** The calls of `run` and `start` that have not returned. Their sessions may not be in the store yet. */
  const starting = new Set<{ readonly session: string | undefined }>();

  /** Runs a write, and then tells the workers. The context is there before any of them can begin. */
  async function write(session: string, change: () => Promise<unknown>, { key, context }: Partial<StartOptions> = {}) {
    checkSessionId(session);
    if (context !== undefined && !driver.keepContext) {
      throw new AgentError('config', 'A context is not sent to workers. Give createAgent a `context` function.');
    }
    const writing = change();
    if (context !== undefined) driver.keepContext?.(session, key, context, writing);
    await writing;
    await driver.wake(session);
  }

  async function whileStarting<T>(options: StartOptions, work: () => Promise<T>): Promise<T> {
    const call = { session: options?.session };
    starting.add(call);
    return work().finally(() => starting.delete(call));
  }

  /** Input for an unknown id would make a session with no owner, which `deleteOwner` could not find. */
  function queue(session: string, change: () => Promise<void>): Promise<void> {
    return write(session, async () => {
      const isStarting = [...starting].some((call) => call.session === session);
      if (isStarting || (await openSession(agent.store, session)).length > 0) return change();
      throw new AgentError('unknown_session', `There is no session "${session}". Begin it with start() or run().`);
    });
  }

  /** Checks a run's options. Its key is made here, so that the run can be found, and cancelled, before it begins. */
  function keyOf(what: string, input: Input | undefined, options: StartOptions, known: readonly string[]) {
    checkOptions(what, options, known);
    if (options?.session === undefined) throw new AgentError('invalid_input', `${what} needs a \`session\`.`);
    if (options.signal?.aborted) throw abortError(options.signal);
    return options.key ?? (input === undefined ? undefined : crypto.randomUUID());
  }

  async function enqueue(input: Input | undefined, options: StartOptions, key: string | undefined): Promise<void> {
    const { session, owner, context } = options;
    let isQueued = false;
    const change = async () => {
      await agent.enqueue(session, input, { key, owner, agent: driver.name });
      isQueued = true;
    };
    await write(session, change, { key, context }).catch(async (thrown) => {
      // A caller with no key of its own cannot join this run, so its retry would make a second.
      if (isQueued && key !== options.key) await agent.cancel(session, { key }).catch(() => {});
      throw thrown;
    });
  }

  const follow = (session: string, options: JoinOptions, start?: Start) =>
    followRun({ agent, feeds, driver, stopped: stopping.signal }, session, options, start);

  async function run(input: Input | undefined, options: RunnerRunOptions): Promise<RunResult<Output>> {
    const key = keyOf('run()', input, options, [...START, 'onEvent']);
    const { session } = options;
    const giveUp = new AbortController();
    let reason = undefined as AgentError | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let unsubscribe = (): void => {};
    const cancel = (error: AgentError): void => {
      if (reason) return;
      reason = error;
      timer = setTimeout(() => giveUp.abort(error), CANCEL_PATIENCE_MS);
      methods.cancel(session, { key }).catch((thrown) => giveUp.abort(thrown));
    };
    // As in process, a listener that throws ends the run, and one that is slow does not hold it up.
    const notify = async (event: AgentEvent) => options.onEvent?.(event);
    const failed = (cause: unknown) =>
      cancel(new AgentError('unexpected', `An event listener threw: ${messageOf(cause)}`, { cause }));
    const onEvent = options.onEvent && ((event: AgentEvent) => void notify(event).catch(failed));
    try {
      return await follow(
        session,
        { key, onEvent, signal: giveUp.signal },
        {
          sends: input === undefined ? 'nothing' : 'input',
          async enqueue() {
            await enqueue(input, options, key);
            unsubscribe = onAbort(options.signal, () => cancel(abortError(options.signal as AbortSignal)));
          },
        },
      );
    } catch (thrown) {
      throw reason && reason.code !== 'cancelled' ? reason : thrown;
    } finally {
      reason ??= new AgentError('cancelled', 'The run has ended.');
      unsubscribe();
      clearTimeout(timer);
    }
  }

  const methods: RunnerClient<Output>['methods'] = {
    store,
    session: agent.session,
    run: (input, options) => whileStarting(options, () => run(input, options)),
    stream: (input, options) => streamRun((own) => methods.run(input, { ...options, ...own }), options ?? {}),
    start: (input, options) =>
      whileStarting(options, async () => enqueue(input, options, keyOf('start()', input, options, START))),
    async join(session, options = {}) {
      checkOptions('join()', options, ['key', 'signal', 'onEvent']);
      return follow(session, options);
    },
    answer: (session, id, answer, { context } = {}) =>
      write(session, () => agent.answer(session, id, answer, { context: context as never }), { context }),
    steer: (session, input) => queue(session, () => agent.steer(session, input)),
    followUp: (session, input) => queue(session, () => agent.followUp(session, input)),
    send: (session, name, data, options) => write(session, () => agent.send(session, name, data, options)),
    cancel: (session, options) =>
      write(session, () => agent.cancel(session, options)).catch((thrown) => {
        if (thrown.code !== 'unknown_session') throw thrown;
      }),
    subscribe(session, options = {}) {
      checkOptions('subscribe()', options, ['after', 'signal', 'entries']);
      return new Subscription(agent, feeds, session, options, stopping.signal);
    },
  };

  return {
    methods,
    publisher: (session) => new Publisher(feeds, session),
    close() {
      stopping.abort();
      stopping = new AbortController();
    },
  };
}
