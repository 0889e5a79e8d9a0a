/** A `setTimeout` of a script. */
export interface Timer {
  readonly id: number;
  readonly dueAt: number;
}

/** A script's timers, by the time that they are due, and then by the order in which they were set. */
export class Timers {
  /** The next is last. Their times leave out `#delayMs`. */
  readonly #sorted: Timer[] = [];
  readonly #cleared = new Set<number>();
  #delayMs = 0;

  get next(): Timer | undefined {
    while (this.#cleared.delete(this.#sorted.at(-1)?.id as number)) this.#sorted.pop();
    const timer = this.#sorted.at(-1);
    return timer && { id: timer.id, dueAt: timer.dueAt + this.#delayMs };
  }

  add(timers: readonly Timer[]): void {
    if (timers.length === 0) return;
    for (const { id, dueAt } of timers) this.#sorted.push({ id, dueAt: dueAt - this.#delayMs });
    this.#sorted.sort((a, b) => b.dueAt - a.dueAt || b.id - a.id);
  }

  /** Moves all that are set to a later time. */
  delay(ms: number): void {
    this.#delayMs += ms;
  }

  clear(id: number): void {
    this.#cleared.add(id);
  }
}
