import { AgentError } from '@x/agent-base';

/** A limit that is not a number would compare as never reached. */
export function checkAmounts(options: Readonly<Record<string, unknown>>, least = 0): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || (typeof value === 'number' && value >= least)) continue;
    throw new AgentError('config', `\`${name}\` must be a number of at least ${least}, and is ${String(value)}.`);
  }
}
