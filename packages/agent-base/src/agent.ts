import { AgentError } from './error.js';
import type { AgentEvent, RunResult } from './events.js';
import type { Json } from './json.js';
import type { EntryBody } from './log/entry.js';
import { type Log, readSession } from './log/log.js';
import { openLog } from './log/open.js';
import type { Session } from './log/session.js';
import type { SessionStore } from './log/store.js';
import { isTemporary } from './log/temporary.js';
import { recordAnswer } from './loop/answer.js';
import { type AgentOptions, configure, type RunOptions } from './loop/config.js';
import { drive } from './loop/drive.js';
import { openHandle, type RunHandle } from './loop/handle.js';
import { type Input, toContent } from './loop/input.js';
import { Run } from './loop/run.js';
import { streamRun } from './loop/stream.js';

/** `context` is required when tools or middleware need one and the agent cannot find it itself. */
type RunArguments<Context> = undefined extends Context
  ? [input?: Input, options?: RunOptions<Context>]
  : [input: Input | undefined, options: RunOptions<Context> & { readonly context: Context }];

/** A model with tools and middleware. It holds no conversation itself, so one agent serves any number at once. */
export interface Agent<Context = unknown> {
  /** Runs until there is an answer or a pause; every other end rejects with an `AgentError`. No input resumes. */
  run(...args: RunArguments<Context>): Promise<RunResult>;
  /** The events of `run`. It throws what `run` would reject with, and leaving it early cancels the run. */
  stream(...args: RunArguments<Context>): AsyncIterableIterator<AgentEvent>;
  /** Records the answer to an approval or question. It runs nothing: `run` resumes. */
  answer(session: string, id: string, answer: Json): Promise<void>;
  /** Queues input that the model sees at its next step. */
  steer(session: string, input: Input): Promise<void>;
  /** Queues input that the model sees when the run would otherwise end. */
  followUp(session: string, input: Input): Promise<void>;
  /** Reads a session as it stands, with its pending approvals. */
  session(id: string): Promise<Session>;
  /** Takes a session's lease and gives the parts of the loop, for a driver such as a workflow engine. */
  open(options: RunOptions<Context> & { readonly session: string }): Promise<RunHandle>;
  readonly store: SessionStore;
}

/** Creates an agent. */
export function createAgent<Context = unknown>(
  options: AgentOptions<Context> & Required<Pick<AgentOptions<Context>, 'context'>>,
): Agent<Context | undefined>;
export function createAgent<Context = unknown>(options: AgentOptions<Context>): Agent<Context>;
export function createAgent(options: AgentOptions): Agent {
  const config = configure(options);
  const { store } = config;
  /** The logs of runs with no session, which are in no store. Their events tell their ids. */
  const unstored = new Map<string, Log>();

  async function run(input?: Input, runOptions: RunOptions = {}): Promise<RunResult> {
    const live = new Run(config, runOptions);
    const handle = await openHandle(live);
    if (!live.log.store) unstored.set(live.log.id, live.log);
    try {
      await handle.begin(input);
      return await drive(handle);
    } finally {
      unstored.delete(live.log.id);
      await handle.close();
    }
  }

  async function logOf(session: string, mayBeNew: boolean): Promise<Log> {
    const log = unstored.get(session) ?? (await openLog(store, session));
    if (log.entries.length > 0 || mayBeNew) return log;
    throw new AgentError('unknown_session', `There is no session "${session}" in this agent's store.`);
  }

  async function queue(session: string, when: 'step' | 'end', input: Input): Promise<void> {
    const content = toContent(input);
    const log = await logOf(session, !isTemporary(session));
    const entries = (): EntryBody[] => {
      const isGone =
        log.temporary && (log.store ? log.status === 'completed' : !['new', 'running', 'paused'].includes(log.status));
      if (isGone)
        throw new AgentError('unknown_session', 'That run has ended, and had no session to keep the input in.');
      return [{ type: 'queued', when, content }];
    };
    await log.commit(entries, { durable: true });
  }

  return {
    store,
    run,
    stream: (input, runOptions = {}) => streamRun((own) => run(input, { ...runOptions, ...own }), runOptions),
    answer: async (session, id, answer) => recordAnswer(await logOf(session, false), id, answer),
    steer: (session, input) => queue(session, 'step', input),
    followUp: (session, input) => queue(session, 'end', input),
    session: async (id) => unstored.get(id) ?? readSession(store, id),
    open: (runOptions) => openHandle(new Run(config, runOptions)),
  };
}
