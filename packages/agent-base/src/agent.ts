import { AgentError } from './error.js';
import type { AgentEvent } from './events.js';
import type { Json } from './json.js';
import { checkOptions } from './kit/checks.js';
import type { ApprovalAnswer } from './log/approval.js';
import type { EntryBody } from './log/entry.js';
import type { Log } from './log/log.js';
import { openLog, readSession } from './log/open.js';
import type { RunResult } from './log/result.js';
import type { Session } from './log/session.js';
import type { SessionStore } from './log/store.js';
import { isTemporary } from './log/temporary.js';
import { recordAnswer } from './loop/answer.js';
import { typedResult } from './loop/begin.js';
import { cancelRun } from './loop/cancel.js';
import {
  checkRunOptions,
  configure,
  OPEN_OPTIONS,
  type OpenOptions,
  RUN_OPTIONS,
  type RunOptions,
} from './loop/config.js';
import { drive } from './loop/drive.js';
import { type EnqueueOptions, enqueueRun, recordEvent } from './loop/enqueue.js';
import { openHandle, type RunHandle } from './loop/handle.js';
import { type Input, toContent } from './loop/input.js';
import { checkParent, createRun, findContext } from './loop/open.js';
import { availableToolset, findModel } from './loop/sources.js';
import { streamRun } from './loop/stream.js';
import type { AgentOptions, Middleware, Tool } from './middleware/contract.js';
import type { Infer, Schema } from './tools/schema.js';

/** `context` is required when tools or middleware need one and the agent cannot find it itself. */
type RunArguments<Context> = undefined extends Context
  ? [input?: Input, options?: RunOptions<Context>]
  : [input: Input | undefined, options: RunOptions<Context> & { readonly context: Context }];

/** A model with tools and middleware. It holds no conversation itself, so one agent serves any number at once. */
export interface Agent<Context = unknown, Output = unknown> {
  /** Runs until there is an answer or a pause; every other end rejects with an `AgentError`. No input resumes. */
  run(...args: RunArguments<Context>): Promise<RunResult<Output>>;
  /** The events of `run`. It throws what `run` would reject with, and leaving it early cancels the run. */
  stream(...args: RunArguments<Context>): AsyncIterableIterator<AgentEvent>;
  /**
   * Records the answer to an approval or question. It runs nothing: `run` resumes.
   * `context` helps to find the tool whose schema checks edited arguments. A child's session needs its `parent`.
   */
  answer(
    session: string,
    id: string,
    answer: ApprovalAnswer | Json | object,
    options?: Pick<RunOptions<Context>, 'context' | 'parent'>,
  ): Promise<void>;
  /** Queues input that the model sees at its next step. */
  steer(session: string, input: Input): Promise<void>;
  /** Queues input that the model sees when the run would otherwise end. */
  followUp(session: string, input: Input): Promise<void>;
  /**
   * Records a run for a worker, such as `createRunner`'s, to begin once the session is idle, and gives its key.
   * With no input, it asks for a run that failed or was cancelled to be tried again.
   */
  enqueue(session: string, input: Input | undefined, options?: EnqueueOptions): Promise<string | undefined>;
  /** Records a named event, which answers one question that waits for it, now or later. A repeated `key` is ignored. */
  send(session: string, name: string, data?: Json | object, options?: Pick<RunOptions, 'key'>): Promise<void>;
  /**
   * Cancels a session's run, in whatever process it is, denies what it waits for, and drops the runs queued behind it.
   * With a `key`, only that run is cancelled. Gives whether there was anything to cancel.
   */
  cancel(session: string, options?: Pick<RunOptions, 'key'>): Promise<boolean>;
  /** Reads a session as it stands, with its pending approvals. */
  session(id: string): Promise<Session>;
  /** Reads what `run` gave or threw for the run with this key, or for the newest. Gives nothing while that is running. */
  result(session: string, key?: string): Promise<RunResult<Output> | undefined>;
  /** Takes a session's lease and gives the parts of the loop, for a driver such as a workflow engine. */
  open(options?: OpenOptions<Context>): Promise<RunHandle<Output>>;
  /** Resolves when the work that runs have left behind, such as a paused run's children, has ended or paused. */
  idle(): Promise<void>;
  readonly name: string | undefined;
  readonly store: SessionStore;
  /** What it was created with. `createAgent({ ...agent.options, model })` makes a variant. */
  readonly options: AgentOptions;
}

type Options<Context, S> = AgentOptions<Context> & { readonly output?: S };
type Needs<Part> = Part extends Tool<never, infer C> | Middleware<infer C> ? (context: C) => void : never;
/** What the contexts of all these tools and middleware add up to. */
type ContextOf<Part> = [Needs<Part>] extends [(context: infer C) => void] ? C : never;

/** Creates an agent. */
export function createAgent<Context = unknown, const S extends Schema = Schema>(
  options: Options<Context, S> & Required<Pick<AgentOptions<Context>, 'context'>>,
): Agent<Context | undefined, Infer<S>>;
export function createAgent<Context = unknown, const S extends Schema = Schema>(
  options: Options<Context, S>,
): Agent<Context, Infer<S>>;
export function createAgent<
  T extends Tool<never, never> = never,
  M extends Middleware<never> = never,
  const S extends Schema = Schema,
>(
  options: Omit<Options<ContextOf<T | M>, S>, 'tools' | 'use'> & { tools?: readonly T[]; use?: readonly M[] },
): Agent<ContextOf<T | M>, Infer<S>>;
export function createAgent(options: object): Agent {
  const config = configure(options as AgentOptions);
  const { store, name, background } = config;
  /** The logs of runs with no session, which are in no store. Their events tell their ids. */
  const unstored = new Map<string, Log>();

  async function open(openOptions: OpenOptions): Promise<RunHandle> {
    const live = createRun(config, openOptions);
    if (openOptions.session !== undefined) return openHandle(live);
    const handle = await openHandle(live, () => unstored.delete(live.log.id));
    unstored.set(live.log.id, live.log);
    return handle;
  }

  async function run(input?: Input, runOptions: RunOptions = {}): Promise<RunResult> {
    checkRunOptions('run()', runOptions, RUN_OPTIONS);
    const handle = await open(runOptions);
    try {
      await handle.begin(input);
      return await drive(handle);
    } finally {
      await handle.close();
    }
  }

  async function logOf(session: string, mayBeNew = false): Promise<Log> {
    const log = unstored.get(session) ?? (await openLog(store, session));
    if (log.length > 0 || mayBeNew) return log;
    throw new AgentError('unknown_session', `There is no session "${session}" in this agent's store.`);
  }

  async function rootLogOf(session: string, mayBeNew = false): Promise<Log> {
    const log = await logOf(session, mayBeNew);
    checkParent(log, undefined);
    return log;
  }

  async function queue(session: string, when: 'step' | 'end', input: Input): Promise<void> {
    const content = toContent(input);
    const log = await rootLogOf(session, !isTemporary(session));
    const entries = (): EntryBody[] => {
      const isGone = log.store ? log.status === 'completed' : log.status !== 'new' && !log.progress.isUnderWay;
      if (!log.temporary || !isGone) return [{ type: 'queued', when, content }];
      throw new AgentError('unknown_session', 'That run has ended, and had no session to keep the input in.');
    };
    await log.commit(entries, { durable: true });
  }

  /** The agent's tool of that name, unless its tools cannot be listed outside a run. */
  async function findTool(log: Log, toolName: string, context: unknown): Promise<Tool | undefined> {
    const reader = createRun(config, { context }, log);
    try {
      await log.load({ reducers: config.reducers });
      await findContext(reader);
      await findModel(reader, reader.scope);
      return (await availableToolset(reader)).byName.get(toolName);
    } catch {
      // A function in `tools` may need a context that only the run is given. A plain list does not.
      const lists = config.sources.flatMap(({ tools }) => (Array.isArray(tools) ? (tools as Tool[]) : []));
      return lists.find((tool) => tool.name === toolName);
    }
  }

  return {
    name,
    store,
    options: config.options,
    run,
    stream: (input, runOptions) => streamRun((own) => run(input, { ...runOptions, ...own }), runOptions ?? {}),
    async answer(session, id, answer, options = {}) {
      checkOptions('answer()', options, ['context', 'parent']);
      const { context, parent } = options;
      const log = await logOf(session);
      checkParent(log, parent);
      await recordAnswer(log, id, answer, (toolName) => findTool(log, toolName, context));
    },
    steer: (session, input) => queue(session, 'step', input),
    followUp: (session, input) => queue(session, 'end', input),
    async enqueue(session, input, options = {}) {
      checkOptions('enqueue()', options, ['key', 'owner', 'agent', 'hold']);
      const { hold = config.hooks.wrapInput.length > 0, ...named } = options;
      checkRunOptions('enqueue()', { ...named, session }, OPEN_OPTIONS);
      const log = await rootLogOf(session, input !== undefined);
      if (log.temporary) throw new AgentError('invalid_input', 'No worker takes a temporary session. Give it a name.');
      return enqueueRun(log, input, { ...options, agent: options.agent ?? name, hold });
    },
    async send(session, event, data, options) {
      checkOptions('send()', options, ['key']);
      await recordEvent(await rootLogOf(session), event, data, options?.key);
    },
    async cancel(session, options) {
      checkOptions('cancel()', options, ['key']);
      const wasAnything = await cancelRun(await rootLogOf(session, true), options?.key);
      if (!wasAnything) await logOf(session);
      return wasAnything;
    },
    session: async (id) => unstored.get(id) ?? readSession(store, id),
    async result(session, key) {
      const log = await logOf(session);
      await log.load({ run: key });
      const found = log.findRun(key);
      if (found) return found.end && typedResult(config, found.end);
      throw new AgentError('unknown_session', `Session "${session}" has no run${key ? ` with the key "${key}"` : ''}.`);
    },
    async open(openOptions = {}) {
      checkRunOptions('open()', openOptions, OPEN_OPTIONS);
      return open(openOptions);
    },
    async idle() {
      while (background.size > 0) await Promise.all(background);
    },
  };
}
