import { type AgentEvent, type Entry, eventReader, type LoggedEvent } from '@x/agent-base';
import type { SessionEvent } from '../runner.js';
import type { Draft, Feed } from './feeds.js';
import { type Correction, Shown } from './shown.js';

/** Entries after which no earlier draft goes on. */
const ENDS_DRAFT = new Set<Entry['type']>(['reply', 'partial', 'start', 'resume', 'release', 'stop']);
const CUT_SHORT = 'The run stopped in the middle of this reply.';

/** One subscriber's place in a session. It merges the log with a feed, so that deltas always add up to the replies. */
export class Cursor {
  /** The index of the next entry to read. Those before the subscriber's position only give later ones their meaning. */
  next: number;
  readonly after: number;
  readonly #session: string;
  readonly #withEntries: boolean;
  /** Made when it is needed, since it is most of what an idle subscriber would hold. */
  #read: ReturnType<typeof eventReader> | undefined;
  readonly #shown: Shown;
  #children: Map<string, { readonly path: string | undefined; readonly shown: Shown }> | undefined;
  /** Drafts that began before this entry are out of date. */
  #draftsFrom = 0;
  /** The draft that is being shown, and how many of its deltas have been. */
  #draft: Draft | undefined;
  #deltas = 0;
  /** How many of the feed's events have been passed on or missed. */
  events = 0;

  constructor(session: string, after: unknown, withEntries = false) {
    [this.after, this.#shown] = Shown.parse(after);
    this.next = this.after;
    this.#session = session;
    this.#withEntries = withEntries;
  }

  /** Whether the next entry can be read without those before it. */
  get hasContext(): boolean {
    return this.#read !== undefined;
  }

  /** Reads the entries before `next`, from the index `from` on, for what they say about later ones. */
  restore(entries: readonly Entry[], from: number): void {
    this.#read = eventReader(this.#session);
    for (const [offset, entry] of entries.entries()) this.#read(entry, from + offset);
  }

  /** Drops what `restore` can bring back. */
  rest(): void {
    this.#read = undefined;
  }

  /** Whether the feed has received something that comes after entries not read yet. */
  isBehind({ draft, events, eventCount }: Feed): boolean {
    return (draft?.at ?? 0) > this.next || (this.events < eventCount && (events.at(-1)?.at ?? 0) > this.next);
  }

  /** The events of the next entry, after the live events that came before it. */
  *entry(entry: Entry, feed: Feed): Generator<SessionEvent> {
    const index = this.next;
    this.#read ??= eventReader(this.#session);
    const event = this.#read(entry, index);
    if (index >= this.after) {
      yield* this.#liveEvents(feed);
      if (ENDS_DRAFT.has(entry.type)) yield* this.#draftSoFar(feed);
      for (const correction of this.#settle(entry, event)) yield this.#placed(correction);
      if (entry.type === 'resume' || entry.type === 'start') yield* this.#discardChildren();
    }
    if (ENDS_DRAFT.has(entry.type)) [this.#draftsFrom, this.#draft] = [index + 1, undefined];
    this.next++;
    if (index < this.after) return;
    if (this.#withEntries) yield this.#placed({ type: 'entry', ...event, entry: structuredClone(entry), index });
    else if (event) yield this.#placed(event);
  }

  /** What the feed has beyond the entries read. */
  *live(feed: Feed): Generator<SessionEvent> {
    yield* this.#liveEvents(feed);
    yield* this.#draftSoFar(feed);
  }

  *#settle(entry: Entry, event: LoggedEvent | undefined): Generator<Correction> {
    if (event?.type === 'reply') yield* this.#shown.moveTo(event.text, event.reasoning);
    else if (entry.type === 'partial') yield* this.#shown.moveTo(entry.text, '');
    else if (ENDS_DRAFT.has(entry.type)) yield* this.#shown.discard(CUT_SHORT);
    else return;
    this.#shown.clear();
  }

  *#draftSoFar({ draft }: Feed): Generator<SessionEvent> {
    for (const correction of this.#follow(draft)) yield this.#placed(correction);
  }

  *#follow(newest: Draft | undefined): Generator<Correction> {
    const draft = newest && newest.at >= this.#draftsFrom && newest.at <= this.next ? newest : undefined;
    if (this.#draft && (this.#draft.discarded !== undefined || (draft && draft !== this.#draft))) {
      const reason = this.#draft.discarded ?? CUT_SHORT;
      this.#draft = undefined;
      yield* this.#shown.discard(reason);
    }
    if (!draft || draft.discarded !== undefined) return;
    if (!this.#draft) {
      const count = this.#shown.isEmpty ? 0 : draft.deltas.length;
      const joined = (type: string) =>
        draft.deltas.slice(0, count).reduce((all, delta) => (delta.type === type ? all + delta.text : all), '');
      const [text, reasoning] = [joined('text-delta'), joined('reasoning-delta')];
      if (this.#shown.isAheadOf(text, reasoning)) return;
      [this.#draft, this.#deltas] = [draft, count];
      yield* this.#shown.moveTo(text, reasoning);
    }
    // The draft may grow while a slow subscriber reads, so its length is read anew each time.
    for (let delta = draft.deltas[this.#deltas]; delta; delta = draft.deltas[this.#deltas]) {
      this.#deltas++;
      yield this.#shown.add(delta);
    }
  }

  *#liveEvents(feed: Feed): Generator<SessionEvent> {
    while (this.events < feed.eventCount) {
      const oldest = feed.eventCount - feed.events.length;
      const item = feed.events[this.events - oldest];
      if (item && item.at > this.next) return;
      this.events = Math.max(this.events + 1, oldest);
      if (!item) {
        const message = 'This subscriber fell behind, and missed events that the log does not keep.';
        yield this.#placed({ type: 'warning', code: 'events_missed', message });
      } else if (item.event.session === this.#session) yield this.#placed(item.event);
      else yield* this.#childEvent(item.event);
    }
  }

  /** A child's events are in no log that is read here, so some can be lost. Its deltas still add up to its replies. */
  *#childEvent(event: AgentEvent): Generator<SessionEvent> {
    const { session, path } = event;
    this.#children ??= new Map();
    const { shown } = this.#children.get(session) ?? { shown: new Shown() };
    if (event.type === 'text-delta' || event.type === 'reasoning-delta') {
      this.#children.set(session, { path, shown });
      shown.add(event);
    } else if (event.type === 'reply' || event.type === 'attempt-discarded') {
      this.#children.delete(session);
      const corrections = event.type === 'reply' ? shown.moveTo(event.text, '') : shown.discard(event.reason);
      for (const correction of corrections) yield this.#placed({ ...correction, session, path });
    }
    if (event.type !== 'attempt-discarded') yield this.#placed(event);
  }

  *#discardChildren(): Generator<SessionEvent> {
    for (const [session, { path, shown }] of this.#children ?? []) {
      for (const correction of shown.discard(CUT_SHORT)) yield this.#placed({ ...correction, session, path });
    }
    this.#children = undefined;
  }

  #placed<Body extends { type: SessionEvent['type'] }>(body: Body): SessionEvent {
    return { session: this.#session, ...body, position: this.#shown.position(this.next) } as SessionEvent;
  }
}
