import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { type Job, THREAD_MARK, type Turn } from './protocol.js';

const IDLE_MS = 30_000;

/** A worker thread that runs scripts, one job at a time. While idle, it does not keep the process alive. */
export class Thread {
  state: 'starting' | 'idle' | 'busy' | 'ended' = 'starting';
  /** When its current job began. */
  busySince = 0;
  /** The scripts whose machines it holds. */
  readonly scripts = new Set<number>();
  readonly #worker: Worker;
  readonly #onChange: (failedStart?: Error) => void;
  readonly #idleTimer = setTimeout(() => this.#retire(), IDLE_MS).unref();
  #job: { resolve(turn: Turn): void; reject(error: Error): void } | undefined;

  /** `onChange` is called when the thread becomes idle, and when it ends. */
  constructor(onChange: (failedStart?: Error) => void) {
    this.#onChange = onChange;
    this.#worker = new Worker(createRequire(import.meta.url).resolve('@x/code-mode/worker'), {
      workerData: THREAD_MARK,
      env: {},
      execArgv: [],
      // Enough that QuickJS meets its own limit first, and reports the script's line.
      resourceLimits: { stackSizeMb: 16 },
    });
    this.#worker.on('message', (turn: Turn) => this.#onMessage(turn));
    this.#worker.on('error', (error: Error) => this.end(error));
    this.#worker.on('exit', () => this.end(new Error('The sandbox thread exited.')));
  }

  run(job: Job): Promise<Turn> {
    this.state = 'busy';
    this.busySince = performance.now();
    this.scripts.add(job.script);
    this.#worker.ref();
    this.#worker.postMessage(job);
    return new Promise((resolve, reject) => {
      this.#job = { resolve, reject };
    });
  }

  /** Frees a script's machine. */
  drop(script: number): void {
    if (this.scripts.delete(script)) this.#worker.postMessage({ script, inputs: [] } satisfies Job);
    if (this.state !== 'ended') this.#idleTimer.refresh();
  }

  /** Stops the thread. Its current job rejects with `reason`. */
  end(reason: Error): void {
    if (this.state === 'ended') return;
    const wasStarting = this.state === 'starting';
    this.state = 'ended';
    this.scripts.clear();
    clearTimeout(this.#idleTimer);
    this.#worker.terminate();
    this.#job?.reject(reason);
    this.#onChange(wasStarting ? reason : undefined);
  }

  #onMessage(turn: Turn): void {
    if (this.state === 'ended') return;
    this.state = 'idle';
    this.#worker.unref();
    this.#job?.resolve(turn);
    this.#job = undefined;
    this.#onChange();
  }

  #retire(): void {
    if (this.state === 'idle' && this.scripts.size === 0) this.end(new Error('The sandbox thread was idle.'));
    else this.#idleTimer.refresh();
  }
}
