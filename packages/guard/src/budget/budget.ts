import { AgentError, type Attempt, abortable, callsOf, checkRange, MAX_TIMER_MS, type Middleware } from '@x/agent-base';
import { Account, type Cost, FREE, type Spending } from './account.js';
import { notedBooks, sharedBooks } from './books.js';
import { type ModelPrices, type Pricer, pricerOf } from './prices.js';
import { failureCost, type Quote, quoter, replyCost } from './quote.js';

/** The caps of `budget`. It needs at least one. */
export interface BudgetOptions {
  /** Input and output together. */
  readonly tokens?: number;
  /** US dollars. */
  readonly usd?: number;
  readonly toolCalls?: number;
  /** Time in requests and tool calls. Waiting for an approval or for the user does not count. */
  readonly timeMs?: number;
  /** Whose spending is capped. `shared` is all runs of all agents that use this object, in this process. Default `run`. */
  readonly per?: 'run' | 'session' | 'shared';
  readonly prices?: ModelPrices;
}

/** What `budget` gives: middleware that can also say what was spent. */
export interface Budget extends Middleware {
  /** What has been spent from a shared budget. */
  spent(): Spending;
}

const NO_CAP = Number.POSITIVE_INFINITY;
const WHOSE = { run: "The run's", session: "The session's", shared: 'The shared' };
const UNITS: Record<keyof Spending, (amount: number) => string> = {
  tokens: (amount) => `${amount} tokens`,
  usd: (amount) => `$${Number(amount.toPrecision(4))}`,
  toolCalls: (amount) => `${amount} tool calls`,
  timeMs: (amount) => `${amount} ms`,
};

/** Caps what is spent, by reserving before each request. Past a cap the run fails with `budget`, and can be resumed. */
export function budget(options: BudgetOptions): Budget {
  const caps = capsOf(options);
  const { per = 'run', prices } = options;
  const pricers = new Map<string, Promise<Pricer | undefined>>();
  const findPricer = (id: string) => pricers.get(id) ?? pricers.set(id, pricerOf(id, prices)).get(id);
  const isPriced = caps.usd < NO_CAP;
  const shared = new Account();
  const books =
    per === 'shared' ? sharedBooks(shared) : notedBooks(per, isPriced ? async (id) => findPricer(id) : undefined);
  /** A child that has this budget too sends each request through it twice. The first pass marks the request. */
  const CHARGED = Symbol('charged');

  /** The cause tells this budget's errors from those of others. */
  function spentError(account: Account, cap: keyof Spending, needs?: number): AgentError {
    const show = UNITS[cap];
    const next = needs === undefined ? '' : `, and the next request may take ${show(needs)}`;
    const found = `${WHOSE[per]} budget of ${show(caps[cap])} has run out: it has spent ${show(account.spent[cap])}${next}`;
    const fix = per === 'run' ? `Resume it with a fresh budget, or raise \`${cap}\`` : `Raise \`${cap}\`, then resume`;
    return new AgentError('budget', `${found}. ${fix}.`, { cause: caps });
  }

  /** Waits for what others hold, since most of it comes back. Refuses only when what is spent leaves no room. */
  async function reserve(account: Account, attempt: Attempt, price?: Pricer): Promise<[Quote, (cost: Cost) => void]> {
    const quoteFor = quoter(attempt, price);
    for (;;) {
      const { spent, held } = account;
      if (spent.timeMs >= caps.timeMs) throw spentError(account, 'timeMs');
      const left = { tokens: caps.tokens - spent.tokens, usd: caps.usd - spent.usd };
      const quote = quoteFor(left, held);
      const short = quote.tokens > left.tokens ? 'tokens' : 'usd';
      if (!quote.fits) throw spentError(account, short, quote[short]);
      const isFree = held === FREE || (quote.tokens + held.tokens <= left.tokens && quote.usd + held.usd <= left.usd);
      if (isFree) return [quote, account.hold(quote)];
      await abortable(account.settled(), attempt.signal);
    }
  }

  function withDeadline(account: Account, given: AbortSignal): { signal: AbortSignal; timer?: NodeJS.Timeout } {
    const leftMs = caps.timeMs - account.spent.timeMs;
    if (leftMs > MAX_TIMER_MS) return { signal: given };
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(spentError(account, 'timeMs')), leftMs);
    return { signal: AbortSignal.any([given, controller.signal]), timer };
  }

  return {
    name: 'budget',
    spent() {
      if (per === 'shared') return shared.spent;
      throw new AgentError(
        'config',
        "spent() needs per: 'shared'. A run's usage is in its result, a session's in its log.",
      );
    },

    async wrapRequest(attempt, next) {
      if (CHARGED in attempt.request) return next();
      const { id } = attempt.model;
      const price = isPriced ? await findPricer(id) : undefined;
      if (isPriced && !price) {
        const fix = `Give it in dollars for a million tokens: prices: { '${id}': { input, output } }`;
        throw new AgentError('config', `The budget caps money, but no price is known for ${id}. ${fix}.`);
      }
      const account = await books.open(attempt.session);
      const [{ maxOutputTokens }, settle] = await reserve(account, attempt, price);
      const stopClock = account.work();
      const { signal, timer } = withDeadline(account, attempt.signal);
      const isChild = attempt.path !== undefined;
      let { request } = attempt;
      if (maxOutputTokens !== undefined) request = { ...request, maxOutputTokens };
      if (isChild && per === 'shared') request = Object.assign({ [CHARGED]: true }, request);
      let cost = FREE;
      try {
        const reply = await abortable(next({ request, signal }), signal).catch((thrown) => {
          cost = failureCost({ ...attempt, signal }, thrown, price);
          throw thrown;
        });
        cost = replyCost(attempt, reply, price);
        // A child's calls do not pass its parent's `wrapTool`, so they are counted as they are asked for.
        const toolCalls = isChild && attempt.purpose === 'step' ? callsOf(reply.content).length : 0;
        if (toolCalls > 0 && account.spent.toolCalls + toolCalls > caps.toolCalls)
          throw spentError(account, 'toolCalls');
        account.add({ toolCalls });
        return reply;
      } finally {
        clearTimeout(timer);
        stopClock();
        settle(cost);
        books.save(attempt, account);
      }
    },

    async wrapTool(call, next) {
      const toolCalls = call.path === undefined ? 1 : 0;
      const account = await books.open(call.session);
      const { spent } = account;
      if (spent.toolCalls + toolCalls > caps.toolCalls)
        return call.stop('budget', spentError(account, 'toolCalls').message);
      if (spent.timeMs >= caps.timeMs) return call.stop('budget', spentError(account, 'timeMs').message);
      account.add({ toolCalls });
      const stopClock = account.work();
      try {
        const result = await next();
        // A call that waits comes through here again.
        if (!result || result.status === 'denied') account.add({ toolCalls: -toolCalls });
        return result;
      } finally {
        stopClock();
        books.save(call, account);
      }
    },

    // Otherwise the parent's model would be told that a child failed, and would try to work around it.
    onEvent(event, scope) {
      const isChildsEnd = event.type === 'run-finished' && event.session !== scope.session.id;
      if (isChildsEnd && event.error?.cause === caps) scope.stop('budget', event.error.message);
    },
  };
}

function capsOf({ per = 'run', prices = {}, ...given }: BudgetOptions = {}): Spending {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(UNITS, name));
  if (unknown || Object.values(given).every((cap) => cap === undefined)) {
    const found = unknown ? `budget() has no option \`${unknown}\`` : 'budget() needs a cap';
    throw new AgentError('config', `${found}. The caps are ${Object.keys(UNITS).join(', ')}.`);
  }
  if (!Object.hasOwn(WHOSE, per)) throw new AgentError('config', "`per` must be 'run', 'session' or 'shared'.");
  checkRange(given, 0);
  for (const [id, { input = Number.NaN, output = Number.NaN, ...cache }] of Object.entries(prices)) {
    for (const [name, price] of Object.entries({ input, output, ...cache }))
      checkRange({ [`${id}: ${name}`]: price }, 0);
  }
  const { tokens = NO_CAP, usd = NO_CAP, toolCalls = NO_CAP, timeMs = NO_CAP } = given;
  return { tokens, usd, toolCalls, timeMs };
}
