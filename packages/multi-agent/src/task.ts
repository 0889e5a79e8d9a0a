import {
  type Agent,
  AgentError,
  type Approval,
  type ApprovalAnswer,
  abortError,
  callsOf,
  drive,
  type Input,
  openSession,
  type Parent,
  type Question,
  type Reducer,
  type Scope,
  type Session,
  sleep,
  type Usage,
} from '@x/agent-base';
import { answerTo, type Pause } from './relay.js';

/** A task's final result. `denied` names the tools that were called and refused. */
export type TaskResult =
  | { readonly status: 'ok'; readonly text: string; readonly denied: readonly string[]; readonly usage: Usage }
  | { readonly status: 'failed'; readonly error: { readonly code: string; readonly message: string } };

/** An `interrupted` task can be resumed, and a `busy` one runs elsewhere. `isStored` marks an earlier result. */
export type TaskOutcome = (TaskResult | Pause | { readonly status: 'interrupted' } | { readonly status: 'busy' }) & {
  readonly isStored?: true;
};

/** One input to a child. Its run has the key `task:<id>`, and ids rise within a session. */
interface TaskRun {
  readonly session: string;
  readonly id: number;
  readonly input: Input;
  readonly parent: Parent;
  readonly signal: AbortSignal;
  /** The parent's context, and its log, which holds its answers to the child's questions. */
  readonly scope: Pick<Scope, 'context' | 'session'>;
}

/** How often a task that another driver has is checked for its result. */
const POLL_MS = 100;
const PREFIX = 'task:';
const INTERRUPTION = Symbol('interruption');

/** The result of a task that failed. */
export function failure({ code, message }: { code: string; message: string }): TaskResult {
  return { status: 'failed', error: { code, message } };
}

/** Ends a child's run as cancelled, which is the one failure after which its task is resumed. */
export function interruption(signal: AbortSignal): AgentError {
  if (signal.aborted) return abortError(signal);
  return new AgentError('cancelled', "The parent's run has stopped, or no longer wants this task.", {
    cause: INTERRUPTION,
  });
}

/** What a child's log says of a task. Gives nothing if the task has yet to be begun or resumed. */
export async function storedOutcome(session: Session, id: number): Promise<TaskResult | Pause | undefined> {
  await session.load({ run: PREFIX + id, reducers: [TASKS] });
  const run = session.findRun(PREFIX + id);
  const { result, error } = run?.end ?? {};
  if (run && result?.status === 'completed') {
    const denied = [...(session.reduce(TASKS).denied[run.position] ?? [])];
    return { status: 'ok', text: result.text, denied, usage: result.usage };
  }
  if (result?.status === 'paused')
    return { status: 'paused', approvals: result.approvals, questions: result.questions };
  if (Number(session.findRun()?.key?.slice(PREFIX.length)) > id)
    return failure(error ?? { code: 'cancelled', message: 'A later task took the place of this one.' });
  return error && error.code !== 'cancelled' && !session.reduce(TASKS).wasInterrupted ? failure(error) : undefined;
}

/** Runs a task until it ends or pauses. It is safe to repeat from any process, and rejects only if the store fails. */
export async function runTask(agent: Agent, task: TaskRun): Promise<TaskOutcome> {
  try {
    return await driveTask(agent, task, PREFIX + task.id);
  } catch (error) {
    if (!(error instanceof AgentError)) throw error;
    const isAborted = task.signal.aborted && abortError(task.signal).code !== 'task_timeout';
    const wasStopped = error.code === 'cancelled' && (error.cause === INTERRUPTION || task.parent.stopped?.());
    if (isAborted || wasStopped) return { status: 'interrupted' };
    if (error.code === 'store') throw error;
    return error.code === 'session_busy' || error.code === 'lease_lost' ? pollTask(agent, task) : failure(error);
  }
}

async function driveTask(agent: Agent, task: TaskRun, key: string | undefined): Promise<TaskOutcome> {
  const { session, id, parent, signal, scope } = task;
  const handle = await agent.open({ session, key, parent, signal, context: scope.context, wait: false });
  try {
    const log = handle.scope.session;
    const stored = await storedOutcome(log, id);
    if (stored && stored.status !== 'paused') return { ...stored, isStored: true };
    const run = log.findRun(PREFIX + id);
    if (key === undefined || !run?.end?.error) {
      for (const question of run ? [...log.approvals, ...log.questions] : []) await passAnswer(agent, task, question);
      await handle.begin(run ? undefined : task.input);
      await drive(handle);
      return (await storedOutcome(log, id)) ?? { status: 'interrupted' };
    }
  } finally {
    await handle.close();
  }
  // A repeated key only gives its run's error again, so an interrupted task is opened again without one.
  return driveTask(agent, task, undefined);
}

async function passAnswer(agent: Agent, task: TaskRun, question: Approval | Question): Promise<void> {
  const { session, parent, scope } = task;
  const answer = answerTo(scope.session, question);
  if (answer === undefined) return;
  await agent.answer(session, question.id, answer, { parent, context: scope.context }).catch((error: AgentError) => {
    // The question has expired meanwhile.
    if (error.code === 'unknown_question') return;
    if (error.code !== 'invalid_input') throw error;
    // Edited arguments that this child's own tool refuses. Nobody has allowed the original ones.
    const denial = { decision: 'deny', by: (answer as ApprovalAnswer).by, reason: error.message };
    return agent.answer(session, question.id, denial, { parent });
  });
}

/** The other driver may go straight on to the next task, so the result is read without waiting for the lease. */
async function pollTask(agent: Agent, { session, id, signal }: TaskRun): Promise<TaskOutcome> {
  const stored = await storedOutcome(await openSession(agent.store, session), id);
  if (stored && stored.status !== 'paused') return { ...stored, isStored: true };
  await sleep(POLL_MS, signal).catch(() => {});
  return { status: 'busy' };
}

interface Tasks {
  /** The positions of the newest `start`, and of the one that began the newest task. */
  start: number;
  task: number;
  offered: readonly string[];
  /** The tool of each call in the newest reply, by `#<call id>`. */
  tools: Record<string, string>;
  /** By a task's position: the tools that policy or a person refused, or that were called without being offered. */
  denied: Record<number, string[]>;
  /** In format 1 a failure of any code was only an interruption, unless a result note followed it. */
  wasInterrupted: boolean;
}

const TASKS: Reducer<Tasks> = {
  name: 'multi-agent.tasks',
  initial: () => ({ start: 0, task: 0, offered: [], tools: {}, denied: {}, wasInterrupted: false }),
  apply(state, entry, position) {
    if (entry.type === 'start') state.start = position;
    else if (entry.type === 'input' && entry.source === 'user') state.task = state.start;
    else if (entry.type === 'setup') state.offered = entry.tools;
    else if (entry.type === 'stop') state.wasInterrupted = entry.v === 1;
    else if (entry.type === 'note' && entry.key.startsWith('multi-agent.result:')) state.wasInterrupted = false;
    else if (entry.type === 'reply')
      state.tools = Object.fromEntries(callsOf(entry.content).map(({ id, name }) => [`#${id}`, name]));
    else if (entry.type === 'tool-result' && (entry.status === 'denied' || entry.status === 'invalid')) {
      const name = state.tools[`#${entry.callId}`];
      if (name === undefined || (entry.status === 'invalid' && state.offered.includes(name))) return;
      state.denied[state.task] = [...new Set(state.denied[state.task]).add(name)];
    }
  },
};
