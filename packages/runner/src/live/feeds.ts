import type { AgentEvent, Delta, Entry, SessionStore } from '@x/agent-base';
import type { EventChannel } from '@x/sessions';
import { decode, encode, type LiveItem } from './messages.js';

/** How often a log is read for new entries, where the store cannot tell of them, and where a notice may be lost. */
const POLL_MS = 250;
const WATCHED_POLL_MS = 20_000;
/** A subscriber that falls further behind loses the oldest events that no log has. */
const MAX_EVENTS = 1000;
const RESEND_MS = 250;
/** How long subscribers go by a driver's own copy of the log before the store is asked what others have appended. */
const TRUST_MS = 50;

/** An unfinished reply. It is out of date once the log has a reply, or another driver, at `at` or later. */
export interface Draft {
  readonly id: string;
  readonly at: number;
  readonly deltas: Delta[];
  /** Why it was discarded, if it was. */
  discarded?: string;
}

/** What this process has received of one session's events. Its subscribers share it, and each reads at its own pace. */
export class Feed {
  draft: Draft | undefined;
  /** The newest events, and how many there have been. */
  readonly events: { readonly at: number; readonly event: AgentEvent }[] = [];
  eventCount = 0;
  /** Goes up whenever the log may have grown. */
  logVersion = 0;
  /** Goes up whenever the store may have entries that `driver` lacks. */
  storeVersion = 0;
  /** Set while this process drives the session, which spares reading back what it has just written. */
  driver: { entriesFrom(position: number): readonly Entry[] | undefined } | undefined;
  readonly listeners = new Set<() => void>();
  readonly #session: string;
  readonly #feeds: Feeds;
  readonly #stops: (() => void)[] = [];
  #listening: Promise<() => void> | undefined;
  #askedAt = 0;
  #trust: ReturnType<typeof setTimeout> | undefined;

  constructor(feeds: Feeds, session: string) {
    this.#feeds = feeds;
    this.#session = session;
    const unwatch = feeds.store.watch?.(session, this.logChanged);
    // It also keeps alive a process that does nothing but wait for a run.
    const timer = setInterval(this.logChanged, unwatch ? WATCHED_POLL_MS * (1 + Math.random()) : POLL_MS);
    this.#stops.push(() => clearInterval(timer), unwatch ?? (() => {}));
  }

  readonly logChanged = (): void => {
    if (this.driver) this.#trust ??= setTimeout(() => this.#storeChanged(), TRUST_MS);
    else this.storeVersion++;
    this.logVersion++;
    this.#notify();
  };

  /** Subscribes to drivers in other processes. Without the channel, the log still gives each reply whole. */
  async listen(): Promise<void> {
    const { channel, id } = this.#feeds;
    const onMessage = (message: string) => {
      for (const item of decode(message, id)) this.take(item);
    };
    this.#listening ??= channel.subscribe(this.#session, onMessage).catch(() => () => {});
    await this.#listening;
  }

  /** Asks the driver, wherever it is, for the whole of its draft. */
  askForDraft(): void {
    if (Date.now() - this.#askedAt < RESEND_MS) return;
    this.#askedAt = Date.now();
    this.#feeds.channel.publish(this.#session, encode(this.#feeds.id, [{ type: 'resend' }])).catch(() => {});
  }

  take(item: LiveItem): void {
    if (item.type === 'resend') return;
    if (item.type === 'draft') this.#extend(item);
    else if (item.type === 'event') {
      this.eventCount++;
      if (this.events.push(item) > MAX_EVENTS) this.events.shift();
    } else if (this.draft?.id === item.id) this.draft.discarded = item.reason;
    this.#notify();
  }

  close(): void {
    clearTimeout(this.#trust);
    for (const stop of this.#stops) stop();
    this.#listening?.then((unsubscribe) => unsubscribe());
  }

  #storeChanged(): void {
    this.#trust = undefined;
    this.storeVersion++;
    this.logVersion++;
    this.#notify();
  }

  #extend({ id, at, from, deltas }: Extract<LiveItem, { type: 'draft' }>): void {
    // A driver that was frozen may still be sending.
    if (this.draft && at < this.draft.at) return;
    if (this.draft?.id !== id) this.draft = { id, at, deltas: [] };
    const known = this.draft.deltas;
    if (from > known.length) this.askForDraft();
    else for (const delta of deltas.slice(known.length - from)) known.push(delta);
  }

  #notify(): void {
    for (const listener of this.listeners) listener();
  }
}

/** The feeds of one runner, for as long as anyone listens to them. */
export class Feeds {
  /** Marks this runner's messages, which it has already passed on within the process. */
  readonly id = crypto.randomUUID();
  readonly store: SessionStore;
  readonly channel: EventChannel;
  readonly #open = new Map<string, Feed>();

  constructor(store: SessionStore, channel: EventChannel) {
    this.store = store;
    this.channel = channel;
  }

  get(session: string): Feed | undefined {
    return this.#open.get(session);
  }

  /** Calls `listener` at each change of a session's feed, until `leave` is called. */
  join(session: string, listener: () => void): { feed: Feed; leave(): void } {
    const feed = this.#open.get(session) ?? new Feed(this, session);
    this.#open.set(session, feed);
    feed.listeners.add(listener);
    const leave = () => {
      if (!feed.listeners.delete(listener) || feed.listeners.size > 0) return;
      this.#open.delete(session);
      feed.close();
    };
    return { feed, leave };
  }
}
