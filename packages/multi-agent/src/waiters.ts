import { abortError, onAbort } from '@x/agent-base';
import { startTimer } from '@x/agent-base/kit';
import type { Child } from './child.js';
import type { Leader } from './child-agent.js';
import type { Reader } from './mailbox.js';
import type { Pause } from './relay.js';
import type { TaskResult } from './task.js';

/** What a wait gives. `task` is the number that the task was given. Each `ok` or `failed` is given out once. */
export type WaitResult =
  | (TaskResult & { readonly path: string; readonly task: number })
  /** Needs answers before it can go on. */
  | (Pause & { readonly path: string })
  /** `idle`: no task is under way or unread. After a `timeout` the child works on. */
  | { readonly status: 'closed' | 'idle' | 'timeout'; readonly path?: string };

/** When to stop waiting for a child. */
export interface WaitOptions {
  /** Default: no limit. */
  readonly timeoutMs?: number;
  /** Rejects this wait, and leaves the child and its result alone. */
  readonly signal?: AbortSignal;
}

/** Who waits for which child. A change to one child costs the same however many others there are. */
export class Waiters {
  readonly paused = new Set<Child>();
  readonly busy = new Set<Child>();
  readonly #leader: Leader;
  readonly #ready = new Set<Child>();
  /** Under `undefined` are those that any child can wake. */
  readonly #checks = new Map<Child | undefined, Set<() => void>>();

  constructor(leader: Leader) {
    this.#leader = leader;
  }

  readonly changed = (child: Child): void => {
    this.#index(child);
    for (const key of [child, undefined]) for (const check of this.#checks.get(key) ?? []) check();
  };

  checkAll(): void {
    for (const checks of this.#checks.values()) for (const check of checks) check();
  }

  /** Waits for one child, or for any. A model's wait also ends when another child has a question for it to pass on. */
  wait(target: Child | undefined, reader: Reader, options: WaitOptions): Promise<WaitResult> {
    const { timeoutMs = Number.POSITIVE_INFINITY, signal } = options;
    if (signal?.aborted) return Promise.reject(abortError(signal));
    const now = this.#find(target, reader);
    if (now) return Promise.resolve(now);
    const key = this.#leader.host ? target : undefined;
    const checks = this.#checks.get(key) ?? new Set();
    this.#checks.set(key, checks);
    return new Promise((resolve) => {
      const end = (result: WaitResult | Promise<never>): void => {
        checks.delete(check);
        if (checks.size === 0) this.#checks.delete(key);
        cancelTimer();
        unsubscribe();
        resolve(result);
      };
      const check = (): void => {
        const result = this.#find(target, reader);
        if (result) end(result);
      };
      const cancelTimer = startTimer(timeoutMs, () => end({ status: 'timeout', path: target?.path }));
      const unsubscribe = onAbort(signal, () => end(Promise.reject(abortError(signal as AbortSignal))));
      checks.add(check);
    });
  }

  /** Takes up to `most` of a child's results. */
  take(child: Child, reader: Reader, most: number): WaitResult[] {
    const results = child.mailbox.take(reader, most).map((result) => ({ ...result, path: child.path }));
    this.#index(child);
    return results;
  }

  #index(child: Child): void {
    const keep = (set: Set<Child>, belongs: boolean) => (belongs ? set.add(child) : set.delete(child));
    keep(this.#ready, child.mailbox.hasResult);
    keep(this.busy, child.isBusy);
    keep(this.paused, child.pause !== undefined);
  }

  #find(target: Child | undefined, reader: Reader): WaitResult | undefined {
    const { host, status, tree } = this.#leader;
    const [ready] = target ? [target] : this.#ready;
    const [result] = ready?.mailbox.hasResult ? this.take(ready, reader, 1) : [];
    if (result) return result;
    const path = target?.path;
    const isBusy = target ? target.isBusy : this.busy.size > 0;
    if (!isBusy && (status === 'stopped' || target?.isClosed)) return { status: 'closed', path };
    if (tree.fault) return { status: 'idle', path };
    const [paused] = target && host ? [target] : this.paused;
    if (paused?.pause) return { ...paused.pause, path: paused.path };
    return isBusy ? undefined : { status: 'idle', path };
  }
}
