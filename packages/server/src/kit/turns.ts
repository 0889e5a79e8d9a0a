import {
  type EntryOf,
  type Needs,
  openSession,
  type Part,
  type Question,
  type Reducer,
  type Session,
  type SessionStore,
} from '@x/agent-base';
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
  /** Where to load from: its input, or an earlier reply whose calls may still run in this turn. */
  readonly from: number;
}

interface Outline {
  /** The time of the log's first entry. */
  createdAt?: number;
  /** Each turn's `position` and `from`, and the time of its input, which format 1 leaves out. */
  turns: [position: number, from: number, at?: number][];
  /** The position of the newest reply, until its run has completed. */
  openReply?: number;
  /** The position of each question, by id. */
  questions: Record<string, number>;
}

const OUTLINE: Reducer<Outline> = {
  name: 'server.outline',
  initial: () => ({ turns: [], questions: {} }),
  apply(outline, entry, position) {
    const { turns, openReply: from = position } = outline;
    outline.createdAt ??= entry.at;
    if (entry.type === 'question') outline.questions[entry.question.id] = position;
    else if (entry.type === 'reply') outline.openReply = position;
    else if (entry.type === 'stop' && entry.outcome === 'completed') outline.openReply = undefined;
    else if (entry.type === 'input' && entry.source === 'user' && (entry.queued === undefined || turns.length === 0))
      turns.push(entry.v === 1 ? [position, from] : [position, from, entry.at]);
  },
};

/** Opens a session for the functions here. They find any turn without reading the old entries of a long one. */
export function openOutlined(store: SessionStore, id: string, needs?: Needs): Promise<Session> {
  return openSession(store, id, { ...needs, reducers: [OUTLINE] });
}

/** Tells a session from one that was deleted and had its id. */
export function createdAt(session: Session): number | undefined {
  return session.reduce(OUTLINE).createdAt;
}

/** A session's turn, counted as `Array.at` does. */
export function turnOf(session: Session, index: number): Turn | undefined {
  const { turns } = session.reduce(OUTLINE);
  const turn = turns.at(index);
  if (!turn) return undefined;
  const [position, from, at] = turn;
  // Clients may have stored the ids of format 1, which were the bare position.
  const suffix = at === undefined ? position : `${position}-${digest(session.id, String(at))}`;
  const inputId = session.keyAt(position - 1) ?? `input-${suffix}`;
  return { index: index < 0 ? turns.length + index : index, position, from, inputId, replyId: `reply-${suffix}` };
}

/** The user's message of a turn that is loaded. */
export function inputOf(session: Session, { position }: Turn): readonly Part[] {
  return (session.slice(position, position + 1)[0] as EntryOf<'input'>).content;
}

/** Every turn of a session, oldest first. */
export function turnsOf(session: Session): Turn[] {
  return session.reduce(OUTLINE).turns.map((_, index) => turnOf(session, index) as Turn);
}

/** The position at which the next turn begins, if there is one. */
export function nextTurn(session: Session, { index }: Turn): number | undefined {
  return session.reduce(OUTLINE).turns[index + 1]?.[0];
}

/** The turn that holds a position. */
export function turnAt(session: Session, position: number): Turn | undefined {
  const index = session.reduce(OUTLINE).turns.findLastIndex(([input]) => input <= position);
  return index === -1 ? undefined : turnOf(session, index);
}

/** The turn of a user's message. */
export function findTurn(session: Session, messageId: string): Turn | undefined {
  const run = session.findRun(messageId);
  const turn = turnAt(session, run ? run.position + 1 : Number(/^input-(\d+)/.exec(messageId)?.[1]));
  return turn?.inputId === messageId ? turn : undefined;
}

/** A question that the session has asked, whether or not it still waits. */
export async function findQuestion(session: Session, id: string): Promise<Question | undefined> {
  const { questions } = session.reduce(OUTLINE);
  if (!Object.hasOwn(questions, id)) return undefined;
  await session.load({ from: questions[id] });
  return loadedQuestion(session, id);
}

/** The approvals and other questions that wait. They are always loaded. */
export function waitingQuestions(session: Session): Question[] {
  return [...session.approvals, ...session.questions].map(({ id }) => loadedQuestion(session, id));
}

function loadedQuestion(session: Session, id: string): Question {
  const position = session.reduce(OUTLINE).questions[id] as number;
  return (session.slice(position, position + 1)[0] as EntryOf<'question'>).question;
}

/** The newest turn, or the id of a newer message whose run has yet to begin. */
export function newestOf(session: Session): Turn | string | undefined {
  return session.queuedRuns.findLast(({ content }) => content)?.key ?? turnOf(session, -1);
}
