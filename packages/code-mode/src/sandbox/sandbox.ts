import { isDeepStrictEqual } from 'node:util';
import { Pool } from './pool.js';
import { type Input, outOfTime, type Start, type Turn } from './protocol.js';
import type { Thread } from './thread.js';

/** QuickJS cannot interrupt some built-ins, so a thread is stopped after twice a script's time and this much more. */
const GRACE_MS = 3000;

let pool: Pool | undefined;
let lastId = 0;

/** The inputs that a script has had in this process, and what it did with each. */
export type Journal = { readonly input: Input; readonly turn: Turn }[];

/**
 * A script on the pool. If its thread ends or is held up, its journal rebuilds it on another. A journal from an earlier
 * entry answers the inputs that it has, so a replay costs one job and not one for each call.
 */
export class Sandbox {
  readonly #id = ++lastId;
  readonly #maxCpuMs: number;
  readonly #journal: Journal;
  #sent = 0;
  #home: Thread | undefined;
  #cpuMs = 0;
  /** One timer for all turns, set anew at the start of each. */
  #watchdog: NodeJS.Timeout | undefined;
  #isRunning = false;
  #isClosed = false;

  constructor({ maxCpuMs }: Pick<Start, 'maxCpuMs'>, journal: Journal) {
    this.#journal = journal;
    this.#maxCpuMs = maxCpuMs;
  }

  /** Runs the script until it must wait. Await each turn before the next. */
  send(input: Input): Promise<Turn> {
    const known = this.#journal[this.#sent++];
    if (known && isDeepStrictEqual(known.input, input)) return Promise.resolve(known.turn);
    this.#journal.length = this.#sent - 1;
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
    clearTimeout(this.#watchdog);
    if (this.#isRunning) this.#home?.end(new Error('The script was stopped.'));
    else this.#home?.drop(this.#id);
  }

  async #run(thread: Thread, input: Input): Promise<Turn> {
    const hasMoved = thread !== this.#home;
    if (hasMoved) this.#home?.drop(this.#id);
    this.#home = thread;
    this.#isRunning = true;
    if (this.#watchdog) this.#watchdog.refresh();
    else this.#watchdog = setTimeout(() => this.#stopIfLate(), 2 * this.#maxCpuMs + GRACE_MS).unref();
    try {
      const earlier = hasMoved ? this.#journal.map((one) => one.input) : [];
      const turn = await thread.run({ script: this.#id, inputs: [...earlier, input] });
      if (!this.#isClosed) this.#journal.push({ input, turn });
      this.#cpuMs = turn.cpuMs;
      return turn;
    } finally {
      this.#isRunning = false;
    }
  }

  #stopIfLate(): void {
    if (!this.#isRunning) return;
    const sent = this.#sent;
    // The answer may have come while this thread was blocked, so messages get their turn first.
    setImmediate(() => {
      if (this.#isRunning && this.#sent === sent) this.#home?.end(new Error(outOfTime(this.#maxCpuMs)));
    });
  }
}
