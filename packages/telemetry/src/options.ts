import { AgentError } from '@x/agent-base';

/** A time in epoch milliseconds. */
export function instant(name: string, value: Date | number | string): number {
  const time = new Date(value).getTime();
  if (!Number.isNaN(time)) return time;
  throw new AgentError(
    'invalid_input',
    `\`${name}\` must be a Date, an ISO date or epoch milliseconds, and is ${value}.`,
  );
}
