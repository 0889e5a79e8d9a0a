import { AgentError, MAX_TIMER_MS, onAbort } from '@x/agent-base';

/** A signal that aborts with its parent, or after some time on a clock that can be stopped. */
export class Deadline {
  readonly signal: AbortSignal;
  readonly #controller = new AbortController();
  readonly #unfollow: () => void;
  readonly #limitMs: number;
  #usedMs = 0;
  #since = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(limitMs: number, parent: AbortSignal | undefined) {
    this.signal = this.#controller.signal;
    this.#unfollow = onAbort(parent, () => this.#controller.abort(parent?.reason));
    this.#limitMs = limitMs;
    this.#start();
  }

  /** Stops the clock until `waiting` is over. */
  async excluding<T>(waiting: Promise<T>): Promise<T> {
    clearTimeout(this.#timer);
    this.#usedMs += performance.now() - this.#since;
    const result = await waiting;
    if (!this.signal.aborted) this.#start();
    return result;
  }

  end(): void {
    this.#unfollow();
    clearTimeout(this.#timer);
  }

  #start(): void {
    this.#since = performance.now();
    const message = `The model gave no valid answer within ${this.#limitMs} ms. Raise timeoutMs, or use a faster model.`;
    const leftMs = Math.min(Math.max(0, this.#limitMs - this.#usedMs), MAX_TIMER_MS);
    this.#timer = setTimeout(() => this.#controller.abort(new AgentError('timeout', message)), leftMs);
  }
}
