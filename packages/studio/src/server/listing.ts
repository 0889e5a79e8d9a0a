import { type Redact, redactedLine } from '../view/redacted.js';
import type { Listed, Listing, Period } from '../view/shapes.js';
import type { Item } from './catalogue.js';

/** Which sessions to list, and the span of the charts. */
export interface Filter {
  readonly text?: string;
  readonly owner?: string;
  readonly status?: string;
  readonly minCost?: number;
  readonly order?: 'newest' | 'cost';
  readonly limit: number;
  /** The charts have `periods` bars of `periodMs` each, from `from` on. The page chooses these, in its time zone. */
  readonly from: number;
  readonly periodMs: number;
  readonly periods: number;
}

const MAX_OWNERS = 30;

/** The first sessions that match, with the totals and the charts of all that do. */
export function listing(items: readonly Item[], filter: Filter, redact: Redact): Omit<Listing, 'isComplete'> {
  const { owner, status, minCost = 0, order, limit, from, periodMs } = filter;
  const text = filter.text?.trim().toLowerCase() ?? '';
  // Only the title as it is shown may match, or a search could spell out a secret. The first test saves masking them all.
  const has = (line: string): boolean => line.toLowerCase().includes(text);
  const inTitle = ({ title }: Item): boolean => has(title) && has(redactedLine(title, redact));
  const matches = items.filter(
    (item) =>
      (!owner || item.owner === owner) &&
      (!status || item.status === status) &&
      item.cost >= minCost &&
      (!text || has(item.id) || inTitle(item)),
  );
  if (order === 'cost') matches.sort((a, b) => b.cost - a.cost);

  const empty = (index: number): Period => ({
    start: from + index * periodMs,
    cost: 0,
    unpriced: 0,
    failedRuns: 0,
    failedRequests: 0,
  });
  const periods = Array.from({ length: filter.periods }, (_, index) => empty(index));
  let cost = 0;
  for (const item of matches) {
    cost += item.cost;
    for (const hour of item.hours) {
      const period = hour.start >= from ? periods[Math.floor((hour.start - from) / periodMs)] : undefined;
      if (!period) continue;
      period.cost += hour.cost;
      period.unpriced += hour.unpriced;
      period.failedRuns += hour.failedRuns;
      period.failedRequests += hour.failedRequests;
    }
  }
  const shown = ({ entries: _entries, questions: _questions, hours: _hours, ...item }: Item): Listed => ({
    ...item,
    title: redactedLine(item.title, redact),
    error: item.error && redactedLine(item.error, redact),
  });
  return {
    sessions: matches.slice(0, limit).map(shown),
    count: matches.length,
    cost,
    isPartlyPriced: matches.some(({ isPartlyPriced }) => isPartlyPriced),
    periods,
    owners: ownersLike(items, owner),
  };
}

function ownersLike(items: readonly Item[], start = ''): string[] {
  const owners = new Set<string>();
  for (const { owner } of items) if (owner?.startsWith(start) && owners.add(owner).size >= MAX_OWNERS) break;
  return [...owners].sort();
}
