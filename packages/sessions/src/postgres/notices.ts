import type { Lease } from '@x/agent-base';
import { type EventChannel, localChannel } from '../channel.js';
import { Listeners } from '../listeners.js';
import type { Connection, Query } from './connection.js';
import { channelName, type NotifyClient, piecesOf, postgresEvents } from './postgres-events.js';
import { keyOf, type Tables } from './tables.js';

const POLL_MS = 250;
/** How long the connection that listens outlasts its last listener, and the pause after a failure to make it. */
const LINGER_MS = 2000;
/** No session has this id. */
const CHANGES = '';

interface Options {
  readonly query: Query;
  readonly tables: Tables;
  readonly connection: Connection;
  readonly listen: string | boolean;
  /** Tells this store's notifications from those of others in the database. */
  storeName(): Promise<string>;
}

/** The payload of the notification that a session has changed. Even the longest id fits in one. */
export function noticeOf(session: string, isDue: boolean): string {
  return piecesOf((isDue ? '!' : '.') + session)[0] as string;
}

/** Tells of changes to sessions: at once by NOTIFY, and by polling for a driver's steps and where LISTEN does not work. */
export class Notices {
  /** The store's channel for live events. */
  readonly events: EventChannel;
  readonly #options: Options;
  readonly #sessions = new Listeners<Lease | undefined>();
  readonly #due = new Listeners<void>();
  /** The length of each watched session that its listeners have been told of. */
  readonly #lengths = new Map<string, number>();
  readonly #subscriptions = new Set<() => void>();
  #listening: Promise<() => void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #idleMs = 0;
  #isClosed = false;

  constructor(options: Options) {
    this.#options = options;
    const { query, listen } = options;
    const pool = {
      query: (text: string, values?: unknown[]) => query(text, values, 0),
      connect: () => this.#connect(),
    };
    const inner = listen === false ? localChannel() : postgresEvents(pool);
    this.events = {
      publish: async (session, message) => inner.publish(await this.#topicOf(session), message),
      subscribe: async (session, listener) => {
        const stop = await inner.subscribe(await this.#topicOf(session), listener);
        const unsubscribe = () => void (this.#subscriptions.delete(unsubscribe) && stop());
        this.#subscriptions.add(unsubscribe);
        if (this.#isClosed) unsubscribe();
        return unsubscribe;
      },
    };
  }

  /** Where a statement sends a `noticeOf`. */
  async channel(): Promise<string> {
    return channelName(await this.#topicOf(CHANGES));
  }

  /** Every run watches its session, so nothing is connected or asked before the first poll. */
  watch(session: string, listener: (by?: Lease) => void): () => void {
    const remove = this.#sessions.add(session, listener);
    this.#pollSoon();
    return () => {
      if (remove()) this.#lengths.delete(session);
    };
  }

  watchDue(listener: () => void): () => void {
    const remove = this.#due.add(CHANGES, listener);
    this.#listen();
    this.#pollSoon();
    return remove;
  }

  /** For an append that this store made. */
  appended(session: string, length: number, by: Lease | undefined, isDue: boolean): void {
    if (this.#sessions.has(session)) this.#lengths.set(session, length);
    this.#sessions.tell(session, by);
    if (isDue) this.#due.tell(CHANGES);
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    for (const unsubscribe of this.#subscriptions) unsubscribe();
  }

  async #topicOf(session: string): Promise<string> {
    return `${await this.#options.storeName()} ${session}`;
  }

  /** The client keeps the process alive only while a statement is in flight. */
  async #connect(): Promise<NotifyClient> {
    const { connection, listen } = this.#options;
    const client = await connection.newClient(typeof listen === 'string' ? listen : undefined);
    client.on('error', () => {});
    await client.connect();
    return {
      on: (event: string, listener: (value: never) => void) => client.on(event, listener),
      release: () => void client.end().catch(() => {}),
      query(text) {
        client.ref?.();
        return client.query(text).finally(() => client.unref?.());
      },
    };
  }

  #listen(): void {
    if (this.#listening || this.#isClosed) return;
    const listening = this.events.subscribe(CHANGES, (notice) => {
      this.#sessions.tell(notice.slice(1), undefined);
      if (notice.startsWith('!')) this.#due.tell(CHANGES);
    });
    this.#listening = listening;
    const forget = () => {
      if (this.#listening === listening) this.#listening = undefined;
    };
    // Something may have become due while the connection was being made.
    listening.then(
      () => this.#due.tell(CHANGES),
      () => setTimeout(forget, LINGER_MS).unref(),
    );
  }

  #pollSoon(): void {
    if (this.#isClosed) return;
    this.#timer ??= setTimeout(async () => {
      const isIdle = this.#sessions.isEmpty && this.#due.isEmpty;
      this.#idleMs = isIdle ? this.#idleMs + POLL_MS : 0;
      if (!isIdle) this.#listen();
      // The next round tries again, and an append reports an outage.
      if (!this.#sessions.isEmpty) await this.#poll().catch(() => {});
      this.#timer = undefined;
      if (!isIdle || (this.#listening && this.#idleMs < LINGER_MS)) return this.#pollSoon();
      this.#listening?.then((unsubscribe) => unsubscribe()).catch(() => {});
      this.#listening = undefined;
    }, POLL_MS).unref();
  }

  /** One statement for all watched sessions. */
  async #poll(): Promise<void> {
    const { query, tables } = this.#options;
    const sql = `SELECT name, length FROM ${tables.sessions} WHERE key = ANY($1)`;
    for (const row of await query<{ name: string; length: number }>(sql, [this.#sessions.topics.map(keyOf)], 0)) {
      const [session, length] = [JSON.parse(row.name), Number(row.length)];
      if (this.#lengths.get(session) !== length) this.appended(session, length, undefined, false);
    }
  }
}
