import { AgentError, sleep } from '@x/agent-base';

/** Spaces out the requests to each host. */
export interface Pacer {
  /** Waits for the host's turn and takes it, or throws if that would be after `deadline`. */
  takeTurn(host: string, deadline: number, signal: AbortSignal | undefined): Promise<void>;
  /** Keeps the host's next request at least `ms` from now. */
  holdOff(host: string, ms: number): void;
}

const MIN_SWEEP = 1000;

export function createPacer(intervalMs: number): Pacer {
  const freeAt = new Map<string, number>();
  let sweepAt = MIN_SWEEP;
  const waitFor = (host: string): number => (freeAt.get(host) ?? 0) - performance.now();

  function holdOff(host: string, ms: number): void {
    if (freeAt.size >= sweepAt) {
      for (const other of freeAt.keys()) if (waitFor(other) <= 0) freeAt.delete(other);
      sweepAt = MIN_SWEEP + 2 * freeAt.size;
    }
    if (ms > waitFor(host)) freeAt.set(host, performance.now() + ms);
  }

  return {
    holdOff,
    async takeTurn(host, deadline, signal) {
      // Looked at again after each sleep, since another call or a Retry-After may have moved it.
      for (let wait = waitFor(host); wait > 0; wait = waitFor(host)) {
        if (performance.now() + wait > deadline) {
          const message = `${host} takes no further request for ${Math.ceil(wait / 1000)} s. Try later, or use another source.`;
          throw new AgentError('rate_limit', message, { retryAfterMs: wait });
        }
        await sleep(wait, signal);
      }
      holdOff(host, intervalMs);
    },
  };
}
