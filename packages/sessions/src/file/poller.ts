/** Each check is a system call, so this keeps an idle process to a small share of a core. */
const QUIET_CHECKS_A_SECOND = 2000;
/** How long after a change a check still runs at every tick. */
const BUSY_MS = 5000;

/** Runs many checks on one timer. Those that found a change lately run at every tick, and the rest take turns. */
export class Poller {
  readonly #ms: number;
  /** With the time of their last change. */
  readonly #busy = new Map<() => boolean, number>();
  /** In the order of their turns. */
  readonly #quiet = new Set<() => boolean>();
  #timer: NodeJS.Timeout | undefined;

  constructor(ms: number) {
    this.#ms = ms;
  }

  /** `check` gives whether it found a change. Gives a function that removes it. */
  add(check: () => boolean): () => void {
    this.#quiet.add(check);
    this.#timer ??= setInterval(() => this.#tick(), this.#ms).unref();
    return () => {
      this.#busy.delete(check);
      this.#quiet.delete(check);
    };
  }

  #tick(): void {
    const now = Date.now();
    const due = [...this.#busy.keys()];
    const most = due.length + (QUIET_CHECKS_A_SECOND * this.#ms) / 1000;
    for (const check of this.#quiet) if (due.push(check) >= most) break;
    const isKept = (check: () => boolean): boolean => this.#busy.has(check) || this.#quiet.has(check);
    for (const check of due) {
      // A listener may remove any check, its own too.
      const hasChanged = isKept(check) && check();
      if (!isKept(check)) continue;
      const changedAt = hasChanged ? now : (this.#busy.get(check) ?? -Infinity);
      this.#quiet.delete(check);
      if (now - changedAt < BUSY_MS) this.#busy.set(check, changedAt);
      else {
        this.#busy.delete(check);
        this.#quiet.add(check);
      }
    }
    if (due.length > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
