import { isRecord, type Usage } from '@x/agent-base';
import type { Cost } from '@x/agent-base/kit';
import type { Pricer } from './prices.js';

/** What has been spent. `usd` is counted under a money cap, and for an owner whenever the model has a price. */
export type Spending = {
  readonly tokens: number;
  readonly usd: number;
  readonly toolCalls: number;
  readonly timeMs: number;
};

export const NOTHING: Spending = { tokens: 0, usd: 0, toolCalls: 0, timeMs: 0 };
export const UNITS = ['tokens', 'usd', 'toolCalls', 'timeMs'] as const;

export function plus(a: Spending, b: Partial<Spending>): Spending {
  const { tokens = 0, usd = 0, toolCalls = 0, timeMs = 0 } = b;
  return { tokens: a.tokens + tokens, usd: a.usd + usd, toolCalls: a.toolCalls + toolCalls, timeMs: a.timeMs + timeMs };
}

export function minus(a: Spending, { tokens, usd, toolCalls, timeMs }: Spending): Spending {
  return plus(a, { tokens: -tokens, usd: -usd, toolCalls: -toolCalls, timeMs: -timeMs });
}

/** A damaged record must not turn a total into NaN, which no cap would stop. */
export function isSpending(value: unknown): value is Spending {
  return isRecord(value) && UNITS.every((unit) => Number.isFinite(value[unit]));
}

export function costOf(usage: Usage, price: Pricer | undefined): Cost {
  return { tokens: usage.input + usage.output, usd: price?.(usage) ?? 0 };
}
