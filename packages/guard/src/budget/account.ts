import type { Attempt, Scope } from '@x/agent-base';
import { type Reservation, reservations } from '@x/agent-base/kit';
import type { Caps } from './caps.js';
import type { Pricer } from './prices.js';
import { NOTHING, plus, type Spending } from './spending.js';

/** What a run, a session, an owner or all who share a budget have spent. This base class keeps it only in memory. */
export class Account {
  /** The order in which accounts are reserved. For stored accounts it is the same in every process. */
  readonly rank: string;
  /** For each call in flight, what had been spent before it. The key is the call's `answers`, which all hooks share. */
  readonly calls = new Map<object, Spending>();
  readonly #reservations = reservations();
  #own = NOTHING;
  #busy = 0;
  #busySince = 0;

  constructor(rank: string) {
    this.rank = rank;
  }

  /** All that is known to be spent, here and elsewhere. */
  get spent(): Spending {
    return this.own;
  }

  /** What was spent through this object. */
  protected get own(): Spending {
    return this.#busy === 0 ? this.#own : plus(this.#own, { timeMs: Date.now() - this.#busySince });
  }

  add(amount: Partial<Spending>): void {
    this.#own = plus(this.#own, amount);
  }

  /** Starts the clock, and returns a function that stops it. Overlapping work is counted once. */
  startClock(): () => void {
    if (this.#busy++ === 0) this.#busySince = Date.now();
    return () => {
      if (--this.#busy === 0) this.add({ timeMs: Date.now() - this.#busySince });
    };
  }

  /** Reserves the most that a request can cost. Waits while other reservations leave too little. */
  reserve(attempt: Attempt, caps: Caps, price: Pricer | undefined): Promise<Reservation> {
    return this.#reservations.reserve(attempt, { left: () => caps.left(this.spent), refuse: caps.refuse, price });
  }

  /** Counts a call if there is room for it, and gives what had been spent before. */
  countCall(caps: Caps, _signal: AbortSignal): Spending | Promise<Spending> {
    const { spent } = this;
    caps.checkCall(spent);
    this.add({ toolCalls: 1 });
    return spent;
  }

  /** Reads what other processes have spent. Called before each request and call. */
  load(_scope: Scope): Promise<void> | undefined {
    return undefined;
  }

  /** Records what was spent here. Called after each request and call, and never fails. */
  save(_scope: Scope): Promise<void> | undefined {
    return undefined;
  }
}
