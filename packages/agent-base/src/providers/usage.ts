import type { Usage } from '../model/provider.js';

type Count = number | null | undefined;

/** Usage from counts that a server may leave out, or get wrong. */
export function usageOf(input: Count, output: Count, cachedInput: Count, cacheWrite?: Count): Usage {
  const usage = { input: countOf(input), output: countOf(output), cachedInput: countOf(cachedInput) };
  return countOf(cacheWrite) > 0 ? { ...usage, cacheWrite: countOf(cacheWrite) } : usage;
}

function countOf(given: Count): number {
  return Number.isSafeInteger(given) ? Math.max(given as number, 0) : 0;
}
