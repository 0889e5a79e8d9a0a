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

/** Writes one turn in a client's protocol. A `position` is the subscription's, after the event. It keeps no `session`. */
export interface Renderer {
  /** The stream has the entries from the index `from` on. */
  begin(session: Session, turn: Turn, from: number): void;
  /** The text of a reply or a stopped reply has come as deltas before its entry. */
  entry(entry: Entry, index: number, session: Session): void;
  delta(delta: Delta, position: string): void;
  /** Takes back the deltas since the last reply. */
  discard(session: Session): void;
  progress(toolCallId: string, progress: Json): void;
  /** There is no `session` if it could not be read. */
  end(ending: Ending, session: Session | undefined): void;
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
  /** Hears a failure, and gives the code that the client is told. */
  readonly report: (thrown: unknown) => string;
}

const MAY_END_TURN = new Set<Entry['type']>(['input', 'stop', 'dropped']);

/** Writes a turn until its run has ended or paused, or the next turn begins, and then ends the stream. */
export function follow(following: Following, stream: EventStream): void {
  new Follower(following).write(following.events, stream);
}

class Follower {
  readonly #store: SessionStore;
  readonly #renderer: Renderer;
  readonly #report: Following['report'];
  readonly #id: string;
  /** Weak, since a stream can be idle for hours, and a log can be large. */
  #session: WeakRef<Session>;
  /** The time of the log's first entry. A session that was deleted and begun again may be another user's. */
  #createdAt: number | undefined;
  #target: Turn | string;
  #limit: Limit | undefined;
  #ending: Ending | undefined;

  constructor({ store, session, target, from, renderer, report }: Following) {
    this.#store = store;
    this.#renderer = renderer;
    this.#report = report;
    this.#id = session.id;
    this.#session = new WeakRef(session);
    this.#createdAt = session.entries[0]?.at;
    this.#target = target;
    if (typeof target === 'string') return;
    try {
      renderer.begin(session, target, from);
      this.#limit = limitOf(session, target);
      if (this.#limit && this.#limit.position <= from) this.#ending = this.#limit.ending;
    } catch (thrown) {
      this.#ending = { outcome: 'failed', code: report(thrown) };
    }
  }

  async write(events: AsyncIterable<SessionEvent>, stream: EventStream): Promise<void> {
    const iterator = events[Symbol.asyncIterator]();
    try {
      while (!this.#ending) {
        const full = stream.write(this.#renderer.take());
        if (full) await full;
        const taking = this.#take(await iterator.next());
        if (taking) await taking;
      }
    } catch (thrown) {
      this.#ending = { outcome: 'failed', code: this.#report(thrown) };
    }
    if (stream.isOpen) await this.#end(this.#ending, stream);
  }

  async #end(ending: Ending, stream: EventStream): Promise<void> {
    try {
      this.#renderer.end(ending, await this.#open(0).catch(() => undefined));
    } catch (thrown) {
      this.#report(thrown);
    }
    stream.end(this.#renderer.take());
  }

  #take({ done, value: event }: IteratorResult<SessionEvent, undefined>): Promise<void> | undefined {
    // The runner was stopped, and the run goes on in another process.
    if (done) this.#ending = { outcome: 'failed', code: 'released' };
    // A child's words are not the answer. Its approvals come through the log.
    else if (event.session !== this.#id) return;
    else if (event.entry) return this.#entry(event.entry, event.index ?? 0);
    else if (typeof this.#target === 'string') return;
    else if (event.type === 'text-delta' || event.type === 'reasoning-delta')
      this.#renderer.delta(event, event.position);
    else if (event.type === 'attempt-discarded')
      return this.#open(0).then((session) => this.#renderer.discard(session));
    // What a tool reports may hold a BigInt or a cycle.
    else if (event.type === 'tool-progress')
      this.#renderer.progress(event.id, JSON.parse(serialize([event.progress]))[0]);
  }

  async #entry(entry: Entry, index: number): Promise<void> {
    const mayEnd = !this.#limit && MAY_END_TURN.has(entry.type);
    const session = await this.#open(mayEnd ? index + 1 : 0);
    if (mayEnd && typeof this.#target === 'string') this.#begin(session, this.#target, index);
    const turn = this.#target;
    if (typeof turn === 'string') return;
    if (mayEnd) this.#limit = limitOf(session, turn);
    const { position = Infinity, ending } = this.#limit ?? {};
    if (index > turn.position && index < position) this.#renderer.entry(entry, index, session);
    if (position <= index + 1) this.#ending = ending;
  }

  /** Begins the turn of the run with this key, if the stream has come to it. */
  #begin(session: Session, key: string, index: number): void {
    const turn = findTurn(session, key);
    // The run was dropped before it began, or its key is that of a run with no message.
    const end = turn ? undefined : session.findRun(key)?.end;
    if (end) this.#ending = endingOf(end.outcome, end.error?.code);
    if (!turn || turn.position > index) return;
    this.#target = turn;
    this.#renderer.begin(session, turn, turn.position + 1);
  }

  /** The session, with at least so many entries. */
  async #open(length: number): Promise<Session> {
    const known = this.#session.deref();
    const session = known && known.length >= length ? known : await openSession(this.#store, this.#id);
    this.#createdAt ??= session.entries[0]?.at;
    if (session.entries[0]?.at !== this.#createdAt)
      throw new AgentError('unknown_session', `Session "${this.#id}" was deleted.`);
    if (session !== known) this.#session = new WeakRef(session);
    return session;
  }
}

interface Limit {
  readonly position: number;
  readonly ending: Ending;
}

/** Where a turn's stream ends, and how. Nothing while its run goes on, or a worker is about to carry it on. */
function limitOf(session: Session, turn: Turn): Limit | undefined {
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
