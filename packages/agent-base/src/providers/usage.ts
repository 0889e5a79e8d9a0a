import type { Usage } from '../model/provider.js';
import { type Counts, OPTIONAL_COUNTS } from '../model/usage.js';

type Count = number | null | undefined;

/** Usage from counts that a server may leave out, or get wrong. */
export function usageOf(given: { readonly [Name in keyof Usage]: Count }): Usage {
  const usage: Counts = {
    input: countOf(given.input),
    output: countOf(given.output),
    cachedInput: countOf(given.cachedInput),
  };
  for (const name of OPTIONAL_COUNTS) {
    const count = countOf(given[name]);
    if (count > 0) usage[name] = count;
  }
  return usage;
}

function countOf(given: Count): number {
  return Number.isSafeInteger(given) ? Math.max(given as number, 0) : 0;
}
