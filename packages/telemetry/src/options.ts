import { AgentError } from '@x/agent-base';

export function whole(name: string, value: number, least = 1): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  const range = Number.isFinite(least) ? ` of at least ${least}` : '';
  throw new AgentError('invalid_input', `\`${name}\` must be a whole number${range}, and is ${value}.`);
}

/** A time in epoch milliseconds. */
export function instant(name: string, value: Date | number | string): number {
  const time = new Date(value).getTime();
  if (!Number.isNaN(time)) return time;
  throw new AgentError(
    'invalid_input',
    `\`${name}\` must be a Date, an ISO date or epoch milliseconds, and is ${value}.`,
  );
}
