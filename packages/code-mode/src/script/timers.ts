/** A `setTimeout` of a script. */
export interface Timer {
  readonly id: number;
  readonly dueAt: number;
}

/** A script's timers, by the time that they are due, and then by the order in which they were set. */
export class Timers {
  /** The next is last. */
  readonly #sorted: Timer[] = [];
  readonly #cleared = new Set<number>();

  get next(): Timer | undefined {
    while (this.#cleared.delete(this.#sorted.at(-1)?.id as number)) this.#sorted.pop();
    return this.#sorted.at(-1);
  }

  add(timers: readonly Timer[]): void {
    if (timers.length === 0) return;
    for (const timer of timers) this.#sorted.push(timer);
    this.#sorted.sort((a, b) => b.dueAt - a.dueAt || b.id - a.id);
  }

  clear(id: number): void {
    this.#cleared.add(id);
  }
}
