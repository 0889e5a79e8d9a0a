import { availableParallelism } from 'node:os';
import { Thread } from './thread.js';

/** How long a script waits for a busy thread before the pool finds it another. */
const PATIENCE_MS = 100;

interface Waiter {
  readonly home: Thread | undefined;
  /** What it would cost to rebuild the script on another thread. */
  readonly moveMs: number;
  readonly since: number;
  take(thread: Thread): void;
  reject(error: Error): void;
}

/**
 * The threads of a process. A script needs one only while it computes, so one thread serves many scripts, and more
 * start only when scripts are kept waiting.
 */
export class Pool {
  readonly #maxThreads = Math.max(4, availableParallelism());
  readonly #waiters = new Set<Waiter>();
  #threads: Thread[] = [];
  #timer: NodeJS.Timeout | undefined;

  /** Calls `take` with an idle thread: `home`, unless that has ended or another script holds it up. */
  request(waiter: Omit<Waiter, 'since'>): void {
    if (this.#waiters.size === 0 && waiter.home?.state === 'idle') waiter.take(waiter.home);
    else {
      this.#waiters.add({ ...waiter, since: performance.now() });
      this.#dispatch();
    }
  }

  #dispatch(): void {
    const now = performance.now();
    let needsThread = false;
    for (const waiter of this.#waiters) {
      const { home, moveMs, since } = waiter;
      const stays = home?.state === 'idle' || (home?.state === 'busy' && now - home.busySince < PATIENCE_MS + moveMs);
      const idle = this.#threads.find(({ state }) => state === 'idle');
      const thread = stays ? home : idle;
      if (thread?.state === 'idle') {
        this.#waiters.delete(waiter);
        waiter.take(thread);
      } else if (!stays) needsThread ||= this.#threads.length === 0 || now - since >= PATIENCE_MS;
      if (!idle && needsThread) break;
    }
    const mayGrow = this.#threads.length < this.#maxThreads && !this.#threads.some(({ state }) => state === 'starting');
    if (needsThread && mayGrow) this.#grow();
    if (this.#waiters.size === 0) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#dispatch();
    }, PATIENCE_MS).unref();
  }

  #grow(): void {
    try {
      this.#threads.push(new Thread((failedStart) => this.#onChange(failedStart)));
    } catch (error) {
      this.#onChange(error as Error);
    }
  }

  #onChange(failedStart: Error | undefined): void {
    this.#threads = this.#threads.filter(({ state }) => state !== 'ended');
    if (this.#waiters.size === 0) return;
    if (failedStart) {
      for (const waiter of this.#waiters) waiter.reject(failedStart);
      this.#waiters.clear();
    }
    this.#dispatch();
  }
}
