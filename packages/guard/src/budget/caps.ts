import { AgentError } from '@x/agent-base';
import type { Cost } from '@x/agent-base/kit';
import { type Spending, UNITS } from './spending.js';

const SHOW: Record<keyof Spending, (amount: number) => string> = {
  tokens: (amount) => `${amount} tokens`,
  usd: (amount) => `$${Number(amount.toPrecision(4))}`,
  toolCalls: (amount) => `${amount} tool calls`,
  timeMs: (amount) => `${amount} ms`,
};

/** The parts of a budget's error messages. Each error has this object as its `cause`. */
export interface BudgetMessages {
  /** Such as "The run's". */
  readonly whose: string;
  fix(unit: keyof Spending): string;
}

/** The most that may be spent, with `Infinity` for no cap. */
export class Caps {
  readonly most: Spending;
  readonly #messages: BudgetMessages;

  constructor(most: Spending, messages: BudgetMessages) {
    this.most = most;
    this.#messages = messages;
  }

  /** The lower of each cap. */
  within({ most }: Caps): Caps {
    const lowest = UNITS.map((unit) => [unit, Math.min(this.most[unit], most[unit])]);
    return new Caps(Object.fromEntries(lowest), this.#messages);
  }

  /** What requests may still cost. Throws if the time is up. */
  left(spent: Spending): Cost {
    if (spent.timeMs >= this.most.timeMs) throw this.error('timeMs', spent.timeMs);
    return { tokens: this.most.tokens - spent.tokens, usd: this.most.usd - spent.usd };
  }

  /** Throws unless there is room for one more call. */
  checkCall({ toolCalls, timeMs }: Spending): void {
    if (toolCalls + 1 > this.most.toolCalls) throw this.error('toolCalls', toolCalls);
    if (timeMs >= this.most.timeMs) throw this.error('timeMs', timeMs);
  }

  /** The error for a request that `needs` more than is `left`. */
  readonly refuse = (needs: Cost, left: Cost): AgentError => {
    const unit = needs.tokens > left.tokens ? 'tokens' : 'usd';
    return this.error(unit, this.most[unit] - left[unit], needs[unit]);
  };

  error(unit: keyof Spending, spent: number, needs?: number): AgentError {
    const show = SHOW[unit];
    const next = needs === undefined ? '' : `, and the next request may take ${show(needs)}`;
    const found = `${this.#messages.whose} budget of ${show(this.most[unit])} has run out: it has spent ${show(spent)}`;
    return new AgentError('budget', `${found}${next}. ${this.#messages.fix(unit)}.`, { cause: this.#messages });
  }
}
