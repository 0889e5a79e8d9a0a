import { AgentError, CANCELLED } from './error.js';
import { startTimer } from './kit/timer.js';

export { MAX_TIMER_MS } from './kit/timer.js';

const listeners = new WeakMap<AbortSignal, (() => void)[]>();
const nothing = (): void => {};

/**
 * Calls `listener` on abort, or at once if that has happened, and returns a function that unsubscribes.
 * All share one real listener, because Node warns past ten and a thousand runs may share a signal.
 */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (!signal) return nothing;
  if (signal.aborted) {
    listener();
    return nothing;
  }
  const waiting = listeners.get(signal) ?? subscribe(signal);
  waiting.push(listener);
  return () => {
    const index = waiting.lastIndexOf(listener);
    if (index !== -1) waiting.splice(index, 1);
  };
}

function subscribe(signal: AbortSignal): (() => void)[] {
  const waiting: (() => void)[] = [];
  listeners.set(signal, waiting);
  signal.addEventListener('abort', () => {
    for (const listener of waiting.splice(0)) listener();
  });
  return waiting;
}

/** The error that an aborted signal stands for. */
export function abortError({ reason }: AbortSignal): AgentError {
  return reason instanceof AgentError ? reason : new AgentError('cancelled', CANCELLED.message, { cause: reason });
}

/** Settles like `work`, or rejects on abort without waiting for work that ignores the signal. */
export function abortable<T>(work: T | Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return Promise.resolve(work);
  return new Promise((resolve, reject) => {
    const unsubscribe = onAbort(signal, () => reject(abortError(signal)));
    Promise.resolve(work).then(
      (value) => {
        unsubscribe();
        resolve(value);
      },
      (error) => {
        unsubscribe();
        reject(error);
      },
    );
  });
}

/** As `abortable`, but on abort `work` still gets `graceMs()` to settle. */
export function abortableAfter<T>(work: T | Promise<T>, signal: AbortSignal, graceMs: () => number): Promise<T> {
  return new Promise((resolve, reject) => {
    let stop = nothing;
    const unsubscribe = onAbort(signal, () => {
      const ms = graceMs();
      if (ms > 0) stop = startTimer(ms, () => reject(abortError(signal)));
      else reject(abortError(signal));
    });
    const settle =
      <V>(end: (value: V) => void) =>
      (value: V) => {
        unsubscribe();
        stop();
        end(value);
      };
    Promise.resolve(work).then(settle(resolve), settle(reject));
  });
}

/** Waits for any length of time, or rejects on abort. With `Infinity`, only an abort ends the wait. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  let cancel = nothing;
  try {
    await abortable(new Promise<void>((resolve) => (cancel = startTimer(ms, resolve))), signal);
  } finally {
    cancel();
  }
}
