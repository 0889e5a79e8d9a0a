import type { Entry } from './entry.js';

/** The right to drive one session. */
export interface Lease {
  /** Aborts if the store learns that the lease has passed to another driver. */
  readonly signal?: AbortSignal;
  /**
   * For a lease that can run out. Called just before a tool runs, since the process may have been frozen while it
   * recorded the start. Rejects with `lease_lost` unless the lease is certain to be held.
   */
  confirm?(): Promise<void> | undefined;
  release(): Promise<void>;
}

/** The conditions of one append to a log. */
export interface AppendOptions {
  /** The number of entries that the log must have now. */
  readonly at: number;
  /** Given by the driver. Others append input and answers without one. */
  readonly lease?: Lease;
  /** The entries, and all before them, must survive a power cut by the time the append resolves. */
  readonly durable?: boolean;
}

/** Which page of session ids to give. */
export interface ListOptions {
  /** Only ids that sort after this one. */
  readonly after?: string;
  /** Default 100. */
  readonly limit?: number;
}

/** Keeps one append-only log for each session. `storeContract` in `/testing` checks an implementation. */
export interface SessionStore {
  /** The entries from position `from` on, exactly as appended. An unknown session has none. */
  read(session: string, from?: number): Promise<readonly Entry[]>;
  /**
   * Appends all of `entries` or none. Resolves to `false` if the log's length is not `at`.
   * Rejects with the code `lease_lost` if a lease is given and is no longer held.
   */
  append(session: string, entries: readonly Entry[], options: AppendOptions): Promise<boolean>;
  /** Takes the session's one lease, or resolves to `undefined` while another driver holds it. */
  acquire(session: string): Promise<Lease | undefined>;
  /** The ids of sessions that have entries, in ascending order. */
  list(options?: ListOptions): Promise<string[]>;
  delete(session: string): Promise<void>;
  /**
   * Keeps one text for a session that exists, in place of the last, until the session is deleted, and gives whether it
   * did. A long session opens quickly from this state. It holds parts of the conversation, and may be lost at any time.
   */
  saveState?(session: string, state: string): Promise<boolean>;
  /** The text that `saveState` was last given, unless it is lost or changed. */
  readState?(session: string): Promise<string | undefined>;
  /**
   * Calls `listener` soon after each append to the session, with the lease that it was made under where that is known,
   * and gives a function that unsubscribes. Extra calls do no harm. Without this method, a driver reads the log twice a
   * second to learn of a cancellation.
   */
  watch?(session: string, listener: (by?: Lease) => void): () => void;
  /**
   * For a store that no other process writes. Calls `listener` before each append or deletion resolves, and gives a
   * function that unsubscribes. With this method, `@x/sessions` keeps an index in memory instead of reading every log.
   */
  watchAll?(listener: (session: string, change: 'append' | 'delete') => void): () => void;
}
