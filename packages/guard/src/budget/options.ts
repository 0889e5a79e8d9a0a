import { AgentError, checkRange } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import type { BudgetMessages } from './caps.js';
import type { Period } from './owner-log.js';
import type { ModelPrices } from './prices.js';
import { type Spending, UNITS } from './spending.js';

/** The caps of `budget`. It needs at least one. */
export interface BudgetOptions {
  /** Input and output together. */
  readonly tokens?: number;
  /** US dollars. */
  readonly usd?: number;
  readonly toolCalls?: number;
  /** Time in requests and tool calls. Waiting for an approval or for the user does not count. */
  readonly timeMs?: number;
  /**
   * Whose spending is capped. `owner` is all runs of one owner, in every process that shares the agent's store.
   * `shared` is all runs of all agents that use this object, in this process. Default `run`.
   */
  readonly per?: 'run' | 'session' | 'owner' | 'shared';
  /** Starts an owner's budget afresh each calendar day or month, in UTC. Default: never. */
  readonly period?: Period;
  readonly prices?: ModelPrices;
}

const WHOSE = { run: "The run's", session: "The session's", owner: "The owner's", shared: 'The shared' };
const EACH = { day: 'daily', month: 'monthly' };

/** Checks the options, and gives the caps. */
export function capsOf(options: BudgetOptions = {}): Spending {
  checkOptions('budget()', options, [...UNITS, 'per', 'period', 'prices']);
  const { per = 'run', period, prices = {}, ...given } = options;
  if (Object.values(given).every((cap) => cap === undefined)) {
    throw new AgentError('config', `budget() needs a cap. The caps are ${UNITS.join(', ')}.`);
  }
  if (!Object.hasOwn(WHOSE, per)) {
    throw new AgentError('config', "`per` must be 'run', 'session', 'owner' or 'shared'.");
  }
  if (period !== undefined && (per !== 'owner' || !Object.hasOwn(EACH, period))) {
    throw new AgentError('config', "`period` must be 'day' or 'month', and needs per: 'owner'.");
  }
  checkRange(given, 0);
  for (const [id, { input = Number.NaN, output = Number.NaN, ...cache }] of Object.entries(prices)) {
    for (const [name, price] of Object.entries({ input, output, ...cache }))
      checkRange({ [`${id}: ${name}`]: price }, 0);
  }
  const { tokens = Infinity, usd = Infinity, toolCalls = Infinity, timeMs = Infinity } = given;
  return { tokens, usd, toolCalls, timeMs };
}

export function messagesOf({ per = 'run', period }: BudgetOptions): BudgetMessages {
  return {
    whose: period ? `${WHOSE[per]} ${EACH[period]}` : WHOSE[per],
    fix(unit) {
      if (per === 'run') return `Resume it with a fresh budget, or raise \`${unit}\``;
      return `Raise \`${unit}\`${period ? ` or wait for the next ${period} (UTC)` : ''}, then resume`;
    },
  };
}
