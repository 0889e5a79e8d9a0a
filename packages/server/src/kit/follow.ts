import {
  AgentError,
  type Delta,
  type Entry,
  type EntryOf,
  type Json,
  openSession,
  type Question,
  type Session,
  type SessionStore,
  serialize,
} from '@x/agent-base';
import type { SessionEvent } from '@x/runner';
import type { EventStream } from './event-stream.js';
import { findQuestion, findTurn, nextTurn, type Turn } from './turns.js';

/** How a turn's stream ends. `code` is for a failure, and `questions` for a pause. */
export type Ending =
  | { readonly outcome: 'completed' | 'cancelled' }
  | { readonly outcome: 'failed'; readonly code: string }
  | { readonly outcome: 'paused'; readonly questions: readonly Question[] };

/** Writes one turn in a client's protocol. A `position` is the subscription's, after the event. */
export interface Renderer {
  /** The stream has the entries from the index `from` on. */
  begin(session: Session, turn: Turn, from: number): void;
  /** The text of a reply or a stopped reply has come as deltas before its entry. */
  entry(entry: Entry, index: number): void;
  delta(delta: Delta, position: string): void;
  /** Takes back the deltas since the last reply. */
  discard(): void;
  progress(toolCallId: string, progress: Json): void;
  end(ending: Ending): void;
  /** The server-sent events since the last time. */
  take(): string;
}

/** A stream's subject: a turn, or the key of a run that will begin one. */
export interface Following {
  readonly store: SessionStore;
  readonly session: Session;
  readonly target: Turn | string;
  /** The session's events, with entries, from the index `from` on. */
  readonly events: AsyncIterable<SessionEvent>;
  readonly from: number;
  readonly renderer: Renderer;
}

/** Writes a turn until its run has ended or paused, or the next turn begins, and gives the ending. */
export async function follow(following: Following, stream: EventStream): Promise<Ending> {
  const { store, target, events, from, renderer } = following;
  let { session } = following;
  let turn = typeof target === 'string' ? undefined : target;
  let limit = turn && limitOf(session, turn);
  if (turn) renderer.begin(session, turn, from);
  if (limit && limit.position <= from) return limit.ending;
  await stream.write(renderer.take());

  for await (const event of events) {
    const { entry, index = 0 } = event;
    // A child's words are not the answer. Its approvals come through the log.
    if (event.session !== session.id) continue;
    if (entry && !limit && ['input', 'stop', 'dropped'].includes(entry.type)) {
      if (session.length <= index) session = await reopen(store, session);
      if (typeof target === 'string' && !turn) {
        const found = findTurn(session, target);
        // The run was dropped before it began, or its key is that of a run with no message.
        const end = found ? undefined : session.findRun(target)?.end;
        if (end) return endingOf(end.outcome, end.error?.code);
        if (found && found.position <= index) turn = found;
        if (turn) renderer.begin(session, turn, turn.position + 1);
      }
      limit = turn && limitOf(session, turn);
    }
    if (!turn) continue;
    if (!entry) render(renderer, event);
    else if (index > turn.position && index < (limit?.position ?? Infinity)) renderer.entry(entry, index);
    if (entry && limit && limit.position <= index + 1) return limit.ending;
    const full = stream.write(renderer.take());
    if (full) await full;
  }
  // The runner was stopped, and the run goes on in another process.
  return { outcome: 'failed', code: 'released' };
}

function render(renderer: Renderer, event: SessionEvent): void {
  if (event.type === 'text-delta' || event.type === 'reasoning-delta') renderer.delta(event, event.position);
  else if (event.type === 'attempt-discarded') renderer.discard();
  // What a tool reports may hold a BigInt or a cycle.
  else if (event.type === 'tool-progress') renderer.progress(event.id, JSON.parse(serialize([event.progress]))[0]);
}

/** The session as it is now. Under the same id, one that was deleted and begun again may be another user's. */
async function reopen(store: SessionStore, known: Session): Promise<Session> {
  const now = await openSession(store, known.id);
  if (known.length === 0 || now.entries[0]?.at === known.entries[0]?.at) return now;
  throw new AgentError('unknown_session', `Session "${known.id}" was deleted.`);
}

/** Where a turn's stream ends, and how. Nothing while its run goes on, or a worker is about to carry it on. */
function limitOf(session: Session, turn: Turn): { position: number; ending: Ending } | undefined {
  const next = nextTurn(session, turn);
  if (next === undefined && goesOn(session)) return undefined;
  const position = next ?? session.length;
  if (next === undefined && session.status === 'paused') {
    const questions = [...session.approvals, ...session.questions].flatMap(({ id }) => findQuestion(session, id) ?? []);
    return { position, ending: { outcome: 'paused', questions } };
  }
  let stop: EntryOf<'stop'> | undefined;
  for (let at = position - 1; !stop && at > turn.position; at--) {
    const entry = session.entries[at];
    if (entry?.type === 'stop') stop = entry;
  }
  return { position, ending: endingOf(stop?.outcome, stop?.code) };
}

function goesOn({ status, resumes, queuedRuns }: Session): boolean {
  if (status === 'paused') return resumes;
  return status === 'running' || queuedRuns.some(({ content, wait }) => !content && !wait);
}

/** A run that gave way to a new message before it ended counts as cancelled. */
function endingOf(outcome: Session['status'] | undefined, code = 'unexpected'): Ending {
  if (outcome === 'failed' || outcome === 'out-of-steps') return { outcome: 'failed', code };
  return { outcome: outcome === 'completed' ? outcome : 'cancelled' };
}
