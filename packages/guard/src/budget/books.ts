import { isRecord, type Scope, type Session } from '@x/agent-base';
import { Account, NOTHING, type Spending } from './account.js';
import type { Pricer } from './prices.js';
import { usageCost } from './quote.js';

/** Finds the account that a run spends from, and keeps it across restarts. */
export interface Books {
  open(session: Session): Account | Promise<Account>;
  save(scope: Scope, account: Account): void;
}

/** One account in this process for all. */
export function sharedBooks(account: Account): Books {
  return { open: () => account, save() {} };
}

/** What one account has spent itself. Each notes only its own share, so that processes do not overwrite one another. */
type Share = { readonly from: number; readonly by: string; readonly spent: Spending };

/** An account, and the newest share of each other account on the same run or session. */
interface Ledger {
  readonly from: number;
  readonly id: string;
  readonly account: Account;
  readonly others: Map<string, Spending>;
  /** How many entries have been looked at. */
  read: number;
}

/** A damaged share must not turn the total into NaN, which no cap would stop. */
function isSpending(spent: unknown): boolean {
  return isRecord(spent) && Object.keys(NOTHING).every((name) => Number.isFinite(spent[name]));
}

/** An account for each run or session, kept in notes of that session. */
export function notedBooks(per: 'run' | 'session', pricerOf?: (model: string) => Promise<Pricer | undefined>): Books {
  // A budget that does not count money must not be taken for one that does.
  const key = `budget.${per}${pricerOf ? '.priced' : ''}`;
  const live = new WeakMap<Session, { readonly from: number; readonly opening: Promise<Ledger> }>();
  const ledgers = new WeakMap<Account, Ledger>();

  /** A session may be older than its budget. */
  async function fromLog({ entries }: Session, from: number): Promise<Spending> {
    const total = new Account();
    for (const entry of entries.slice(from)) {
      if (entry.type === 'tool-start') total.add({ toolCalls: 1 });
      if (entry.type !== 'request') continue;
      total.add({ ...usageCost(entry.usage, await pricerOf?.(entry.model)), timeMs: entry.ms });
    }
    return total.spent;
  }

  function catchUp(ledger: Ledger, { entries }: Session): void {
    for (; ledger.read < entries.length; ledger.read++) {
      const entry = entries[ledger.read];
      const share = entry?.type === 'note' && entry.key === key ? (entry.value as Share | undefined) : undefined;
      if (share?.from !== ledger.from || share.by === ledger.id || !isSpending(share.spent)) continue;
      ledger.account.catchUp(ledger.others.get(share.by) ?? NOTHING, share.spent);
      ledger.others.set(share.by, share.spent);
    }
  }

  async function create(session: Session, from: number): Promise<Ledger> {
    const id = crypto.randomUUID().slice(0, 13);
    const ledger: Ledger = { from, id, account: new Account(), others: new Map(), read: from };
    catchUp(ledger, session);
    if (ledger.others.size === 0) ledger.account.add(await fromLog(session, from));
    ledgers.set(ledger.account, ledger);
    return ledger;
  }

  const startOf = (session: Session): number => (per === 'run' ? session.run.position : 0);
  return {
    async open(session) {
      const from = startOf(session);
      let found = live.get(session);
      if (found?.from !== from) {
        found = { from, opening: create(session, from) };
        live.set(session, found);
      }
      const ledger = await found.opening;
      catchUp(ledger, session);
      return ledger.account;
    },
    save({ session, note }, account) {
      const ledger = ledgers.get(account);
      // A child's last request can end after the next run has begun.
      if (ledger?.from === startOf(session)) note(key, { from: ledger.from, by: ledger.id, spent: account.own });
    },
  };
}
