import type { Lease } from '@x/agent-base';
import { leaseLost } from '../errors.js';
import type { Query } from './connection.js';
import { hasEnded, processSpace } from './holder.js';
import { keyOf, type Tables } from './tables.js';

interface Hold {
  readonly session: string;
  readonly controller: AbortController;
}

/**
 * The leases of one store. Each is a token in its session's row, which every append checks. So a lease needs no
 * connection of its own and outlives a restart of the server, and taking one over too early is never unsafe.
 */
export class Leases {
  readonly #query: Query;
  readonly #table: string;
  readonly #lifeMs: number;
  readonly #space = processSpace();
  readonly #store = crypto.randomUUID();
  readonly #tokens = new WeakMap<Lease, string>();
  /** Tokens that are held or being asked for. */
  readonly #live = new Set<string>();
  readonly #holds = new Map<string, Hold>();
  #count = 0;
  #renewal: NodeJS.Timeout | undefined;

  constructor(query: Query, { sessions }: Tables, lifeMs: number) {
    this.#query = query;
    this.#table = sessions;
    this.#lifeMs = lifeMs;
  }

  /** The token under which a lease of this store writes. */
  tokenOf(lease: Lease, session: string): string {
    const token = this.#tokens.get(lease);
    if (token === undefined || !this.#holds.has(token)) throw leaseLost(session);
    return token;
  }

  async acquire(session: string): Promise<Lease | undefined> {
    const token = [this.#space, process.pid, this.#store, ++this.#count].join(' ');
    this.#live.add(token);
    try {
      if (!(await this.#take(session, token, token)) && !(await this.#takeFromDead(session, token))) return undefined;
      const controller = new AbortController();
      const lease: Lease = { signal: controller.signal, release: () => this.#release(session, token) };
      this.#tokens.set(lease, token);
      this.#holds.set(token, { session, controller });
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
    if (!row) return false;
    const [space, pid, store] = row.lease.split(' ');
    const isDead = store === this.#store ? !this.#live.has(row.lease) : space === this.#space && hasEnded(Number(pid));
    return isDead && this.#take(session, token, row.lease);
  }

  async #release(session: string, token: string): Promise<void> {
    if (!this.#live.delete(token)) return;
    this.#holds.delete(token);
    const mine = 'key = $1 AND lease = $2';
    const values = [keyOf(session), token];
    // Patience would only delay the run's outcome: a lease that is not released runs out.
    const [row] = await this.#query<{ length: number }>(
      `UPDATE ${this.#table} SET lease = NULL, lease_until = NULL WHERE ${mine} RETURNING length`,
      values,
      Math.min(this.#lifeMs, 1000),
    );
    if (Number(row?.length) !== 0) return;
    await this.#query(`DELETE FROM ${this.#table} WHERE key = $1 AND length = 0 AND lease IS NULL`, [values[0]], 0);
  }

  #renewSoon(): void {
    this.#renewal ??= setTimeout(async () => {
      // The next round tries again, and an append reports an outage.
      await this.#renew().catch(() => {});
      this.#renewal = undefined;
      if (this.#holds.size > 0) this.#renewSoon();
    }, this.#lifeMs / 5).unref();
  }

  /** One statement for all leases. */
  async #renew(): Promise<void> {
    const holds = [...this.#holds];
    if (holds.length === 0) return;
    const rows = await this.#query<{ lease: string }>(
      `UPDATE ${this.#table} SET lease_until = now() + $3::interval
       WHERE key = ANY($1) AND lease = ANY($2) RETURNING lease`,
      [holds.map(([, { session }]) => keyOf(session)), holds.map(([token]) => token), `${this.#lifeMs} ms`],
      0,
    );
    const kept = new Set(rows.map(({ lease }) => lease));
    for (const [token, { session, controller }] of holds) {
      if (!kept.has(token) && this.#holds.delete(token)) controller.abort(leaseLost(session));
    }
  }
}
