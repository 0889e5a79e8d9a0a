import { AgentError, type Middleware, NO_USAGE, type Scope, type SessionStore } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { Account } from './account.js';
import { type AccountRef, withAccount } from './accounts.js';
import { Caps } from './caps.js';
import { chargeCall, chargeRequest } from './charge.js';
import { notedAccounts } from './noted-account.js';
import { type BudgetOptions, capsOf, messagesOf } from './options.js';
import { OwnerAccount, spentIn } from './owner-account.js';
import { OwnerLog, periodAt } from './owner-log.js';
import { type Pricer, pricerOf } from './prices.js';
import { costOf, type Spending } from './spending.js';

/** What `budget` gives: middleware that can also say what was spent. */
export interface Budget extends Middleware {
  /** What has been spent from a shared budget. */
  spent(): Spending;
  /** What an owner has spent, in every process. With a `period`, in the one that holds the time `at`, by default now. */
  spentBy(store: SessionStore, owner: string, options?: { readonly at?: Date | number | string }): Promise<Spending>;
}

let sharedAccounts = 0;

/** Caps what is spent, by reserving before each request. Past a cap the run fails with `budget`, and can be resumed. */
export function budget(options: BudgetOptions): Budget {
  const most = capsOf(options);
  const messages = messagesOf(options);
  const caps = new Caps(most, messages);
  const { per = 'run', period, prices } = options;
  const capsMoney = Number.isFinite(most.usd);
  const pricers = new Map<string, Promise<Pricer | undefined>>();
  const shared = new Account(`local ${++sharedAccounts}`);
  const noted = per === 'run' || per === 'session' ? notedAccounts(per, capsMoney ? findPricer : undefined) : undefined;

  async function findPricer(model: string): Promise<Pricer | undefined> {
    if (!capsMoney && per !== 'owner') return undefined;
    if (!pricers.has(model)) pricers.set(model, pricerOf(model, prices));
    return pricers.get(model);
  }

  function ownerAccount({ session: { owner }, store }: Scope): AccountRef {
    if (owner === undefined) {
      const fix = 'Name one, as in agent.run(input, { session, owner })';
      throw new AgentError('config', `The budget is per owner, but this run has no owner. ${fix}.`);
    }
    const now = periodAt(period, Date.now());
    const id = `owner ${now} ${owner}`;
    return { id, create: () => new OwnerAccount(id, new OwnerLog(store, owner, now)) };
  }

  function spend<T>(scope: Scope, work: (account: Account) => Promise<T>): Promise<T> {
    return per === 'shared' ? work(shared) : withAccount(scope, noted?.of(scope.session) ?? ownerAccount(scope), work);
  }

  return {
    name: 'budget',
    reducers: noted ? [noted.reducer] : [],
    spent() {
      if (per === 'shared') return shared.spent;
      const other = "An owner's comes from spentBy(). A run's usage is in its result, a session's in its log";
      throw new AgentError('config', `spent() needs per: 'shared'. ${other}.`);
    },

    async spentBy(store, owner, query = {}) {
      if (per !== 'owner') throw new AgentError('config', "spentBy() needs per: 'owner'.");
      checkOptions('spentBy()', query, ['at']);
      const at = new Date(query.at ?? Date.now()).getTime();
      if (typeof store?.read !== 'function' || typeof owner !== 'string' || owner === '' || Number.isNaN(at)) {
        throw new AgentError('invalid_input', 'spentBy() takes a store, an owner, and if you like a date as { at }.');
      }
      const log = new OwnerLog(store, owner, periodAt(period, at));
      await log.read();
      return spentIn(log.balance, Date.now());
    },

    // A process that died between calls had a request in flight, whose prompt the vendor may have billed.
    async onAttach(scope) {
      const { run, openCalls, tokens } = scope.session;
      if (!noted || run.crashes === 0 || openCalls.length > 0) return;
      const price = await findPricer(scope.model.id);
      await spend(scope, async (account) => {
        account.add(costOf({ ...NO_USAGE, input: tokens }, price));
        await account.save(scope);
      });
    },

    async wrapRequest(attempt, next) {
      const { id } = attempt.model;
      const price = await findPricer(id);
      if (capsMoney && !price) {
        const fix = `Give it in dollars for a million tokens: prices: { '${id}': { input, output } }`;
        throw new AgentError('config', `The budget caps money, but no price is known for ${id}. ${fix}.`);
      }
      return spend(attempt, (account) => chargeRequest({ account, caps, price, scope: attempt }, attempt, next));
    },

    wrapTool(call, next) {
      if (call.answer?.decision === 'deny') return next();
      return spend(call, (account) => chargeCall(account, caps, call, next));
    },

    // Otherwise the parent's model would be told that a child failed, and would try to work around it.
    onEvent(event, scope) {
      const isChildsEnd = event.type === 'run-finished' && event.session !== scope.session.id;
      if (isChildsEnd && event.error?.cause === messages) scope.stop('budget', event.error.message);
    },
  };
}
