import { AgentError, type SessionStore } from '@x/agent-base';
import { backoffMs } from '@x/agent-base/kit';
import { dueSessions, watchDue } from '@x/sessions';
import type { Slots } from './slots.js';

/** A driver that dies sends no notice, so the index is also asked this often. */
const POLL_MS = 500;
const PAGE = 100;
/** With this many owners waiting, each is served long before a new one would be missed. */
const MAX_WAITING_OWNERS = 1000;
const REFUSING_CODES = /^(28...|3D000|3F000|42501|EACCES|EPERM|EROFS|ENOTDIR)$/;
/** PgBouncer gives one code for all its errors, and `pg` gives none for a missing password. */
const REFUSING_MESSAGES = /SASL|password|authentication|no such (user|database)|login rejected|SSL required/i;

/** Asks the store's index for one agent's due sessions, and offers them to the slots. */
export class Finder {
  readonly #store: SessionStore;
  readonly #agent: string | null;
  readonly #slots: Slots;
  readonly #onError: (thrown: unknown) => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #unwatch: (() => void) | undefined;
  #isAsking = false;
  #asksAgain = false;
  #isClosed = false;
  #failures = 0;

  constructor(store: SessionStore, agent: string | undefined, slots: Slots, onError: (thrown: unknown) => void) {
    this.#store = store;
    this.#agent = agent ?? null;
    this.#slots = slots;
    this.#onError = onError;
  }

  /** Rejects if the store refuses the first question for a reason that waiting will not mend. */
  async open(): Promise<void> {
    this.#isAsking = true;
    await this.#ask().catch((thrown) => {
      if (isRefusal(thrown)) throw thrown;
    });
    this.#isAsking = false;
    if (this.#isClosed) return;
    this.#unwatch = watchDue(this.#store, this.look);
    this.look();
  }

  /** Asks the index now, or once more if it is being asked. While the store is away, only the retry timer asks. */
  readonly look = (): void => {
    if (this.#isAsking) this.#asksAgain = true;
    else if (this.#failures === 0) this.#poll();
  };

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#unwatch?.();
  }

  readonly #poll = async (): Promise<void> => {
    if (this.#isClosed) return;
    clearTimeout(this.#timer);
    [this.#isAsking, this.#asksAgain] = [true, false];
    const delayMs = await this.#ask().then(
      (ms) => {
        this.#failures = 0;
        return this.#asksAgain ? 0 : ms;
      },
      (thrown) => {
        if (this.#failures === 0 && !this.#isClosed) this.#onError(thrown);
        return backoffMs(this.#failures++, 100, 5000);
      },
    );
    this.#isAsking = false;
    if (!this.#isClosed) this.#timer = setTimeout(this.#poll, delayMs);
  };

  /** Gives how long to wait before asking again. */
  async #ask(): Promise<number> {
    // Leaving out the owners that already wait lets one with a single run be seen behind another's thousands.
    const skipOwners = this.#slots.queue.owners.map((owner) => owner ?? null);
    if (skipOwners.length >= MAX_WAITING_OWNERS) return POLL_MS;
    const query = { agent: this.#agent, limit: PAGE, skip: this.#slots.taken, skipOwners };
    const { sessions, next = Infinity } = await dueSessions(this.#store, query);
    this.#slots.offer(sessions);
    return sessions.length === PAGE ? 0 : Math.max(1, Math.min(POLL_MS, next - Date.now()));
  }
}

/** Whether a store has refused, as opposed to being away: a wrong password, database, permission or version. */
function isRefusal(thrown: unknown): boolean {
  if (thrown instanceof AgentError && thrown.code !== 'store') return true;
  const { code = '', message = '' } = ((thrown as Error)?.cause ?? thrown ?? {}) as { code?: string; message?: string };
  return REFUSING_CODES.test(code) || REFUSING_MESSAGES.test(message);
}
