import { type Agent, AgentError, type Entry, onAbort, openSession, type Reducer, sleep } from '@x/agent-base';
import { backoffMs, checkSessionId } from '@x/agent-base/kit';
import type { SessionEvent, SubscribeOptions } from '../runner.js';
import { Cursor } from './cursor.js';
import type { Feed, Feeds } from './feeds.js';

/**
 * Reading from the last but one of these positions gives the next entry its meaning. A call that was approved in one run
 * can end in the next, so each start counts once. Nothing outlasts a run that completed, so its end counts twice.
 */
const STARTS: Reducer<number[]> = {
  name: 'runner.starts-and-ends',
  initial: () => [],
  apply(starts, entry, position) {
    if (entry.type === 'start') starts.push(position);
    if (entry.type === 'stop' && entry.outcome === 'completed') starts.push(position, position);
  },
};

/** A cursor rests once its log has been quiet this long, and longer for each entry that it will have to read again. */
const QUIET_MS = 1000;
const QUIET_MS_AN_ENTRY = 100;
const DONE = { done: true, value: undefined } as const;

/**
 * A session's events from a position on. Events wait in the log and the feed, so a slow reader costs no memory.
 * A server holds thousands of idle ones, so one that waits keeps no log, generator or signal of its own.
 */
export class Subscription implements AsyncIterableIterator<SessionEvent> {
  readonly #agent: Pick<Agent, 'store' | 'result' | 'options'>;
  readonly #session: string;
  readonly #cursor: Cursor;
  readonly #isLive: boolean;
  readonly #feed: Feed;
  /** Not set once the subscription has ended. */
  #stops: (() => void)[] | undefined = [];
  /** The calls of `next` that wait, oldest first. */
  #waiting: { resolve(result: IteratorResult<SessionEvent>): void; reject(error: unknown): void }[] = [];
  /** The events that the last look at the log and the feed found. */
  #found: Iterator<SessionEvent> | undefined;
  #isBusy = false;
  #hasNews = true;
  #logVersion = -1;
  #storeVersion = -1;
  /** Where the newest run and the one before it start. A call that was approved in one run can end in the next. */
  #starts: [before: number, newest: number] | undefined;
  #lastEntryAt = 0;
  /** Ends the wait for a store that is away. */
  #retrying: AbortController | undefined;

  /** With `live: false`, it does not listen to other processes, and so gives little but what the log has. */
  constructor(
    agent: Pick<Agent, 'store' | 'result' | 'options'>,
    feeds: Feeds,
    session: string,
    { after, entries, signal, live = true }: SubscribeOptions & { live?: boolean },
    stopped: AbortSignal,
  ) {
    checkSessionId(session);
    this.#agent = agent;
    this.#session = session;
    this.#isLive = live;
    this.#cursor = new Cursor(session, after, entries);
    const { feed, leave } = feeds.join(session, () => {
      this.#hasNews = true;
      // Not in the publisher's or the store's own call, and once for all that it has to tell.
      if (!this.#isBusy && this.#waiting.length > 0) this.#serve(Promise.resolve());
    });
    this.#feed = feed;
    this.#cursor.events = feed.eventCount;
    const end = () => void this.return();
    const stops = [leave, onAbort(signal, end), onAbort(stopped, end)];
    if (this.#stops) this.#stops = stops;
    else for (const stop of stops) stop();
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<SessionEvent>> {
    if (!this.#stops) return Promise.resolve(DONE);
    return new Promise((resolve, reject) => {
      this.#waiting = this.#waiting.concat({ resolve, reject });
      if (!this.#isBusy) this.#serve();
    });
  }

  /** Unlike a generator's, this also ends a subscription that is waiting for an event. */
  async return(): Promise<IteratorResult<SessionEvent>> {
    const stops = this.#stops ?? [];
    this.#stops = undefined;
    for (const stop of stops) stop();
    this.#retrying?.abort();
    for (const { resolve } of this.#waiting.splice(0)) resolve(DONE);
    return DONE;
  }

  /** Answers the calls that wait, for as long as there are events. */
  async #serve(after?: Promise<void>): Promise<void> {
    this.#isBusy = true;
    try {
      if (after) await after;
      if (!this.#starts) await this.#open();
      while (this.#waiting.length > 0 && (this.#found || this.#hasNews)) {
        if (!this.#found) {
          this.#hasNews = false;
          const mayHaveGrown = this.#logVersion !== this.#feed.logVersion || this.#cursor.isBehind(this.#feed);
          this.#logVersion = this.#feed.logVersion;
          this.#found = this.#eventsOf(mayHaveGrown ? await this.#newEntries() : []);
        }
        const { done, value: event } = this.#found.next();
        if (done) this.#found = undefined;
        else {
          const value = event.type === 'run-finished' ? await this.#typed(event) : event;
          this.#waiting.shift()?.resolve({ done: false, value });
        }
      }
    } catch (thrown) {
      this.#waiting.shift()?.reject(thrown);
      this.return();
    } finally {
      this.#isBusy = false;
    }
  }

  async #open(): Promise<void> {
    const [cursor, feed] = [this.#cursor, this.#feed];
    const listening = this.#isLive ? feed.listen() : undefined;
    const log = await openSession(this.#agent.store, this.#session, { reducers: [STARTS] });
    if (cursor.after > log.length) throw this.#gone(`has ${log.length} entries, and \`after\` is past its end`);
    if (log.status === 'running') listening?.then(() => this.#stops && feed.askForDraft());
    const starts = log.reduce(STARTS);
    cursor.next = starts[starts.findLastIndex((position) => position < cursor.after) - 1] ?? 0;
    cursor.restore([], cursor.next);
    this.#starts = [cursor.next, cursor.next];
  }

  *#eventsOf(entries: readonly Entry[]): Generator<SessionEvent> {
    const cursor = this.#cursor;
    for (const entry of entries) {
      if (entry.type === 'start') this.#starts = [this.#starts?.[1] ?? 0, cursor.next];
      this.#lastEntryAt = entry.at;
      yield* cursor.entry(entry, this.#feed);
    }
    yield* cursor.live(this.#feed);
    const toRestore = cursor.next - (this.#starts?.[0] ?? 0);
    if (Date.now() - this.#lastEntryAt > QUIET_MS + QUIET_MS_AN_ENTRY * toRestore) cursor.rest();
  }

  async #newEntries(): Promise<readonly Entry[]> {
    const [cursor, { driver, storeVersion }] = [this.#cursor, this.#feed];
    const seen = storeVersion === this.#storeVersion && cursor.hasContext && driver?.entriesFrom(cursor.next);
    if (seen) return seen;
    this.#storeVersion = storeVersion;
    // The overlap shows whether the session was deleted.
    const entries = (await this.#read(Math.max(0, cursor.next - 1))).slice(cursor.next > 0 ? 1 : 0);
    if (entries.length > 0 && !cursor.hasContext) {
      const from = this.#starts?.[0] ?? 0;
      cursor.restore((await this.#read(from)).slice(0, cursor.next - from), from);
    }
    return entries;
  }

  /** A store that is away only delays the entries. */
  async #read(from: number): Promise<readonly Entry[]> {
    for (let retry = 0; this.#stops; retry++) {
      try {
        const entries = await this.#agent.store.read(this.#session, from);
        if (this.#cursor.next > 0 && entries.length === 0) throw this.#gone('was deleted');
        return entries;
      } catch (thrown) {
        if (!this.#stops || (thrown instanceof AgentError && thrown.code !== 'store')) throw thrown;
        this.#retrying ??= new AbortController();
        await sleep(backoffMs(retry, 100, 5000), this.#retrying.signal);
      }
    }
    return [];
  }

  /** Only the agent can read a typed answer from the log's text. */
  async #typed(event: SessionEvent & { type: 'run-finished' }): Promise<SessionEvent> {
    if (this.#agent.options.output === undefined) return event;
    if (event.outcome !== 'completed' || event.key === undefined || event.session !== this.#session) return event;
    const result = await this.#agent.result(this.#session, event.key).catch(() => undefined);
    return result?.output === undefined ? event : { ...event, result };
  }

  #gone(what: string): AgentError {
    return new AgentError('unknown_session', `Session "${this.#session}" ${what}.`);
  }
}
