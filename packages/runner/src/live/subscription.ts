import { type Agent, AgentError, abortable, onAbort, openSession, type Reducer, sleep } from '@x/agent-base';
import { backoffMs, checkSessionId } from '@x/agent-base/kit';
import type { SessionEvent, SubscribeOptions } from '../runner.js';
import { Cursor } from './cursor.js';
import type { Feed, Feeds } from './feeds.js';

const STARTS: Reducer<number[]> = {
  name: 'runner.starts',
  initial: () => [],
  apply: (starts, { type }, position) => void (type === 'start' && starts.push(position)),
};

/** A session's events from a position on. Events wait in the log and the feed, so a slow reader costs no memory. */
export class Subscription implements AsyncIterableIterator<SessionEvent> {
  readonly #agent: Pick<Agent, 'store' | 'result'>;
  readonly #session: string;
  readonly #cursor: Cursor;
  readonly #isLive: boolean;
  readonly #feed: Feed;
  readonly #controller = new AbortController();
  readonly #events: AsyncGenerator<SessionEvent>;
  #hasNews = false;
  #wake: (() => void) | undefined;

  /** With `live: false`, it does not listen to other processes, and so gives little but what the log has. */
  constructor(
    agent: Pick<Agent, 'store' | 'result'>,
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
    const { feed, leave } = feeds.join(session, this.#notify);
    this.#feed = feed;
    this.#cursor.events = feed.eventCount;
    this.#events = this.#generate();
    const end = () => this.#controller.abort();
    const stops = [leave, this.#notify, onAbort(signal, end), onAbort(stopped, end)];
    onAbort(this.#controller.signal, () => {
      for (const stop of stops) stop();
    });
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<SessionEvent>> {
    const { signal } = this.#controller;
    try {
      return await abortable(this.#events.next(), signal);
    } catch (thrown) {
      const wasEnded = signal.aborted;
      const done = await this.return();
      if (wasEnded) return done;
      throw thrown;
    }
  }

  /** Unlike a generator's, this also ends a subscription that is waiting for an event. */
  async return(): Promise<IteratorResult<SessionEvent>> {
    this.#controller.abort();
    return { done: true, value: undefined };
  }

  readonly #notify = (): void => {
    this.#hasNews = true;
    this.#wake?.();
  };

  async *#generate(): AsyncGenerator<SessionEvent> {
    const [cursor, feed, { signal }] = [this.#cursor, this.#feed, this.#controller];
    if (signal.aborted) return;
    const listening = this.#isLive ? feed.listen() : undefined;
    const log = await openSession(this.#agent.store, this.#session);
    if (cursor.after > log.length) throw this.#gone(`has ${log.length} entries, and \`after\` is past its end`);
    if (log.status === 'running') listening?.then(() => signal.aborted || feed.askForDraft());
    // A call that was approved in one run can end in the next, so the run before gives it its name.
    const starts = log.reduce(STARTS);
    cursor.next = starts[starts.findLastIndex((position) => position < cursor.after) - 1] ?? 0;

    for (let version = -1; !signal.aborted; ) {
      this.#hasNews = false;
      if (version !== feed.logVersion || cursor.isBehind(feed)) {
        version = feed.logVersion;
        for (const entry of await this.#read()) {
          for (const event of cursor.entry(entry, feed))
            yield event.type === 'run-finished' ? this.#typed(event) : event;
        }
      }
      yield* cursor.live(feed);
      if (!this.#hasNews) await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  /** The entries not read yet. A store that is away only delays them. */
  async #read() {
    const { next } = this.#cursor;
    for (let retry = 0; ; retry++) {
      try {
        // The overlap shows whether the session was deleted.
        const entries = await this.#agent.store.read(this.#session, Math.max(0, next - 1));
        if (next > 0 && entries.length === 0) throw this.#gone('was deleted');
        return next > 0 ? entries.slice(1) : entries;
      } catch (thrown) {
        if (thrown instanceof AgentError && thrown.code !== 'store') throw thrown;
        await sleep(backoffMs(retry, 100, 5000), this.#controller.signal);
      }
    }
  }

  /** Only the agent can read a typed answer from the log's text. */
  async #typed(event: SessionEvent & { type: 'run-finished' }): Promise<SessionEvent> {
    if (event.outcome !== 'completed' || event.key === undefined || event.session !== this.#session) return event;
    const result = await this.#agent.result(this.#session, event.key).catch(() => undefined);
    return result?.output === undefined ? event : { ...event, result };
  }

  #gone(what: string): AgentError {
    return new AgentError('unknown_session', `Session "${this.#session}" ${what}.`);
  }
}
