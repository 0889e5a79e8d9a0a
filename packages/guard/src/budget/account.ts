/** What has been spent. `usd` is counted only under a money cap. */
export type Spending = {
  readonly tokens: number;
  readonly usd: number;
  readonly toolCalls: number;
  readonly timeMs: number;
};

export type Cost = Pick<Spending, 'tokens' | 'usd'>;

export const NOTHING: Spending = { tokens: 0, usd: 0, toolCalls: 0, timeMs: 0 };
export const FREE: Cost = { tokens: 0, usd: 0 };

/** What one run, one session or all who share a budget have spent, and what their requests in flight may yet spend. */
export class Account {
  held: Cost = FREE;
  #spent = NOTHING;
  #theirs = { tokens: 0, usd: 0, toolCalls: 0 };
  #holds = 0;
  #busy = 0;
  #busySince = 0;
  readonly #waiting: (() => void)[] = [];

  get spent(): Spending {
    const { tokens, usd, toolCalls, timeMs } = this.own;
    const theirs = this.#theirs;
    return { tokens: tokens + theirs.tokens, usd: usd + theirs.usd, toolCalls: toolCalls + theirs.toolCalls, timeMs };
  }

  /** What was spent through this account alone, with the time of all. */
  get own(): Spending {
    if (this.#busy === 0) return this.#spent;
    return { ...this.#spent, timeMs: this.#spent.timeMs + Date.now() - this.#busySince };
  }

  add({ tokens = 0, usd = 0, toolCalls = 0, timeMs = 0 }: Partial<Spending>): void {
    const was = this.#spent;
    this.#spent = {
      tokens: was.tokens + tokens,
      usd: was.usd + usd,
      toolCalls: was.toolCalls + toolCalls,
      timeMs: was.timeMs + timeMs,
    };
  }

  /** Takes over what another account has spent since it was last seen. Their clocks may overlap, so time is not added. */
  catchUp(before: Spending, now: Spending): void {
    const was = this.#theirs;
    this.#theirs = {
      tokens: was.tokens + now.tokens - before.tokens,
      usd: was.usd + now.usd - before.usd,
      toolCalls: was.toolCalls + now.toolCalls - before.toolCalls,
    };
    this.add({ timeMs: Math.max(0, now.timeMs - this.own.timeMs) });
  }

  /** Starts the clock, which runs once however much goes on at the same time. Call the result to stop it. */
  work(): () => void {
    if (this.#busy++ === 0) this.#busySince = Date.now();
    return () => {
      if (--this.#busy === 0) this.add({ timeMs: Date.now() - this.#busySince });
    };
  }

  /** Reserves an amount. Call the result with what was really spent. */
  hold(most: Cost): (cost: Cost) => void {
    this.#holds++;
    this.held = { tokens: this.held.tokens + most.tokens, usd: this.held.usd + most.usd };
    return (cost) => {
      // With nothing held, no rounding error may be left to wait on.
      this.held =
        --this.#holds === 0 ? FREE : { tokens: this.held.tokens - most.tokens, usd: this.held.usd - most.usd };
      this.add(cost);
      for (const wake of this.#waiting.splice(0)) wake();
    };
  }

  /** Resolves when a reservation has been settled. */
  settled(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
