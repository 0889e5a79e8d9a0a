import { Pool } from './pool.js';
import { type Input, outOfTime, type Start, type Turn } from './protocol.js';
import type { Thread } from './thread.js';

/** QuickJS cannot interrupt some built-ins, so a thread is stopped after twice a script's time and this much more. */
const GRACE_MS = 3000;

let pool: Pool | undefined;
let lastId = 0;

/** A script on the pool. If its thread ends or is held up, the script's inputs rebuild it on another. */
export class Sandbox {
  readonly #id = ++lastId;
  readonly #maxCpuMs: number;
  readonly #inputs: Input[] = [];
  #home: Thread | undefined;
  #cpuMs = 0;
  #isRunning = false;
  #isClosed = false;

  constructor({ maxCpuMs }: Pick<Start, 'maxCpuMs'>) {
    this.#maxCpuMs = maxCpuMs;
  }

  /** Runs the script until it must wait. Await each turn before the next. */
  send(input: Input): Promise<Turn> {
    this.#inputs.push(input);
    return new Promise((resolve, reject) => {
      const take = (thread: Thread) => {
        if (this.#isClosed) reject(new Error('The script was stopped.'));
        else this.#run(thread, input).then(resolve, reject);
      };
      pool ??= new Pool();
      pool.request({ home: this.#home, moveMs: this.#cpuMs, take, reject });
    });
  }

  close(): void {
    this.#isClosed = true;
    if (this.#isRunning) this.#home?.end(new Error('The script was stopped.'));
    else this.#home?.drop(this.#id);
  }

  async #run(thread: Thread, input: Input): Promise<Turn> {
    const hasMoved = thread !== this.#home;
    if (hasMoved) this.#home?.drop(this.#id);
    this.#home = thread;
    this.#isRunning = true;
    const sent = this.#inputs.length;
    // The answer may have come while this thread was blocked, so messages get their turn first.
    const stopIfLate = () => {
      if (this.#isRunning && this.#inputs.length === sent) thread.end(new Error(outOfTime(this.#maxCpuMs)));
    };
    const watchdog = setTimeout(() => setImmediate(stopIfLate), 2 * this.#maxCpuMs + GRACE_MS);
    try {
      const turn = await thread.run({ script: this.#id, inputs: hasMoved ? this.#inputs : [input] });
      this.#cpuMs = turn.cpuMs;
      return turn;
    } finally {
      this.#isRunning = false;
      clearTimeout(watchdog);
    }
  }
}
