import { type AgentEvent, abortable, type Delta, type Entry, type Session } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';
import type { Feeds } from './feeds.js';
import { decode, encode, type LiveItem } from './messages.js';

/** Keeps a streaming run to 20 messages a second. */
const BATCH_MS = 50;
/** How long a run's end waits for a channel that does not answer. */
const PATIENCE_MS = 2000;
const MAX_WAITING = 1000;
const UNLOGGED = new Set(['tool-progress', 'warning', 'custom']);

/** Passes the live events of one run to subscribers, here and in other processes. A channel's failure never fails it. */
export class Publisher {
  /** The run's own session. Set it once the run is open. */
  log: Session | undefined;
  readonly #feeds: Feeds;
  readonly #session: string;
  #draft: { readonly id: string; readonly at: number; readonly deltas: Delta[]; sent: number } | undefined;
  #waiting: LiveItem[] = [];
  #sending: Promise<void> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #listening: Promise<() => void> | undefined;
  /** Middleware can still discard a reply that was announced, so its draft is kept until the next delta. */
  #isReplied = false;
  #isClosed = false;

  constructor(feeds: Feeds, session: string) {
    this.#feeds = feeds;
    this.#session = session;
  }

  /** The `onEvent` of the run. */
  readonly send = (event: AgentEvent): void => {
    if (this.#isClosed) return;
    const at = this.log?.length ?? 0;
    const feed = this.#feeds.get(this.#session);
    if (feed) feed.driver = this;
    if (event.session !== this.#session || UNLOGGED.has(event.type)) {
      this.#tell({ type: 'event', at, event });
    } else if (event.type === 'text-delta' || event.type === 'reasoning-delta') {
      this.#extend({ type: event.type, text: event.text }, at);
    } else if (event.type === 'attempt-discarded') {
      if (this.#draft) this.#tell({ type: 'discard', id: this.#draft.id, reason: event.reason });
      this.#draft = undefined;
    } else if (event.type === 'reply') {
      this.#isReplied = true;
    } else feed?.logChanged();
  };

  /** The entries that the run has seen, for the subscribers in this process. Earlier runs may not be loaded. */
  entriesFrom(position: number): readonly Entry[] | undefined {
    return this.log && position >= this.log.run.position ? this.log.slice(position) : undefined;
  }

  /** Takes no more events, and waits until those that it has taken are sent. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    const feed = this.#feeds.get(this.#session);
    if (feed?.driver === this) feed.driver = undefined;
    feed?.logChanged();
    this.#listening?.then((unsubscribe) => unsubscribe());
    // The log has the last reply by now, or a later driver begins it again.
    this.#draft = undefined;
    if (!this.#sending && this.#waiting.length === 0) return;
    const limit = deadline(PATIENCE_MS);
    const sent = Promise.resolve(this.#sending).then(() => this.#publish());
    await abortable(sent, limit.signal).catch(() => {});
    limit.clear();
  }

  #extend(delta: Delta, at: number): void {
    if (!this.#draft || this.#isReplied) this.#draft = { id: crypto.randomUUID(), at, deltas: [], sent: 0 };
    this.#isReplied = false;
    this.#draft.deltas.push(delta);
    this.#shareDraft();
    this.#sendSoon();
  }

  /** Gives the subscribers in this process what they lack of the draft. */
  #shareDraft(): void {
    const feed = this.#feeds.get(this.#session);
    if (!feed || !this.#draft) return;
    const { id, at, deltas } = this.#draft;
    const from = feed.draft?.id === id ? feed.draft.deltas.length : 0;
    if (from < deltas.length) feed.take({ type: 'draft', id, at, from, deltas: deltas.slice(from) });
  }

  /** Sends the whole draft again, for a subscriber that came in the middle of it. */
  #resend(): void {
    if (!this.#draft) return;
    this.#shareDraft();
    this.#draft.sent = 0;
    this.#sendSoon();
  }

  #tell(item: LiveItem): void {
    this.#feeds.get(this.#session)?.take(item);
    if (this.#waiting.length < MAX_WAITING) this.#waiting.push(item);
    this.#sendSoon();
  }

  /** A reply that is over before the timer fires costs the channel nothing. */
  #sendSoon(): void {
    if (this.#isClosed || this.#sending) return;
    this.#timer ??= setTimeout(async () => {
      this.#timer = undefined;
      this.#shareDraft();
      this.#sending = this.#publish();
      await this.#sending;
      this.#sending = undefined;
      if (this.#waiting.length > 0 || (this.#draft && this.#draft.sent < this.#draft.deltas.length)) this.#sendSoon();
    }, BATCH_MS);
  }

  async #listen(): Promise<void> {
    const isAsked = (message: string) => decode(message).some(({ type }) => type === 'resend');
    this.#listening ??= this.#feeds.channel
      .subscribe(this.#session, (message) => isAsked(message) && this.#resend())
      .catch(() => () => {});
    await this.#listening;
  }

  async #publish(): Promise<void> {
    // First, so that a subscriber who misses this batch is answered when it asks for the draft.
    if (!this.#isClosed) await this.#listen();
    const items = this.#waiting.splice(0);
    if (this.#draft && this.#draft.sent < this.#draft.deltas.length) {
      const { id, at, deltas, sent } = this.#draft;
      if (!this.#isReplied) items.push({ type: 'draft', id, at, from: sent, deltas: deltas.slice(sent) });
      this.#draft.sent = deltas.length;
    }
    try {
      if (items.length > 0) await this.#feeds.channel.publish(this.#session, encode(this.#feeds.id, items));
    } catch {
      // A subscriber sees the gap, and asks again.
    }
  }
}
