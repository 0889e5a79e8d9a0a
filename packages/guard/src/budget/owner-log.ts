import { AgentError, type Entry, type EntryBody, isRecord, messageOf, type SessionStore } from '@x/agent-base';
import { type Cost, RECORDS, toEntries } from '@x/agent-base/kit';
import { isSpending, NOTHING, type Spending } from './spending.js';

/** A calendar day or month in UTC. */
export type Period = 'day' | 'month';

/** What the requests in flight in one process can still cost. The process renews `until` for as long as it lives. */
export type Hold = Pick<Cost, keyof Cost> & { readonly until: number };

/** An owner's whole state. Each entry of the log holds all of it, so only the newest is needed. */
export type Balance = {
  /** Tells a writer whether an append that failed was written all the same. */
  readonly id: string;
  readonly spent: Spending;
  readonly holds: Readonly<Record<string, Hold>>;
};

const VERSION = 1;
const NOTE = 'budget.owner';
const BOOKMARK_EVERY = 64;
const EMPTY: Balance = { id: '', spent: NOTHING, holds: {} };

/** The period that holds the time `at`, such as `2027-01`. */
export function periodAt(period: Period | undefined, at: number): string {
  return period ? new Date(at).toISOString().slice(0, period === 'day' ? 10 : 7) : 'all';
}

/**
 * An owner's balance, as a log in a session store. The store appends only at the length that the writer has seen, so
 * no lock is needed, and a process that dies or freezes blocks no other.
 *
 * A store cannot say where a log ends, so bookmarks point near the end. There are two, rewritten in turn, so that one
 * is always whole. A bookmark that is lost or out of date only makes the first read longer.
 */
export class OwnerLog {
  readonly #store: SessionStore;
  readonly #owner: string;
  readonly #period: string;
  #id = '';
  #bookmarks: readonly string[] = [];
  #balance = EMPTY;
  #length = 0;
  #last: Entry | undefined;

  constructor(store: SessionStore, owner: string, period: string) {
    this.#store = store;
    this.#owner = owner;
    this.#period = period;
  }

  /** As last read or written. */
  get balance(): Balance {
    return this.#balance;
  }

  /** Reads to the end, and gives the balances that are new. */
  async read(): Promise<Balance[]> {
    try {
      if (!this.#id) await this.#findIds();
      if (this.#last) {
        // The overlap shows whether the log was deleted meanwhile.
        const tail = await this.#store.read(this.#id, this.#length - 1);
        if (isSame(tail[0], this.#last)) return this.#take(tail.slice(1), this.#length);
      }
      const from = await this.#bookmarked();
      const tail = from > 0 ? await this.#store.read(this.#id, from) : [];
      const isWhole = !tail.some(balanceIn);
      const entries = isWhole ? await this.#store.read(this.#id) : tail;
      [this.#balance, this.#last] = [EMPTY, undefined];
      return this.#take(entries, isWhole ? 0 : from);
    } catch (thrown) {
      throw this.#explain(thrown);
    }
  }

  /** Resolves to `false` if another writer has appended since the last read. */
  async append(balance: Balance, durable: boolean): Promise<boolean> {
    const at = this.#length;
    const entries = this.#entries(at, { v: VERSION, ...balance });
    try {
      if (!(await this.#store.append(this.#id, entries, { at, durable }))) return false;
    } catch (thrown) {
      throw this.#explain(thrown);
    }
    this.#take(entries, at);
    if (at > 0 && at % BOOKMARK_EVERY === 0) await this.#bookmark(at).catch(() => {});
    return true;
  }

  /** The ids have a hash of the owner, since an owner can be as long as any id. */
  async #findIds(): Promise<void> {
    const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(this.#owner)));
    const name = Array.from(hash.subarray(0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('');
    this.#id = `${RECORDS}/budget/${this.#period}/${name}`;
    this.#bookmarks = [0, 1].map((slot) => `${this.#id}/bookmark-${slot}`);
  }

  #take(entries: readonly Entry[], from: number): Balance[] {
    const balances = entries.flatMap((entry) => balanceIn(entry) ?? []);
    this.#balance = balances.at(-1) ?? this.#balance;
    this.#last = entries.at(-1) ?? this.#last;
    this.#length = from + entries.length;
    return balances;
  }

  /** A log begins by naming its owner, so that `deleteOwner` finds it, and by ending its run, so that it is never due. */
  #entries(at: number, value: Record<string, unknown>): Entry[] {
    const note = { type: 'note', key: NOTE, value } as EntryBody;
    const start: EntryBody = { type: 'start', owner: this.#owner, parent: RECORDS };
    const bodies: EntryBody[] = at === 0 ? [start, { type: 'stop', outcome: 'completed' }, note] : [note];
    return toEntries(bodies);
  }

  async #bookmark(position: number): Promise<void> {
    const id = this.#bookmarks[(position / BOOKMARK_EVERY) % 2] as string;
    await this.#store.delete(id);
    await this.#store.append(id, this.#entries(0, { v: VERSION, position }), { at: 0 });
  }

  async #bookmarked(): Promise<number> {
    const logs = await Promise.all(this.#bookmarks.map((id) => this.#store.read(id)));
    const positions = logs.map((entries) => valueIn(entries.at(-1))?.position as number);
    return Math.max(0, ...positions.filter(Number.isSafeInteger));
  }

  #explain(cause: unknown): AgentError {
    if (cause instanceof AgentError) return cause;
    return new AgentError('store', `Could not use the budget in "${this.#id}": ${messageOf(cause)}`, { cause });
  }
}

function valueIn(entry: Entry | undefined): Record<string, unknown> | undefined {
  if (entry?.type !== 'note' || entry.key !== NOTE || !isRecord(entry.value)) return undefined;
  const { v } = entry.value;
  if (v === VERSION) return entry.value;
  if (Number(v) > VERSION) {
    throw new AgentError('newer_format', `A stored budget has format ${v}. Upgrade @x/guard to read it.`);
  }
}

/** A damaged entry has no balance, and the one before it stands. */
function balanceIn(entry: Entry): Balance | undefined {
  const value = valueIn(entry);
  if (!value || !isSpending(value.spent) || !isRecord(value.holds)) return undefined;
  const isHold = (hold: unknown) => isRecord(hold) && [hold.tokens, hold.usd, hold.until].every(Number.isFinite);
  return Object.values(value.holds).every(isHold) ? (value as Balance) : undefined;
}

function isSame(a: Entry | undefined, b: Entry): boolean {
  return a?.at === b.at && valueIn(a)?.id === valueIn(b)?.id;
}
