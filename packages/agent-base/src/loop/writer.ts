import { AgentError } from '../error.js';
import type { EntryBody } from '../log/entry.js';
import type { Change, Log } from '../log/log.js';
import type { Lease } from '../log/store.js';

export type Halt = Extract<EntryBody, { type: 'halt' }>;

/** What goes into one append. It takes more until the log is ready for it. */
interface Batch {
  readonly entries: EntryBody[];
  readonly starts: EntryBody[];
  readonly options: { readonly lease: Lease | undefined; durable: boolean };
  /** Whether the starts are written too. */
  started: boolean;
  readonly done: Promise<void>;
}

/** A crash leaves every started call unknown, so results get their turn between the starts of a large reply. */
const MAX_STARTS_IN_APPEND = 32;

/** The one way by which a run reaches its log. It holds the lease, and the queue of what belongs to no transaction. */
export class Writer {
  readonly log: Log;
  /** Stops that have been decided, also those that are not in the log yet. */
  readonly stops = new Set<Halt>();
  /** Set while an input or a reply is on its way. Nudges and stops must follow it in the log. */
  awaitsOutcome = false;
  readonly #mayStart: () => boolean;
  readonly #batches: Batch[] = [];
  #lease: Lease | undefined;
  /** Notes and usage, which go in front of the next append. */
  #records: EntryBody[] = [];
  /** Nudges, edits and stops, which go at the end of one. */
  #decisions: EntryBody[] = [];
  #state: 'open' | 'closed' | 'lost' = 'open';

  constructor(log: Log, lease: Lease | undefined, mayStart: () => boolean) {
    this.log = log;
    this.#lease = lease;
    this.#mayStart = mayStart;
  }

  /** Whether the queue holds something that changes what happens next. */
  get hasDecisions(): boolean {
    return this.#decisions.length > 0;
  }

  /** Takes a decision that was made outside any transaction. After `close` it is dropped. */
  queue(entry: EntryBody): void {
    if (this.#state !== 'open') return;
    if (entry.type === 'halt') this.stops.add(entry);
    (entry.type === 'note' ? this.#records : this.#decisions).push(entry);
  }

  /** Takes accounting, which no abort drops. A child can outlive the run, so after `close` it is written at once. */
  keep(entry: EntryBody): Promise<void> | undefined {
    if (this.#state === 'lost') return;
    this.#records.push(entry);
    if (this.#state === 'closed') return this.write([]);
  }

  /** Appends entries whole, with the queue. Writes that are ready together share one append. */
  write(entries: readonly EntryBody[], durable = false): Promise<void> {
    const batch = this.#batches[0] ?? this.#addBatch();
    for (const entry of this.#withQueue(entries)) batch.entries.push(entry);
    batch.options.durable ||= durable;
    return batch.done;
  }

  /** Appends what `decide` gives for the log as it stands. It is asked again if someone else appends first. */
  writeIf(decide: () => readonly EntryBody[], durable = false): Promise<void> {
    const records = this.#takeRecords();
    const decisions = this.#takeDecisions();
    const change = () => records.concat(decide(), decisions);
    return this.#commit(change, { lease: this.#lease, durable });
  }

  /** Records a call's start, unless by then the run may start nothing. Resolves to whether it did. */
  start(entry: EntryBody, durable: boolean): Promise<boolean> {
    const last = this.#batches.at(-1);
    const batch = last && last.starts.length < MAX_STARTS_IN_APPEND ? last : this.#addBatch();
    // What is queued may be a stop, or the count of this very call.
    for (const queued of this.#withQueue([])) (this.#batches[0] as Batch).entries.push(queued);
    batch.starts.push(entry);
    batch.options.durable ||= durable;
    return batch.done.then(() => batch.started);
  }

  /** Waits for the appends in flight. Later accounting is written without the lease. */
  async close(): Promise<void> {
    const isIdle = this.#records.length + this.#decisions.length + this.#batches.length === 0;
    const flushed = this.#state === 'open' && !isIdle ? this.write([]) : undefined;
    if (this.#state === 'open') this.#state = 'closed';
    try {
      await flushed;
    } finally {
      if (this.#state === 'closed') this.#lease = undefined;
    }
  }

  /** Another driver has the session, so late writes are dropped. */
  loseLease(): void {
    this.#state = 'lost';
  }

  #withQueue(entries: readonly EntryBody[]): readonly EntryBody[] {
    if (this.#records.length + this.#decisions.length === 0) return entries;
    return this.#takeRecords().concat(entries, this.#takeDecisions());
  }

  #takeRecords(): EntryBody[] {
    return this.#records.splice(0);
  }

  #takeDecisions(): EntryBody[] {
    return this.awaitsOutcome ? [] : this.#decisions.splice(0);
  }

  #addBatch(): Batch {
    const entries: EntryBody[] = [];
    const starts: EntryBody[] = [];
    const options = { lease: this.#lease, durable: false };
    const change = () => {
      if (this.#batches[0] === batch) this.#batches.shift();
      batch.started = starts.length > 0 && this.#mayStart();
      return batch.started ? entries.concat(starts) : entries;
    };
    const batch: Batch = { entries, starts, options, started: false, done: this.#commit(change, options) };
    this.#batches.push(batch);
    return batch;
  }

  #commit(change: Change, options: Batch['options']): Promise<void> {
    const done = this.log.commit(change, options);
    if (!options.lease) return done;
    done.catch((thrown) => {
      if (thrown instanceof AgentError && thrown.code === 'lease_lost') this.loseLease();
    });
    return done;
  }
}
