import { FairQueue } from './fair-queue.js';

/** The work on one session, while it holds a slot. */
export interface Job {
  /** Resolves to how long to leave the session alone, or to nothing if it may be taken again at once. Never rejects. */
  readonly done: Promise<number | undefined>;
  /** Whether the job's run has this key, and has its end or pause in the log. */
  isEnding?(key: string | undefined): boolean;
  /** Leaves the run to another process. `signal` ends the wait for what is in flight. */
  release(signal: AbortSignal): Promise<void>;
}

/** What `Slots` needs of its worker. */
export interface SlotsOptions {
  readonly concurrency: number;
  /** `misses` counts the session's jobs in a row that ended with a delay. */
  begin(id: string, misses: number): Job;
  /** Called when a session's job and its delay are over, so that it may be due again. */
  onFree(id: string): void;
}

/** How long after its delay a session's misses are remembered. */
const FORGET_MS = 5000;

/** Begins a job for each due session, a bounded number at once, and holds back those that could not be driven. */
export class Slots {
  readonly queue = new FairQueue();
  readonly jobs = new Map<string, Job>();
  readonly #options: SlotsOptions;
  readonly #misses = new Map<string, { count: number; isHeld: boolean; timer: ReturnType<typeof setTimeout> }>();
  #isClosed = false;

  constructor(options: SlotsOptions) {
    this.#options = options;
  }

  /** The sessions that it would not take now. */
  get taken(): string[] {
    return [...this.jobs.keys(), ...[...this.#misses].flatMap(([id, { isHeld }]) => (isHeld ? id : []))];
  }

  /** Queues sessions, and fills the free slots. `isNews` says that they have changed, which ends any delay. */
  offer(sessions: readonly { id: string; owner: string | undefined }[], isNews = false): void {
    for (const { id, owner } of sessions) {
      if (isNews) this.#forget(id);
      if (!this.#isTaken(id)) this.queue.add(id, owner);
    }
    while (!this.#isClosed && this.jobs.size < this.#options.concurrency) {
      const next = this.queue.take();
      if (!next) return;
      if (this.#isTaken(next.id)) this.queue.done(next.owner);
      else this.#begin(next.id, next.owner);
    }
  }

  /** Begins no more jobs, and releases those under way. */
  async close(signal: AbortSignal): Promise<void> {
    this.#isClosed = true;
    for (const id of this.#misses.keys()) this.#forget(id);
    await Promise.all([...this.jobs.values()].map((job) => job.release(signal)));
  }

  #isTaken(id: string): boolean {
    return this.jobs.has(id) || this.#misses.get(id)?.isHeld === true;
  }

  #begin(id: string, owner: string | undefined): void {
    const misses = this.#misses.get(id)?.count ?? 0;
    this.#forget(id);
    const job = this.#options.begin(id, misses);
    this.jobs.set(id, job);
    job.done.then((delayMs) => {
      this.jobs.delete(id);
      this.queue.done(owner);
      if (this.#isClosed) return;
      if (delayMs === undefined) this.#options.onFree(id);
      else this.#hold(id, misses + 1, delayMs);
      this.offer([]);
    });
  }

  #hold(id: string, count: number, ms: number): void {
    const free = () => {
      this.#misses.set(id, { count, isHeld: false, timer: setTimeout(() => this.#forget(id), FORGET_MS).unref() });
      this.#options.onFree(id);
    };
    this.#misses.set(id, { count, isHeld: true, timer: setTimeout(free, ms) });
  }

  #forget(id: string): void {
    clearTimeout(this.#misses.get(id)?.timer);
    this.#misses.delete(id);
  }
}
