import { addUsage, type Entry, NO_USAGE } from '@x/agent-base';
import { priceOf } from '@x/guard';

const compact = (tokens: number): string => (tokens < 10_000 ? String(tokens) : `${(tokens / 1000).toFixed(1)}k`);

/** The tokens, cache hits and cost of the requests among these entries, those of children included. */
export async function usageLine(entries: readonly Entry[]): Promise<string> {
  const requests = entries.filter((entry) => entry.type === 'request');
  const { input, output, cachedInput } = requests.reduce((sum, { usage }) => addUsage(sum, usage), NO_USAGE);
  if (input + output === 0) return 'no token counts reported';
  const prices = await Promise.all(requests.map(({ model, usage, meta }) => meta?.usd ?? priceOf(model, usage)));
  const known = prices.filter((price) => price !== undefined);
  const usd = known.reduce((sum, price) => sum + price, 0);
  const cost = `${known.length < prices.length ? 'at least ' : ''}$${usd.toFixed(usd < 1 ? 4 : 2)}`;
  const cached = `${Math.round((100 * cachedInput) / Math.max(1, input))}% cached`;
  return `${compact(input)} in (${cached}) · ${compact(output)} out · ${known.length > 0 ? cost : 'no price known'}`;
}
