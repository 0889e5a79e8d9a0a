import type { Scope, Session } from '@x/agent-base';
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

/** An account for each run or session, kept in a note of that session. */
export function notedBooks(per: 'run' | 'session', pricerOf?: (model: string) => Promise<Pricer | undefined>): Books {
  // A budget that does not count money must not overwrite the note of one that does.
  const key = `budget.${per}${pricerOf ? '.priced' : ''}`;
  const live = new WeakMap<Session, { readonly from: number; readonly opening: Promise<Account> }>();
  const starts = new WeakMap<Account, number>();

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

  function noteOf(session: Session, from: number): Spending | undefined {
    const note = session.notes.get(key) as { from: number; spent: Spending } | undefined;
    return note?.from === from ? note.spent : undefined;
  }

  async function create(session: Session, from: number): Promise<Account> {
    const account = new Account();
    account.add(noteOf(session, from) ?? (await fromLog(session, from)));
    starts.set(account, from);
    return account;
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
      const account = await found.opening;
      account.catchUp(noteOf(session, from) ?? NOTHING);
      return account;
    },
    save({ session, note }, account) {
      const from = starts.get(account);
      // A child's last request can end after the next run has begun.
      if (from === startOf(session)) note(key, { from, spent: account.spent });
    },
  };
}
