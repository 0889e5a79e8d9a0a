import type { Lease } from '@x/agent-base';
import { leaseLost } from '../errors.js';
import type { Query } from './connection.js';
import { hasEnded, processSpace } from './holder.js';
import { type Notices, noticeOf } from './notices.js';
import { keyOf, type Tables } from './tables.js';

interface Hold {
  readonly session: string;
  readonly controller: AbortController;
  /** When the statement that last extended the lease was sent. */
  extendedAt: Moment;
  hasWritten?: boolean;
}

/** By two clocks: the steady one stands still while the machine sleeps, and the other can be set back. */
type Moment = readonly [steady: number, wall: number];

const moment = (): Moment => [performance.now(), Date.now()];
const since = ([steady, wall]: Moment): number => Math.max(performance.now() - steady, Date.now() - wall);
const MAX_CONFIRM_TRIES = 3;

/**
 * The leases of one store. Each is a token in its session's row, which every append checks. So a lease needs no
 * connection of its own and outlives a restart of the server, and taking one over too early is never unsafe.
 */
export class Leases {
  readonly #query: Query;
  readonly #table: string;
  readonly #index: string;
  readonly #notices: Notices;
  readonly #lifeMs: number;
  /** Begins the token of each driver whose process can be checked from here. */
  readonly space = processSpace();
  readonly #store = crypto.randomUUID();
  readonly #tokens = new WeakMap<Lease, string>();
  /** Tokens that are held or being asked for. */
  readonly #live = new Set<string>();
  readonly #holds = new Map<string, Hold>();
  #count = 0;
  #renewal: NodeJS.Timeout | undefined;

  constructor(query: Query, { sessions, index }: Tables, lifeMs: number, notices: Notices) {
    this.#index = index;
    this.#notices = notices;
    this.#query = query;
    this.#table = sessions;
    this.#lifeMs = lifeMs;
  }

  /** The token under which a lease of this store writes. */
  tokenOf(lease: Lease, session: string): string {
    const token = this.#tokens.get(lease);
    const hold = token === undefined ? undefined : this.#holds.get(token);
    if (token === undefined || !hold) throw leaseLost(session);
    hold.hasWritten = true;
    return token;
  }

  async acquire(session: string): Promise<Lease | undefined> {
    const token = [this.space, process.pid, this.#store, ++this.#count].join(' ');
    this.#live.add(token);
    const extendedAt = moment();
    try {
      if (!(await this.#take(session, token, token)) && !(await this.#takeFromDead(session, token))) return undefined;
      const controller = new AbortController();
      const lease: Lease = {
        signal: controller.signal,
        confirm: () => (this.#isSafe(token, this.#lifeMs / 2) ? undefined : this.#confirm(session, token)),
        release: () => this.#release(session, token),
      };
      this.#tokens.set(lease, token);
      this.#holds.set(token, { session, controller, extendedAt });
      this.#renewSoon();
      return lease;
    } finally {
      if (!this.#holds.has(token)) this.#live.delete(token);
    }
  }

  /** Nothing expires just after a restart, since no holder could renew while the server was down. */
  async #take(session: string, token: string, replaced: string): Promise<boolean> {
    const taken = await this.#query(
      `INSERT INTO ${this.#table} AS s (key, name, lease, lease_until) VALUES ($1, $2, $3, now() + $5::interval)
       ON CONFLICT (key) DO UPDATE SET lease = $3, lease_until = excluded.lease_until
       WHERE s.lease IS NULL OR s.lease IN ($3, $4)
          OR greatest(s.lease_until, pg_postmaster_start_time() + $5::interval) < now()
       RETURNING 1`,
      [keyOf(session), JSON.stringify(session), token, replaced, `${this.#lifeMs} ms`],
    );
    return taken.length > 0;
  }

  /** Saves the wait for a holder that died on this machine, or a lease of this store whose release failed. */
  async #takeFromDead(session: string, token: string): Promise<boolean> {
    const sql = `SELECT lease FROM ${this.#table} WHERE key = $1 AND lease IS NOT NULL`;
    const [row] = await this.#query<{ lease: string }>(sql, [keyOf(session)]);
    return row !== undefined && this.isDead(row.lease) && this.#take(session, token, row.lease);
  }

  /** Whether a token's driver is known to be gone. */
  isDead(token: string): boolean {
    const [space, pid, store] = token.split(' ');
    return store === this.#store ? !this.#live.has(token) : space === this.space && hasEnded(Number(pid));
  }

  #isSafe(token: string, withinMs: number): boolean {
    const hold = this.#holds.get(token);
    return hold !== undefined && since(hold.extendedAt) < withinMs;
  }

  /** Asks the server. Its answer counts only if it is fresh, since the process can be frozen again meanwhile. */
  async #confirm(session: string, token: string): Promise<void> {
    for (let tries = 0; tries < MAX_CONFIRM_TRIES; tries++) {
      const hold = this.#holds.get(token);
      if (!hold) break;
      await this.#renew([[token, hold]]);
      if (this.#isSafe(token, this.#lifeMs)) return;
    }
    throw leaseLost(session);
  }

  async #release(session: string, token: string): Promise<void> {
    if (!this.#live.delete(token)) return;
    const hasWritten = this.#holds.get(token)?.hasWritten;
    this.#holds.delete(token);
    const mine = 'key = $1 AND lease = $2';
    const values = [keyOf(session), token];
    // Others are notified of the end of a run, and of work that is left. Notices commit one at a time, so no flush is awaited.
    const isDue = `EXISTS (SELECT FROM ${this.#index} WHERE session = id AND due_at IS NOT NULL)`;
    const notify = `, pg_notify($3, CASE WHEN ${isDue} THEN $4 ELSE $5 END), set_config('synchronous_commit', 'off', true)`;
    const notices = hasWritten
      ? [await this.#notices.channel(), noticeOf(session, true), noticeOf(session, false)]
      : [];
    // Patience would only delay the run's outcome: a lease that is not released runs out.
    const [row] = await this.#query<{ length: number }>(
      `UPDATE ${this.#table} SET lease = NULL, lease_until = NULL WHERE ${mine} RETURNING length${hasWritten ? notify : ''}`,
      [...values, ...notices],
      Math.min(this.#lifeMs, 1000),
    );
    if (Number(row?.length) !== 0) return;
    await this.#query(`DELETE FROM ${this.#table} WHERE key = $1 AND length = 0 AND lease IS NULL`, [values[0]], 0);
  }

  #renewSoon(): void {
    this.#renewal ??= setTimeout(async () => {
      // The next round tries again, and an append reports an outage.
      await this.#renew([...this.#holds], 0).catch(() => {});
      this.#renewal = undefined;
      if (this.#holds.size > 0) this.#renewSoon();
    }, this.#lifeMs / 5).unref();
  }

  /** One statement for all leases. */
  async #renew(holds: readonly [string, Hold][], patienceMs?: number): Promise<void> {
    if (holds.length === 0) return;
    const sentAt = moment();
    const rows = await this.#query<{ lease: string }>(
      `UPDATE ${this.#table} SET lease_until = now() + $3::interval
       WHERE key = ANY($1) AND lease = ANY($2) RETURNING lease`,
      [holds.map(([, { session }]) => keyOf(session)), holds.map(([token]) => token), `${this.#lifeMs} ms`],
      patienceMs,
    );
    const kept = new Set(rows.map(({ lease }) => lease));
    for (const [token, hold] of holds) {
      if (kept.has(token)) hold.extendedAt = sentAt;
      else if (this.#holds.delete(token)) hold.controller.abort(leaseLost(hold.session));
    }
  }
}
