import { AgentError } from './error.js';

/** Refuses any option that is given and is not a number from `least` to `most`. */
export function checkRange(options: Record<string, unknown>, least: number, most = Number.POSITIVE_INFINITY): void {
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of at least ${least}`;
  const bad = Object.entries(options).find(
    ([, value]) => value !== undefined && !(typeof value === 'number' && value >= least && value <= most),
  );
  if (bad) throw new AgentError('config', `\`${bad[0]}\` must be a number ${range}, and is ${String(bad[1])}.`);
}
