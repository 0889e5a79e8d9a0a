import { type Attempt, abortError, messageOf, onAbort, type Scope, sleep } from '@x/agent-base';
import { type Cost, type Quote, quoter, type Reservation, serial } from '@x/agent-base/kit';
import { Account } from './account.js';
import type { Caps } from './caps.js';
import type { Balance, Hold, OwnerLog } from './owner-log.js';
import type { Pricer } from './prices.js';
import { minus, NOTHING, plus, type Spending, UNITS } from './spending.js';

const RENEW_MS = 5000;
/** A hold that is not renewed within this time counts as spent. If its process comes back, the total is corrected. */
const HOLD_LIFE_MS = 15_000;
/** After this long, an expired hold is added to the total permanently. */
const FORGET_MS = 60 * 60_000;
/** The first and the longest polling interval of a request that waits for another process. */
const POLL_MS = { first: 10, most: 250 };

/** The next balance, while requests and calls are admitted into it. */
interface Draft {
  spent: Spending;
  /** Reserved by all live processes together. */
  held: Spending;
  readonly quotes: Quote[];
  calls: number;
  isDurable: boolean;
}

interface Waiter {
  /** Gives what to do once the draft is written, or nothing to go on waiting. Throws to refuse. */
  admit(draft: Draft): (() => void) | undefined;
  reject(error: unknown): void;
}

/** What an owner has spent. That includes all that a process held when it died, since the vendor may have billed it. */
export function spentIn({ spent, holds }: Balance, now: number, alive?: string): Spending {
  const dead = Object.entries(holds).filter(([id, { until }]) => id !== alive && until <= now);
  return dead.reduce((sum, [, hold]) => plus(sum, hold), spent);
}

/** An account that processes share through a store. All changes that are ready together go into one append. */
export class OwnerAccount extends Account {
  readonly #log: OwnerLog;
  readonly #id = crypto.randomUUID();
  readonly #inFlight = new Set<Cost>();
  readonly #requests = new Set<Waiter>();
  readonly #calls = new Set<Waiter>();
  /** The part of `own` that is in the log, and what that would be after each append whose outcome is not known. */
  #saved = NOTHING;
  readonly #unconfirmed = new Map<string, Spending>();
  readonly #inOrder = serial();
  #next: Promise<unknown> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #pollMs = POLL_MS.first;

  constructor(rank: string, log: OwnerLog) {
    super(rank);
    this.#log = log;
  }

  override get spent(): Spending {
    return plus(spentIn(this.#log.balance, Date.now(), this.#id), minus(this.own, this.#saved));
  }

  override reserve(attempt: Attempt, caps: Caps, price: Pricer | undefined): Promise<Reservation> {
    const quoteFor = quoter(attempt, { refuse: caps.refuse, price });
    return this.#wait(this.#requests, attempt.signal, (draft) => {
      const quote = quoteFor(caps.left(draft.spent), draft.held);
      if (!quote) return undefined;
      draft.held = plus(draft.held, quote);
      draft.quotes.push(quote);
      draft.isDurable = true;
      return () => {
        this.#inFlight.add(quote);
        return { request: quote.request, release: () => void this.#inFlight.delete(quote) };
      };
    });
  }

  override countCall(caps: Caps, signal: AbortSignal): Promise<Spending> {
    return this.#wait(this.#calls, signal, (draft) => {
      const { spent } = draft;
      caps.checkCall(spent);
      draft.spent = plus(spent, { toolCalls: 1 });
      draft.calls++;
      draft.isDurable ||= Number.isFinite(caps.most.toolCalls);
      return () => spent;
    });
  }

  /** A store error here must not lose a reply that was paid for. Its hold stays in the log until a later write. */
  override async save({ warn }: Scope): Promise<void> {
    const failure = await this.#sync();
    if (failure) warn('store', `The owner's spending is not recorded yet: ${messageOf(failure)}`);
  }

  #wait<T>(queue: Set<Waiter>, signal: AbortSignal, admit: (draft: Draft) => (() => T) | undefined): Promise<T> {
    /** Gives back what was granted to a run that was cancelled during the write. */
    const abandon = (): void => {
      if (queue === this.#calls) this.add({ toolCalls: -1 });
      void this.#sync();
    };
    return new Promise((resolve, reject) => {
      if (signal.aborted) throw abortError(signal);
      const leave = (): boolean => {
        unsubscribe();
        return queue.delete(waiter);
      };
      const waiter: Waiter = {
        admit(draft) {
          const grant = admit(draft);
          return grant && (() => (leave() ? resolve(grant()) : abandon()));
        },
        reject: (error) => void (leave() && reject(error)),
      };
      const unsubscribe = onAbort(signal, () => waiter.reject(abortError(signal)));
      queue.add(waiter);
      void this.#sync();
    });
  }

  /** Resolves once all changes so far are written, or to the error that prevented the write. */
  #sync(): Promise<unknown> {
    if (this.#next) return this.#next;
    const next = this.#inOrder(async () => {
      this.#next = undefined;
      clearTimeout(this.#timer);
      try {
        // Jitter keeps two writers that collided from colliding again.
        for (let tries = 0; !(await this.#tryWrite()); tries++) await sleep(Math.random() * 2 ** Math.min(tries, 6));
      } catch (thrown) {
        for (const waiter of [...this.#requests, ...this.#calls]) waiter.reject(thrown);
        return thrown;
      }
    });
    this.#next = next;
    next.then(() => this.#schedule());
    return next;
  }

  #schedule(): void {
    if (this.#requests.size > 0) {
      this.#timer = setTimeout(() => this.#sync(), this.#pollMs * (0.5 + Math.random() / 2));
      this.#pollMs = Math.min(2 * this.#pollMs, POLL_MS.most);
      return;
    }
    this.#pollMs = POLL_MS.first;
    const isOwed = this.#id in this.#log.balance.holds || this.#unconfirmed.size > 0 || differ(this.own, this.#saved);
    if (isOwed) this.#timer = setTimeout(() => this.#sync(), RENEW_MS).unref();
  }

  /** Resolves to `false` if another process wrote first. */
  async #tryWrite(): Promise<boolean> {
    const news = await this.#log.read();
    for (const { id } of news) this.#saved = this.#unconfirmed.get(id) ?? this.#saved;
    if (news.length > 0) this.#unconfirmed.clear();

    const { own, spent } = this;
    const { balance } = this.#log;
    const now = Date.now();
    const others = Object.entries(balance.holds).filter(([id]) => id !== this.#id);
    const alive = others.flatMap(([, hold]) => (hold.until > now ? hold : []));
    const held = sum([...this.#inFlight, ...alive]);
    const draft: Draft = { spent, held, quotes: [], calls: 0, isDurable: false };
    const grants = [...admitFrom(this.#calls, draft), ...admitFrom(this.#requests, draft)];

    const { tokens, usd } = sum([...this.#inFlight, ...draft.quotes]);
    const written = balance.holds[this.#id];
    const isHoldCurrent = written ? written.tokens === tokens && written.until - now > 2 * RENEW_MS + 500 : !tokens;
    // Elapsed time alone is not worth a write at each poll.
    const unsaved = minus(own, this.#saved);
    const isNews = differ({ ...unsaved, timeMs: this.#requests.size > 0 ? 0 : unsaved.timeMs }, NOTHING);
    if (grants.length === 0 && isHoldCurrent && !isNews) return true;

    const isForgotten = ([, { until }]: [string, Hold]) => until + FORGET_MS <= now;
    const holds = Object.fromEntries(others.filter((hold) => !isForgotten(hold)));
    if (tokens > 0) holds[this.#id] = { tokens, usd, until: now + HOLD_LIFE_MS };
    const forgotten = others.filter(isForgotten).map(([, hold]) => hold);
    const id = crypto.randomUUID().slice(0, 13);
    const total = sum([balance.spent, unsaved, { toolCalls: draft.calls }, ...forgotten]);
    this.#unconfirmed.set(id, own);
    if (!(await this.#log.append({ id, spent: total, holds }, draft.isDurable))) return false;
    this.#unconfirmed.clear();
    this.#saved = own;
    for (const grant of grants) grant();
    return true;
  }
}

/** Admits in order of arrival, up to the first that must wait. */
function admitFrom(queue: Set<Waiter>, draft: Draft): (() => void)[] {
  const grants: (() => void)[] = [];
  for (const waiter of queue) {
    try {
      const grant = waiter.admit(draft);
      if (!grant) break;
      grants.push(grant);
    } catch (thrown) {
      waiter.reject(thrown);
    }
  }
  return grants;
}

function sum(amounts: readonly Partial<Spending>[]): Spending {
  return amounts.reduce<Spending>(plus, NOTHING);
}

function differ(a: Spending, b: Spending): boolean {
  return UNITS.some((unit) => a[unit] !== b[unit]);
}
