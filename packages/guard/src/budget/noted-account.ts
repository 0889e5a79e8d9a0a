import { isRecord, type Reducer, type Scope, type Session, type Usage } from '@x/agent-base';
import { Account } from './account.js';
import type { AccountRef } from './accounts.js';
import type { Pricer } from './prices.js';
import { costOf, isSpending, minus, NOTHING, plus, type Spending } from './spending.js';

/**
 * A note of what one account object, `by`, has spent since the position `from`. A child can go on spending after its
 * run has moved to another process, so each object notes only its own share. The time is that of all, since clocks
 * overlap. `n` puts the notes of one object in order.
 */
type Share = { readonly from: number; readonly by: string; readonly n?: number; readonly spent: Spending };

/** What a log says of the spending of its session, or of its newest run. */
interface Noted {
  from: number;
  total: Spending;
  shares: Record<string, Share>;
  /** Until the first note, what the log itself shows: a session may be older than its budget. */
  earlier: { toolCalls: number; requests: { model: string; usage: Usage; ms: number }[] } | null;
}

type FindPricer = (model: string) => Promise<Pricer | undefined>;

const nothingNoted = (from: number): Noted => ({
  from,
  total: NOTHING,
  shares: {},
  earlier: { toolCalls: 0, requests: [] },
});

function notedIn(key: string, per: 'run' | 'session'): Reducer<Noted> {
  return {
    name: key,
    initial: () => nothingNoted(0),
    apply(state, entry, position) {
      if (entry.type === 'start' && per === 'run') Object.assign(state, nothingNoted(position));
      else if (entry.type === 'tool-start' && state.earlier) state.earlier.toolCalls++;
      else if (entry.type === 'request')
        state.earlier?.requests.push({ model: entry.model, usage: entry.usage, ms: entry.ms });
      else if (entry.type === 'note' && entry.key === key && isRecord(entry.value))
        addShare(state, entry.value as Share);
    },
  };
}

function addShare(state: Noted, share: Share): void {
  const last = Object.hasOwn(state.shares, share.by) ? state.shares[share.by] : undefined;
  if (share.from !== state.from || !isSpending(share.spent) || (share.n ?? 0) < (last?.n ?? 0)) return;
  const timeMs = Math.max(state.total.timeMs, share.spent.timeMs);
  state.total = { ...plus(state.total, minus(share.spent, last?.spent ?? NOTHING)), timeMs };
  state.shares[share.by] = share;
  state.earlier = null;
}

interface NotedAccounts {
  readonly reducer: Reducer<Noted>;
  of(session: Session): AccountRef;
}

/** Finds the account of a session, or of its newest run. `findPricer` is given if the account counts money. */
export function notedAccounts(per: 'run' | 'session', findPricer?: FindPricer): NotedAccounts {
  // An account that does not count money must not be taken for one that does.
  const reducer = notedIn(`budget.${per}${findPricer ? '.priced' : ''}`, per);
  return {
    reducer,
    of(session) {
      const from = per === 'run' ? session.run.position : 0;
      const id = `${reducer.name} ${from} ${session.id}`;
      return { id, create: () => new NotedAccount(id, reducer, from, findPricer) };
    },
  };
}

/** An account that is kept in notes of its session. */
class NotedAccount extends Account {
  readonly #reducer: Reducer<Noted>;
  readonly #from: number;
  readonly #findPricer: FindPricer | undefined;
  readonly #id = crypto.randomUUID().slice(0, 13);
  #notes = 0;
  #others = NOTHING;
  #isNew = true;
  #loading: Promise<void> | undefined;

  constructor(rank: string, reducer: Reducer<Noted>, from: number, findPricer: FindPricer | undefined) {
    super(rank);
    this.#reducer = reducer;
    this.#from = from;
    this.#findPricer = findPricer;
  }

  override get spent(): Spending {
    return plus(this.own, this.#others);
  }

  override load({ session }: Scope): Promise<void> | undefined {
    const { total, shares, earlier } = session.reduce(this.#reducer);
    this.#others = { ...minus(total, shares[this.#id]?.spent ?? NOTHING), timeMs: 0 };
    this.add({ timeMs: Math.max(0, total.timeMs - this.own.timeMs) });
    if (this.#isNew && earlier) this.#loading = this.#addEarlier(earlier);
    this.#isNew = false;
    return this.#loading;
  }

  async #addEarlier({ toolCalls, requests }: NonNullable<Noted['earlier']>): Promise<void> {
    this.add({ toolCalls });
    for (const { model, usage, ms } of [...requests]) {
      this.add({ ...costOf(usage, await this.#findPricer?.(model)), timeMs: ms });
    }
  }

  override save({ note }: Scope): undefined {
    const share: Share = { from: this.#from, by: this.#id, n: ++this.#notes, spent: this.own };
    note(this.#reducer.name, share, { keep: true });
  }
}
