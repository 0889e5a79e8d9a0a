import type { Usage } from '../model/provider.js';

type Count = number | null | undefined;

/** Usage from counts that a server may leave out. */
export function usageOf(input: Count, output: Count, cachedInput: Count, cacheWrite?: Count): Usage {
  const usage = { input: input ?? 0, output: output ?? 0, cachedInput: cachedInput ?? 0 };
  return cacheWrite ? { ...usage, cacheWrite } : usage;
}
