import { AgentError } from '@x/agent-base';
import { deadline, type Deadline as LinkedSignal, startTimer } from '@x/agent-base/kit';

/** A signal that aborts with its parent, or after some time on a clock that can be stopped. */
export class Deadline {
  readonly signal: AbortSignal;
  readonly #linked: LinkedSignal;
  readonly #limitMs: number;
  #usedMs = 0;
  #since = 0;
  #stopTimer = (): void => {};

  constructor(limitMs: number, parent: AbortSignal | undefined) {
    this.#linked = deadline(Number.POSITIVE_INFINITY, parent);
    this.signal = this.#linked.signal;
    this.#limitMs = limitMs;
    this.#start();
  }

  /** Stops the clock until `waiting` is over. */
  async excluding<T>(waiting: Promise<T>): Promise<T> {
    this.#stopTimer();
    this.#usedMs += performance.now() - this.#since;
    const result = await waiting;
    if (!this.signal.aborted) this.#start();
    return result;
  }

  end(): void {
    this.#linked.clear();
    this.#stopTimer();
  }

  #start(): void {
    this.#since = performance.now();
    const message = `The model gave no valid answer within ${this.#limitMs} ms. Raise timeoutMs, or use a faster model.`;
    this.#stopTimer = startTimer(this.#limitMs - this.#usedMs, () =>
      this.#linked.abort(new AgentError('timeout', message)),
    );
  }
}
