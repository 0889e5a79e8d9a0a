import { AgentError, type AppendOptions, checkRange, type Entry, MAX_TIMER_MS, type SessionStore } from '@x/agent-base';
import { checkInteger, checkSessionId } from '@x/agent-base/kit';
import { type DamageOptions, damageReporter, someOf } from '../damage.js';
import { leaseLost } from '../errors.js';
import { connect, type PostgresPool, type Query } from './connection.js';
import { Leases } from './leases.js';
import { readEntries } from './read-entries.js';
import { keyOf, prepareTables, tablesOf } from './tables.js';

/** A URL, or a socket's directory. Given other text, pg looks for a host named "base". */
const ADDRESS = /^([a-z][a-z\d+]*:)?\//i;

/** Options for `postgresStore`. */
export interface PostgresStoreOptions extends DamageOptions {
  /** The start of each table's name. Default `agent_works`. */
  readonly tablePrefix?: string;
  /** How long a silent driver keeps its session. Default 15 seconds. */
  readonly leaseMs?: number;
  /** How long to wait for a server that has gone away, before the run fails. Default 30 seconds. */
  readonly retryMs?: number;
}

/** A store in Postgres. */
export interface PostgresStore extends SessionStore {
  /** Ends a pool that was made from a URL. A pool that was passed in stays open. */
  close(): Promise<void>;
}

/** Keeps sessions in Postgres, in tables that it creates on first use. Any number of machines may share them. */
export function postgresStore(poolOrUrl: PostgresPool | string, options: PostgresStoreOptions = {}): PostgresStore {
  const { tablePrefix = 'agent_works', leaseMs = 15_000, retryMs = 30_000 } = options;
  if (typeof poolOrUrl === 'string' ? !ADDRESS.test(poolOrUrl) : typeof poolOrUrl?.query !== 'function') {
    throw new AgentError('config', 'postgresStore needs a Pool from pg, or a URL such as postgres://user@host/db.');
  }
  checkRange({ leaseMs }, 1, MAX_TIMER_MS);
  checkRange({ retryMs }, 0);
  const tables = tablesOf(tablePrefix);
  const connection = connect(poolOrUrl, retryMs);
  const report = damageReporter(options);
  let prepared: Promise<void> | undefined;

  const query: Query = async (text, values, patienceMs) => {
    prepared ??= prepareTables(connection.query, tables).catch((error) => {
      prepared = undefined;
      throw error;
    });
    await prepared;
    return connection.query(text, values, patienceMs);
  };
  const leases = new Leases(query, tables, leaseMs);

  async function read(session: string, from = 0): Promise<Entry[]> {
    checkSessionId(session);
    const { entries, positions } = await readEntries(query, tables, session, from);
    if (positions.length > 0) {
      const found = `Session "${session}" is damaged in ${tables.entries}. Positions of lost entries: ${someOf(positions)}`;
      report({ session, positions, message: `${found}. The session goes on with the rest.` });
    }
    return entries;
  }

  async function append(session: string, entries: readonly Entry[], options: AppendOptions): Promise<boolean> {
    checkSessionId(session);
    const { at, lease, durable = false } = options;
    const key = keyOf(session);
    const token = lease ? leases.tokenOf(lease, session) : null;
    const text = entries.map((entry) => JSON.stringify(entry)).join('\n');
    // Marks the rows, so that an append which was sent again can tell its own from a rival's.
    const mark = crypto.randomUUID();
    const values = [key, at, entries.length, token, mark, text, durable];
    const isFirst = at === 0 && token === null;
    const written = await query(
      `WITH claimed AS (${isFirst ? claimNew : claimEnd} RETURNING id), written AS (
         INSERT INTO ${tables.entries} (session, position, append, entry)
         SELECT id, $2::integer + n - 1, $5, entry
         FROM claimed, unnest(string_to_array($6, chr(10))) WITH ORDINALITY AS new (entry, n)
       )
       SELECT CASE WHEN $7 AND current_setting('synchronous_commit') = 'off'
         THEN set_config('synchronous_commit', 'on', true) END FROM claimed`,
      isFirst ? [...values, JSON.stringify(session)] : values,
    );
    if (written.length > 0) return true;

    const [row] = await query<{ lease: string | null; append: string | null }>(
      `SELECT s.lease, e.append FROM ${tables.sessions} s
       LEFT JOIN ${tables.entries} e ON e.session = s.id AND e.position = $2 WHERE s.key = $1`,
      [key, at],
    );
    if (row?.append === mark) return true;
    if (token !== null && row?.lease !== token) throw leaseLost(session);
    return false;
  }

  // Each checks the length and the lease, and locks the session's row until the entries are in.
  const isOpen = 's.length = $2 AND ($4::text IS NULL OR s.lease = $4)';
  const claimEnd = `UPDATE ${tables.sessions} s SET length = length + $3 WHERE key = $1 AND ${isOpen}`;
  const claimNew = `INSERT INTO ${tables.sessions} AS s (key, name, length) VALUES ($1, $8, $3)
    ON CONFLICT (key) DO UPDATE SET length = $3 WHERE ${isOpen}`;

  return {
    read,
    append,
    close: connection.close,
    async acquire(session) {
      checkSessionId(session);
      return leases.acquire(session);
    },
    async list({ after = '', limit = 100 } = {}) {
      checkInteger({ limit }, 0, undefined, 'invalid_input');
      const sql = `SELECT name FROM ${tables.sessions} WHERE key > $1 AND length > 0 ORDER BY key LIMIT $2`;
      return (await query<{ name: string }>(sql, [keyOf(after), limit])).map(({ name }) => JSON.parse(name));
    },
    async delete(session) {
      checkSessionId(session);
      // The entries go with the row. A driver keeps its lease, in a new one.
      await query(
        `WITH gone AS (DELETE FROM ${tables.sessions} WHERE key = $1 RETURNING *)
         INSERT INTO ${tables.sessions} (key, name, lease, lease_until)
         SELECT key, name, lease, lease_until FROM gone WHERE lease IS NOT NULL`,
        [keyOf(session)],
      );
    },
  };
}
