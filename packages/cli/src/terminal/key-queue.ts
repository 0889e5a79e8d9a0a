type Action = () => Promise<void> | undefined;

/** Keeps typing in order: what follows a key that takes time, such as Tab, waits for it. */
export class KeyQueue {
  readonly #waiting: Action[] = [];
  #isBusy = false;

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  async add(action: Action): Promise<void> {
    this.#waiting.push(action);
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      while (!this.isEmpty) {
        const pending = this.#waiting.shift()?.();
        if (pending) await pending;
      }
    } finally {
      this.#isBusy = false;
    }
  }

  clear(): void {
    this.#waiting.length = 0;
  }
}
