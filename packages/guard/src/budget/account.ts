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
  #holds = 0;
  #busy = 0;
  #busySince = 0;
  readonly #waiting: (() => void)[] = [];

  get spent(): Spending {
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

  /** Takes over what the log records, which another process may have added to. Work in flight here is newer. */
  catchUp(noted: Spending): void {
    const { tokens, toolCalls } = this.#spent;
    const isNewer = noted.tokens === tokens ? noted.toolCalls > toolCalls : noted.tokens > tokens;
    if (isNewer && this.#busy === 0) this.#spent = noted;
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
