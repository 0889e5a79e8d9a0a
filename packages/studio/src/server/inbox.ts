import type { SessionStore } from '@x/agent-base';
import { pendingApprovals, summarize } from '@x/sessions';
import type { Redact } from '../view/redacted.js';
import type { Inbox, Waiting } from '../view/shapes.js';
import type { Catalogue } from './catalogue.js';
import type { Runners } from './runners.js';
import { waitingIn } from './waiting.js';

const MAX_REMEMBERED_PAUSES = 10_000;

/** What waits for a person, in one session or in all. */
export class WaitingList {
  readonly #store: SessionStore;
  readonly #runners: Runners;
  readonly #catalogue: Catalogue;
  readonly #redact: Redact;
  /** By session, with the length and the time of its log, so that a log is read once for each pause. */
  readonly #pauses = new Map<string, { readonly mark: string; readonly waiting: Waiting[] }>();

  constructor(store: SessionStore, runners: Runners, catalogue: Catalogue, redact: Redact) {
    this.#store = store;
    this.#runners = runners;
    this.#catalogue = catalogue;
    this.#redact = redact;
  }

  async of(session: string): Promise<Waiting[]> {
    const summary = await summarize(this.#store, session);
    if (!summary || summary.parent !== undefined) return [];
    const mark = `${summary.entries} ${summary.updatedAt}`;
    let pause = this.#pauses.get(session);
    if (pause?.mark !== mark) {
      const resumesHere = this.#runners.of(summary) !== undefined;
      const waiting = await waitingIn(this.#store, summary, this.#redact);
      pause = { mark, waiting: waiting.map((one) => ({ ...one, resumesHere })) };
      if (this.#pauses.size >= MAX_REMEMBERED_PAUSES) this.#pauses.clear();
      this.#pauses.set(session, pause);
    }
    return pause.waiting.filter(({ expiresAt = Infinity }) => expiresAt > Date.now());
  }

  /** Approvals come straight from the index. Other questions are looked for in the newest sessions that have one. */
  async all(limit: number): Promise<Inbox> {
    const approving = (await pendingApprovals(this.#store)).map(({ session }) => session);
    const asking = (await this.#catalogue.items()).filter(({ questions }) => questions > 0).slice(0, limit);
    const ids = new Set([...[...new Set(approving)].slice(0, limit), ...asking.map(({ id }) => id)]);
    const waiting: Waiting[] = [];
    for (const id of ids) waiting.push(...(await this.of(id)));
    return { count: waiting.length + approving.filter((id) => !ids.has(id)).length, waiting };
  }
}
