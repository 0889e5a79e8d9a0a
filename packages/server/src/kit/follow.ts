import {
  AgentError,
  type Delta,
  type Entry,
  type Json,
  type Session,
  type SessionStore,
  serialize,
} from '@x/agent-base';
import type { SessionEvent } from '@x/runner';
import { type Ending, endingOf, type Limit, limitOf } from './ending.js';
import type { EventStream } from './event-stream.js';
import { createdAt, findTurn, openOutlined, type Turn } from './turns.js';

/**
 * Writes one turn in a client's protocol. A `position` is the subscription's, after the event. It keeps no `session`,
 * which is loaded from the turn's `from` on. A method that has to load more gives a promise.
 */
export interface Renderer {
  /** The stream has the entries from the index `from` on. */
  begin(session: Session, turn: Turn, from: number): Promise<void> | void;
  /** The text of a reply or a stopped reply has come as deltas before its entry. */
  entry(entry: Entry, index: number, session: Session): Promise<void> | void;
  delta(delta: Delta, position: string): void;
  /** Takes back the deltas since the last reply. */
  discard(session: Session): Promise<void> | void;
  progress(toolCallId: string, progress: Json): void;
  /** There is no `session` if it could not be read. */
  end(ending: Ending, session: Session | undefined): Promise<void> | void;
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
  /** Reports a failure, and gives the code that the client is told. */
  readonly report: (thrown: unknown) => string;
}

const MAY_END_TURN = new Set<Entry['type']>(['input', 'stop', 'dropped']);

/** Writes a turn until its run has ended or paused, or the next turn begins, and then ends the stream. */
export function follow(following: Following, stream: EventStream): void {
  const { session, target, from, events } = following;
  const follower = new Follower(following);
  follower.write(typeof target === 'string' ? undefined : follower.rejoin(session, target, from), events, stream);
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

  constructor({ store, session, target, renderer, report }: Following) {
    this.#store = store;
    this.#renderer = renderer;
    this.#report = report;
    this.#id = session.id;
    this.#session = new WeakRef(session);
    this.#createdAt = createdAt(session);
    this.#target = target;
  }

  /** Begins in a turn that the session has already. */
  async rejoin(session: Session, turn: Turn, from: number): Promise<void> {
    await this.#begin(session, turn, from);
    this.#limit = limitOf(session, turn);
    if (this.#limit && this.#limit.position <= from) this.#ending = this.#limit.ending;
  }

  /** It is given no session, which it would hold for as long as the stream is open. */
  async write(
    ready: Promise<void> | undefined,
    events: AsyncIterable<SessionEvent>,
    stream: EventStream,
  ): Promise<void> {
    const iterator = events[Symbol.asyncIterator]();
    try {
      await ready;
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
      await this.#renderer.end(ending, await this.#open(0).catch(() => undefined));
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
    if (mayEnd && typeof this.#target === 'string') await this.#seek(session, this.#target, index);
    const turn = this.#target;
    if (typeof turn === 'string') return;
    if (mayEnd) this.#limit = limitOf(session, turn);
    const { position = Infinity, ending } = this.#limit ?? {};
    if (index > turn.position && index < position) await this.#renderer.entry(entry, index, session);
    if (position <= index + 1) this.#ending = ending;
  }

  /** Begins the turn of the run with this key, if the stream has come to it. */
  async #seek(session: Session, key: string, index: number): Promise<void> {
    const turn = findTurn(session, key);
    if (turn) return turn.position > index ? undefined : this.#begin(session, turn, turn.position + 1);
    // The run was dropped before it began, or its key is that of a run with no message.
    await session.load({ run: key });
    const end = session.findRun(key)?.end;
    if (end) this.#ending = endingOf(end.outcome, end.error?.code);
  }

  async #begin(session: Session, turn: Turn, from: number): Promise<void> {
    this.#target = turn;
    await session.load({ from: turn.from });
    await this.#renderer.begin(session, turn, from);
  }

  /** The session, with at least so many entries. */
  async #open(length: number): Promise<Session> {
    const known = this.#session.deref();
    const from = typeof this.#target === 'string' ? undefined : this.#target.from;
    const session = known && known.length >= length ? known : await openOutlined(this.#store, this.#id, { from });
    this.#createdAt ??= createdAt(session);
    if (createdAt(session) !== this.#createdAt)
      throw new AgentError('unknown_session', `Session "${this.#id}" was deleted.`);
    if (session !== known) this.#session = new WeakRef(session);
    return session;
  }
}
