import type { EntryOf, Part, Question, Reducer, Session, ToolStatus } from '@x/agent-base';
import { digest } from '@x/agent-base/kit';

/** A user's message, and all that follows it up to the next. */
export interface Turn {
  /** Its place among the session's turns. */
  readonly index: number;
  /** The position of its input. */
  readonly position: number;
  /** The id that the client gave the message, which is the key of its run. */
  readonly inputId: string;
  /** No reply of another session has this id. */
  readonly replyId: string;
  readonly content: readonly Part[];
}

/** What a client is told of a failed call. What a tool threw is for the model: it may name a host or a secret. */
export const FAILURES: Record<Exclude<ToolStatus, 'ok'>, string> = {
  denied: 'The call was denied.',
  error: 'The tool failed.',
  invalid: 'The call was invalid, and did not run.',
  interrupted: 'The call was interrupted.',
  unknown: 'The call was interrupted, and may or may not have had its effect.',
};

interface Outline {
  /** The position of each turn's input. */
  inputs: number[];
  /** The position of each question, by id. */
  questions: Record<string, number>;
}

const OUTLINE: Reducer<Outline> = {
  name: 'server.outline',
  initial: () => ({ inputs: [], questions: {} }),
  apply({ inputs, questions }, entry, position) {
    if (entry.type === 'question') questions[entry.question.id] = position;
    if (entry.type === 'input' && entry.source === 'user' && (entry.queued === undefined || inputs.length === 0))
      inputs.push(position);
  },
};

/** A session's turn, counted as `Array.at` does. */
export function turnOf(session: Session, index: number): Turn | undefined {
  const { inputs } = session.reduce(OUTLINE);
  const position = inputs.at(index);
  if (position === undefined) return undefined;
  const { v, at, content } = session.entries[position] as EntryOf<'input'>;
  // Clients may have stored the ids of format 1, which were the bare position.
  const suffix = v === 1 ? position : `${position}-${digest(session.id, String(at))}`;
  const inputId = session.keyAt(position - 1) ?? `input-${suffix}`;
  return { index: index < 0 ? inputs.length + index : index, position, inputId, replyId: `reply-${suffix}`, content };
}

/** Every turn of a session, oldest first. */
export function turnsOf(session: Session): Turn[] {
  return session.reduce(OUTLINE).inputs.map((_, index) => turnOf(session, index) as Turn);
}

/** The position at which the next turn begins, if there is one. */
export function nextTurn(session: Session, { index }: Turn): number | undefined {
  return session.reduce(OUTLINE).inputs[index + 1];
}

/** The turn that holds a position. */
export function turnAt(session: Session, position: number): Turn | undefined {
  const index = session.reduce(OUTLINE).inputs.findLastIndex((input) => input <= position);
  return index === -1 ? undefined : turnOf(session, index);
}

/** The turn of a user's message. */
export function findTurn(session: Session, messageId: string): Turn | undefined {
  const run = session.findRun(messageId);
  const turn = turnAt(session, run ? run.position + 1 : Number(/^input-(\d+)/.exec(messageId)?.[1]));
  return turn?.inputId === messageId ? turn : undefined;
}

/** A question that the session has asked, whether or not it still waits. */
export function findQuestion(session: Session, id: string): Question | undefined {
  const entry = session.entries[session.reduce(OUTLINE).questions[id] ?? -1];
  return entry?.type === 'question' ? entry.question : undefined;
}

/** The newest turn, or the id of a newer message whose run has yet to begin. */
export function newestOf(session: Session): Turn | string | undefined {
  return session.queuedRuns.findLast(({ content }) => content)?.key ?? turnOf(session, -1);
}
