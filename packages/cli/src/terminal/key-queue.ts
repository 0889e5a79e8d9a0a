/** What a key does. If that takes time, it must change nothing once `signal` has aborted. */
type Action = (signal: AbortSignal) => Promise<void> | undefined;

/** Keeps typing in order: what follows a key that takes time, such as Tab, waits for it. */
export class KeyQueue {
  readonly #onChange: () => void;
  readonly #waiting: Action[] = [];
  #controller = new AbortController();
  #isBusy = false;

  /** `onChange` is called each time a key has had its effect. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get isEmpty(): boolean {
    return !this.#isBusy && this.#waiting.length === 0;
  }

  add(action: Action): void {
    this.#waiting.push(action);
    this.#advance();
  }

  /** Drops the keys that have had no effect yet. */
  clear(): void {
    this.#waiting.length = 0;
    this.#isBusy = false;
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  #advance(): void {
    const { signal } = this.#controller;
    while (!this.#isBusy && this.#waiting.length > 0) {
      const pending = this.#waiting.shift()?.(signal);
      this.#isBusy = pending !== undefined;
      this.#onChange();
      void pending?.finally(() => {
        if (signal.aborted) return;
        this.#isBusy = false;
        this.#onChange();
        this.#advance();
      });
    }
  }
}
