import type { ChildProcess, Serializable } from 'node:child_process';
import { abortError, onAbort } from '@x/agent-base';

/** How a pool starts and keeps its processes. */
export interface ProcessPoolOptions<Job> {
  /** Gives the path of the program, which answers each message that it gets with one of its own. */
  readonly program: () => string;
  readonly args?: readonly string[];
  /** Options for Node. The host's own, and its `NODE_OPTIONS`, are not passed on. */
  readonly execArgv?: readonly string[];
  /** The most processes in use at once. Further callers wait in order. */
  readonly size: number;
  /** How long an unused process is kept. */
  readonly idleMs: number;
  /** Makes the error for a process that ended by itself during a job. `signal` is the one that ended it, if any. */
  readonly explainExit: (signal: NodeJS.Signals | null, cause: unknown, job: Job) => Error;
}

/** A process that one caller has to itself, so it can keep state from one job to the next. */
export interface PooledProcess<Job, Answer> {
  /** False once the process has ended or been killed. */
  readonly isAlive: boolean;
  /** Sends one job at a time. An abort kills the process, and rejects only once it has gone, with its locks. */
  ask(job: Job, signal?: AbortSignal): Promise<Answer>;
  /** Gives the process back for reuse if it is alive, and frees its place. */
  release(): void;
  /** Kills the process, and frees its place. */
  discard(): void;
}

/** Child processes for work that can hang, crash or use up memory. Only one with a job keeps the host alive. */
export interface ProcessPool<Job, Answer> {
  /** Runs one job in any process. */
  run(job: Job, signal?: AbortSignal): Promise<Answer>;
  /** Waits for a process, which the caller must release or discard. */
  acquire(signal?: AbortSignal): Promise<PooledProcess<Job, Answer>>;
  /** Kills the unused processes. A later job starts a new one. */
  close(): void;
}

/** Makes a pool, which starts no process until it has a job. */
export function processPool<Job, Answer>(options: ProcessPoolOptions<Job>): ProcessPool<Job, Answer> {
  const idle = new Map<ChildProcess, NodeJS.Timeout>();
  const waiting = new Set<() => void>();
  let inUse = 0;

  function takePlace(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const admit = (): void => {
        waiting.delete(admit);
        unsubscribe();
        inUse++;
        resolve();
      };
      waiting.add(admit);
      const unsubscribe = onAbort(signal, () => {
        waiting.delete(admit);
        reject(abortError(signal as AbortSignal));
      });
      admitNext();
    });
  }

  function admitNext(): void {
    if (inUse < options.size) waiting.values().next().value?.();
  }

  function freePlace(): void {
    inUse--;
    admitNext();
  }

  function leaveIdle(child: ChildProcess): ChildProcess {
    clearTimeout(idle.get(child));
    idle.delete(child);
    return child;
  }

  function kill(child: ChildProcess): void {
    leaveIdle(child).kill('SIGKILL');
  }

  function start(): ChildProcess {
    const { fork } = process.getBuiltinModule('node:child_process');
    const child = fork(options.program(), options.args ?? [], {
      serialization: 'advanced',
      execArgv: [...(options.execArgv ?? [])],
      env: { ...process.env, NODE_OPTIONS: undefined },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.unref();
    child.channel?.unref();
    return child.on('exit', () => leaveIdle(child)).on('error', () => kill(child));
  }

  async function acquire(signal?: AbortSignal): Promise<PooledProcess<Job, Answer>> {
    await takePlace(signal);
    let child: ChildProcess;
    try {
      const [unused] = idle.keys();
      child = unused ? leaveIdle(unused) : start();
    } catch (thrown) {
      freePlace();
      throw thrown;
    }
    let isHeld = true;
    const giveBack = (isWanted: boolean): void => {
      if (!isHeld) return;
      isHeld = false;
      if (isWanted && isAlive(child)) idle.set(child, setTimeout(kill, options.idleMs, child).unref());
      else kill(child);
      freePlace();
    };
    return {
      get isAlive() {
        return isAlive(child);
      },
      ask: (job, signal) => ask(child, job, signal, options.explainExit),
      release: () => giveBack(true),
      discard: () => giveBack(false),
    };
  }

  return {
    acquire,
    async run(job, signal) {
      const worker = await acquire(signal);
      return worker.ask(job, signal).finally(worker.release);
    },
    close() {
      for (const child of idle.keys()) kill(child);
    },
  };
}

function isAlive(child: ChildProcess): boolean {
  return child.connected && !child.killed && !hasExited(child);
}

function hasExited(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

async function ask<Job, Answer>(
  child: ChildProcess,
  job: Job,
  signal: AbortSignal | undefined,
  explainExit: ProcessPoolOptions<Job>['explainExit'],
): Promise<Answer> {
  if (signal?.aborted) throw abortError(signal);
  if (hasExited(child)) throw explainExit(child.signalCode, undefined, job);
  return new Promise((resolve, reject) => {
    // First, because it throws on a job that cannot be copied. Its answer and its errors come later.
    child.send(job as Serializable);
    const settle = (): void => {
      unsubscribe();
      child.off('message', answered).off('exit', ended).off('error', ended).unref();
    };
    const answered = (answer: Answer): void => {
      settle();
      resolve(answer);
    };
    const ended = (cause: unknown): void => {
      settle();
      reject(signal?.aborted ? abortError(signal) : explainExit(child.signalCode, cause, job));
    };
    const unsubscribe = onAbort(signal, () => child.kill('SIGKILL'));
    child.on('message', answered).on('exit', ended).on('error', ended).ref();
  });
}
