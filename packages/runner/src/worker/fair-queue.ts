type Owner = string | undefined;

/** How many owners' last turns are remembered. One that is forgotten counts as never served. */
const MAX_TURNS = 10_000;

/** Sessions that wait for a slot. The owner with the fewest running goes next, and of those, who was served longest ago. */
export class FairQueue {
  readonly #waiting = new Map<Owner, Set<string>>();
  readonly #running = new Map<Owner, number>();
  readonly #turns = new Map<Owner, number>();
  #turn = 0;

  /** The owners that have sessions waiting. */
  get owners(): Owner[] {
    return [...this.#waiting.keys()];
  }

  add(id: string, owner: Owner): void {
    this.#waiting.set(owner, (this.#waiting.get(owner) ?? new Set<string>()).add(id));
  }

  /** The next session. It counts as running until `done` is called. */
  take(): { id: string; owner: Owner } | undefined {
    let best: { owner: Owner; ids: Set<string>; running: number; turn: number } | undefined;
    for (const [owner, ids] of this.#waiting) {
      const [running, turn] = [this.#running.get(owner) ?? 0, this.#turns.get(owner) ?? 0];
      if (!best || (running - best.running || turn - best.turn) < 0) best = { owner, ids, running, turn };
      if (turn === 0 && running === 0) break;
    }
    if (!best) return undefined;
    const { owner, ids, running } = best;
    const id = ids.values().next().value as string;
    ids.delete(id);
    if (ids.size === 0) this.#waiting.delete(owner);
    this.#running.set(owner, running + 1);
    this.#turns.delete(owner);
    this.#turns.set(owner, ++this.#turn);
    if (this.#turns.size > MAX_TURNS) this.#turns.delete(this.#turns.keys().next().value);
    return { id, owner };
  }

  done(owner: Owner): void {
    const running = (this.#running.get(owner) ?? 1) - 1;
    if (running === 0) this.#running.delete(owner);
    else this.#running.set(owner, running);
  }
}
