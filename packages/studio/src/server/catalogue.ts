import { type SessionStore, sleep, type Usage } from '@x/agent-base';
import { priceOf } from '@x/guard';
import { listSessions, type SessionSummary, summarize } from '@x/sessions';
import type { Listed, Period } from '../view/shapes.js';

/** What the list and the charts need of a session. */
export interface Item extends Listed {
  readonly entries: number;
  /** How many questions it waits for, approvals aside. */
  readonly questions: number;
  readonly hours: readonly Period[];
}

const NEWEST = 200;
const PAGE = 1000;
const [YIELD_MS, MAX_YIELDS] = [5, 200];
const MIN_PAUSE_MS = 500;
/** A slow query is repeated more seldom, so that it takes about a twentieth of the time. */
const PAUSE_FACTOR = 20;
/** A view waits this long for fresh figures, and is then given those at hand. */
const PATIENCE_MS = 100;

/**
 * Every root session's summary, in memory, so that filters and charts need no query of their own. It is filled from
 * the store's index, newest first, and refreshed only while a page asks.
 */
export class Catalogue {
  readonly #store: SessionStore;
  readonly #isBusy: () => boolean;
  readonly #items = new Map<string, Item>();
  readonly #refreshers = [this.#readNewest, this.#readRunning, this.#readAll].map((read) => paced(read.bind(this)));
  #sorted: Item[] | undefined;
  #isClosed = false;
  isComplete = false;

  /** While `isBusy`, the reading of all sessions holds back. */
  constructor(store: SessionStore, isBusy: () => boolean) {
    this.#isBusy = isBusy;
    this.#store = store;
  }

  /** Reads the newest sessions, and rejects if the store cannot be read. */
  async open(): Promise<void> {
    await this.#refreshers[0]?.();
  }

  close(): void {
    this.#isClosed = true;
  }

  /** The sessions, newest first. */
  async items(): Promise<readonly Item[]> {
    await Promise.race([Promise.all(this.#refreshers.map((refresh) => refresh())), sleep(PATIENCE_MS)]);
    this.#sorted ??= [...this.#items.values()].sort((a, b) => b.updatedAt - a.updatedAt);
    return this.#sorted;
  }

  /** Reads one session again, such as one that the studio has just written to. */
  async update(id: string): Promise<void> {
    const summary = await summarize(this.#store, id);
    if (summary) await this.#put([summary]);
    else if (this.#items.delete(id)) this.#sorted = undefined;
  }

  /** Reads back to a session that has not changed. Until all are known, `#readAll` does that. */
  async #readNewest(): Promise<void> {
    let after: string | undefined;
    do {
      const { sessions, next } = await listSessions(this.#store, { order: 'newest', after, limit: NEWEST });
      const last = sessions.at(-1);
      after = this.isComplete && last && this.#items.get(last.id)?.entries !== last.entries ? next : undefined;
      await this.#put(sessions);
    } while (after !== undefined && !this.#isClosed);
  }

  async #readRunning(): Promise<void> {
    const { sessions } = await listSessions(this.#store, { status: 'running', limit: NEWEST });
    const running = new Set(sessions.map(({ id }) => id));
    const ended = [...this.#items.values()].filter(({ id, status }) => status === 'running' && !running.has(id));
    await this.#put(sessions);
    for (const { id } of ended.slice(0, NEWEST)) await this.update(id);
  }

  async #readAll(): Promise<void> {
    const gone = new Set(this.#items.keys());
    let after: string | undefined;
    do {
      for (let turns = 0; turns === 0 || (this.#isBusy() && turns < MAX_YIELDS); turns++) await sleep(YIELD_MS);
      const page = await listSessions(this.#store, { order: 'newest', after, limit: PAGE });
      if (this.#isClosed) return;
      await this.#put(page.sessions);
      for (const { id } of page.sessions) gone.delete(id);
      after = page.next;
    } while (after !== undefined);
    for (const id of gone) await this.update(id);
    this.isComplete = true;
  }

  async #put(summaries: readonly SessionSummary[]): Promise<void> {
    for (const summary of summaries) {
      const known = this.#items.get(summary.id);
      // A slow query may bring an older summary than a quick one has.
      if (known && known.entries >= summary.entries && known.updatedAt >= summary.updatedAt) continue;
      if (summary.parent !== undefined) continue;
      this.#items.set(summary.id, await itemOf(summary));
      this.#sorted = undefined;
    }
  }
}

/** Gives a function that runs `work` if its pause has passed, and gives the newest run's promise. */
function paced(work: () => Promise<void>): () => Promise<void> {
  let nextAt = 0;
  let newest = Promise.resolve();
  async function run(): Promise<void> {
    const startedAt = performance.now();
    let pause = 0;
    nextAt = Infinity;
    try {
      await work();
      pause = PAUSE_FACTOR * (performance.now() - startedAt);
    } finally {
      nextAt = performance.now() + Math.max(MIN_PAUSE_MS, pause);
    }
  }
  return () => {
    if (performance.now() >= nextAt) newest = run();
    return newest;
  };
}

async function itemOf(summary: SessionSummary): Promise<Item> {
  const { id, title, status, owner, forkOf, error, updatedAt, entries, questions, activity } = summary;
  const hours: Period[] = [];
  for (const { hour: start, model, requests, usage, usd, failures } of activity) {
    const price = await priceOfMany(model, usage, Math.max(1, requests - failures));
    const [failedRuns, failedRequests] = model === '' ? [failures, 0] : [0, failures];
    hours.push({
      start,
      cost: usd + (price ?? 0),
      unpriced: price === undefined ? requests : 0,
      failedRuns,
      failedRequests,
    });
  }
  const cost = hours.reduce((sum, hour) => sum + hour.cost, 0);
  // A fork's `usage` includes the steps that it copied.
  const tokens = forkOf === undefined ? summary.usage.input + summary.usage.output : undefined;
  const isPartlyPriced = hours.some(({ unpriced }) => unpriced > 0);
  return {
    id,
    title,
    status,
    owner,
    forkOf,
    error: error?.message,
    updatedAt,
    entries,
    questions,
    tokens,
    cost,
    isPartlyPriced,
    hours,
  };
}

/** Some models charge more for a long prompt, so a sum is priced as so many requests of the average size. */
async function priceOfMany(model: string, usage: Usage, requests: number): Promise<number | undefined> {
  if (usage.input + usage.output === 0) return 0;
  const average = Object.fromEntries(Object.entries(usage).map(([name, count]) => [name, count / requests]));
  const price = await priceOf(model, average as unknown as Usage);
  return price && price * requests;
}
