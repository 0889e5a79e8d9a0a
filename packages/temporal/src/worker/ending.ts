import { AgentError, cutText, type Session } from '@x/agent-base';
import type { Ending } from '../protocol.js';

const MAX_MESSAGE = 1000;

/** Where a log that is at rest stands. */
export function endingOf({ entries }: Session): Ending {
  const stop = entries.findLast((entry) => entry.type === 'stop');
  return { length: entries.length, error: stop?.code === undefined ? undefined : { code: stop.code } };
}

/** The ending for a run's own failure. It throws a failure of the machinery, after which the run goes on elsewhere. */
export function failureOf(thrown: unknown, session?: Session): Ending {
  if (!(thrown instanceof AgentError) || ['store', 'lease_lost', 'newer_format'].includes(thrown.code)) throw thrown;
  const { code, message, retryable, retryAfterMs, status } = thrown;
  const entries = session?.entries ?? [];
  const isLogged = entries.findLast((entry) => entry.type === 'stop')?.message === message;
  return {
    length: entries.length,
    error: { code, retryable, retryAfterMs, status, message: isLogged ? undefined : cutText(message, MAX_MESSAGE) },
  };
}
