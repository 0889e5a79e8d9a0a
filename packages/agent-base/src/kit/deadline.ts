import { onAbort } from '../abort.js';
import { AgentError } from '../error.js';
import { startTimer } from './timer.js';

/** A time limit, and what makes the reason that its signal aborts with. */
export interface TimeLimit {
  readonly ms: number;
  readonly reason: () => unknown;
}

/** A signal with a time limit. */
export interface Deadline {
  readonly signal: AbortSignal;
  /** Whether the time limit, and nothing else, aborted the signal. */
  readonly expired: boolean;
  /** Aborts the signal now. */
  abort(reason?: unknown): void;
  /** Stops the timer and stops following the other signals. Call it when the work ends. */
  clear(): void;
}

/**
 * A signal that aborts after `limit` milliseconds, by default with a `timeout` error, or with the reason of the first
 * of `signals` to abort. With `Infinity` it only links the signals. Unlike `AbortSignal.any`, it leaves nothing on a
 * long-lived signal once it is cleared or aborted.
 */
export function deadline(limit: number | TimeLimit, ...signals: (AbortSignal | undefined)[]): Deadline {
  const ms = typeof limit === 'number' ? limit : limit.ms;
  const controller = new AbortController();
  const stops: (() => void)[] = [];
  const clear = (): void => {
    for (const stop of stops.splice(0)) stop();
  };
  const abort = (reason?: unknown): void => {
    clear();
    controller.abort(reason);
  };
  const made = { signal: controller.signal, expired: false, abort, clear };
  stops.push(
    startTimer(ms, () => {
      made.expired = true;
      abort(typeof limit === 'number' ? new AgentError('timeout', `Timed out after ${ms} ms.`) : limit.reason());
    }),
  );
  for (const signal of signals) {
    if (signal && !made.signal.aborted) stops.push(onAbort(signal, () => abort(signal.reason)));
  }
  return made;
}
