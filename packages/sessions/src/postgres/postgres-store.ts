import {
  AgentError,
  type AppendOptions,
  checkRange,
  type Entry,
  type Lease,
  MAX_TIMER_MS,
  type SessionStore,
} from '@x/agent-base';
import { checkInteger, checkOptions, checkSessionId } from '@x/agent-base/kit';
import { checked, withChecksum } from '../checksum.js';
import { type DamageOptions, damageReporter, someOf } from '../damage.js';
import { leaseLost } from '../errors.js';
import { withExtras } from '../indexing/extras.js';
import { advance, emptyState, type IndexState, updatesIndex } from '../indexing/state.js';
import { dueAtOf } from '../indexing/summary.js';
import { connect, type PostgresPool, type Query } from './connection.js';
import { loadState, rowOf, upsertRows } from './index-rows.js';
import { Leases } from './leases.js';
import { Notices, noticeOf } from './notices.js';
import { postgresIndex } from './postgres-index.js';
import { encodeEntries, readEntries } from './read-entries.js';
import { keyOf, prepareTables, tablesOf } from './tables.js';

/** A URL, or a socket's directory. Given other text, pg looks for a host named "base". */
const ADDRESS = /^([a-z][a-z\d+]*:)?\//i;
const UNDEFINED_TABLE = '42P01';

/** Options for `postgresStore`. */
export interface PostgresStoreOptions extends DamageOptions {
  /** The start of each table's name. Default `agent_works`. */
  readonly tablePrefix?: string;
  /** How long a silent driver keeps its session. Default 15 seconds. */
  readonly leaseMs?: number;
  /** How long to wait for a server that has gone away, before the run fails. Default 30 seconds. */
  readonly retryMs?: number;
  /**
   * Where to `LISTEN` for other processes, on one connection outside the pool. Behind a pooler in transaction mode, give
   * the server's own URL, or `false` to rely on polling. Default: as the pool connects.
   */
  readonly listen?: string | boolean;
}

/** A store in Postgres. */
export interface PostgresStore extends SessionStore {
  /** Ends a pool that was made from a URL. A pool that was passed in stays open. */
  close(): Promise<void>;
}

/** One append, with the state that it leads to if the index must follow. */
interface Write extends AppendOptions {
  readonly session: string;
  readonly entries: readonly Entry[];
  readonly token: string | null;
  readonly mark: string;
  readonly state: IndexState | undefined;
}

/** Keeps sessions in Postgres, in tables that it creates on first use. Any number of machines may share them. */
export function postgresStore(poolOrUrl: PostgresPool | string, options: PostgresStoreOptions = {}): PostgresStore {
  checkOptions('postgresStore()', options, ['tablePrefix', 'leaseMs', 'retryMs', 'listen', 'onDamage']);
  const { tablePrefix = 'agent_works', leaseMs = 15_000, retryMs = 30_000, listen = true } = options;
  if (typeof poolOrUrl === 'string' ? !ADDRESS.test(poolOrUrl) : typeof poolOrUrl?.query !== 'function') {
    throw new AgentError('config', 'postgresStore needs a Pool from pg, or a URL such as postgres://user@host/db.');
  }
  if (typeof listen !== 'boolean' && !ADDRESS.test(listen)) {
    throw new AgentError('config', '`listen` must be true, false or a URL such as postgres://user@host/db.');
  }
  checkRange({ leaseMs }, 1, MAX_TIMER_MS);
  checkRange({ retryMs }, 0);
  const tables = tablesOf(tablePrefix);
  const connection = connect(poolOrUrl, retryMs);
  const report = damageReporter(options);
  /** For each driver, the state that follows its own appends, so that updating the index need not read them back. */
  const states = new WeakMap<Lease, IndexState>();
  let prepared: Promise<string> | undefined;

  function prepare(): Promise<string> {
    prepared ??= prepareTables(connection.query, tables).catch((error) => {
      prepared = undefined;
      throw error;
    });
    return prepared;
  }

  const query: Query = async (text, values, patienceMs) => {
    const used = prepare();
    await used;
    try {
      return await connection.query(text, values, patienceMs);
    } catch (thrown) {
      if ((thrown as { cause?: { code?: string } }).cause?.code !== UNDEFINED_TABLE) throw thrown;
      // The index and the saved states may be dropped at any time.
      if (prepared === used) prepared = undefined;
      await prepare();
      return connection.query(text, values, patienceMs);
    }
  };
  const notices = new Notices({ query, tables, connection, listen, storeName: prepare });
  const leases = new Leases(query, tables, leaseMs, notices);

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
    const { at, lease } = options;
    const token = lease ? leases.tokenOf(lease, session) : null;
    const isIndexed = updatesIndex(entries, at);
    let state = at === 0 ? emptyState(session) : lease && states.get(lease);
    if (lease) states.delete(lease);
    if (isIndexed && state?.length !== at) state = await loadState(query, tables, session);
    state = state?.length === at ? advance(state, entries) : undefined;
    // Marks the rows, so that an append which was sent again can tell its own from a rival's.
    const mark = crypto.randomUUID();
    const write = { ...options, session, entries, token, mark, state: isIndexed ? state : undefined };
    // With no state to write, the log's length is not `at`.
    const isWritten = ((!isIndexed || state !== undefined) && (await send(write))) || (await wasWritten(write));
    if (!isWritten) return false;
    if (lease && state) states.set(lease, state);
    notices.appended(session, at + entries.length, lease, !lease && isDue(write.state));
    return true;
  }

  /** One statement writes the entries, and with a state the index too, so no crash can part them. */
  async function send({ session, entries, at, token, mark, state, durable = false }: Write): Promise<boolean> {
    const values: unknown[] = [keyOf(session), at, entries.length, token, mark, encodeEntries(entries, at), durable];
    const add = (value: unknown) => `$${values.push(value)}`;
    const claim = at === 0 && token === null ? claimNew(add(JSON.stringify(session))) : claimEnd;
    const indexed = state && upsertRows(tables, add(JSON.stringify([rowOf(state)])), 'claimed s');
    // A driver's notice waits for the release of its lease, since nobody else can act before that.
    const notify =
      state && !token && `pg_notify(${add(await notices.channel())}, ${add(noticeOf(session, isDue(state)))})`;
    const written = await query(
      `WITH claimed AS (${claim} RETURNING id), written AS (
         INSERT INTO ${tables.entries} (session, position, append, sum, entry)
         SELECT id, $2::integer + n - 1, $5, left(line, 8), substr(line, 9)
         FROM claimed, unnest(string_to_array($6, chr(10))) WITH ORDINALITY AS new (line, n)
       )${indexed ? `, indexed AS (${indexed})` : ''}
       SELECT CASE WHEN $7 AND current_setting('synchronous_commit') = 'off'
         THEN set_config('synchronous_commit', 'on', true) END${notify ? `, ${notify}` : ''} FROM claimed`,
      values,
    );
    return written.length > 0;
  }

  /** Whether an append that seemed to fail had been carried out before its acknowledgement was lost. */
  async function wasWritten({ session, at, token, mark }: Write): Promise<boolean> {
    const [row] = await query<{ lease: string | null; append: string | null }>(
      `SELECT s.lease, e.append FROM ${tables.sessions} s
       LEFT JOIN ${tables.entries} e ON e.session = s.id AND e.position = $2 WHERE s.key = $1`,
      [keyOf(session), at],
    );
    if (row?.append === mark) return true;
    if (token !== null && row?.lease !== token) throw leaseLost(session);
    return false;
  }

  // Each checks the length and the lease, and locks the session's row until the entries are in.
  const isOpen = 's.length = $2 AND ($4::text IS NULL OR s.lease = $4)';
  const claimEnd = `UPDATE ${tables.sessions} s SET length = length + $3 WHERE key = $1 AND ${isOpen}`;
  const claimNew = (name: string) => `INSERT INTO ${tables.sessions} AS s (key, name, length) VALUES ($1, ${name}, $3)
    ON CONFLICT (key) DO UPDATE SET length = $3 WHERE ${isOpen}`;

  const store: PostgresStore = {
    read,
    append,
    watch: (session, listener) => notices.watch(session, listener),
    close() {
      notices.close();
      return connection.close();
    },
    async acquire(session) {
      checkSessionId(session);
      return leases.acquire(session);
    },
    async list({ after = '', limit = 100 } = {}) {
      checkInteger({ limit }, 0, undefined, 'invalid_input');
      const sql = `SELECT name FROM ${tables.sessions} WHERE key > $1 AND length > 0 ORDER BY key LIMIT $2`;
      return (await query<{ name: string }>(sql, [keyOf(after), limit])).map(({ name }) => JSON.parse(name));
    },
    async readState(session) {
      const sql = `SELECT state FROM ${tables.saved} JOIN ${tables.sessions} ON id = session WHERE key = $1`;
      const [row] = await query<{ state: string }>(sql, [keyOf(session)]);
      return row && checked(row.state);
    },
    async saveState(session, state) {
      const rows = await query(
        `INSERT INTO ${tables.saved} SELECT id, $2 FROM ${tables.sessions} WHERE key = $1 AND length > 0 FOR KEY SHARE
         ON CONFLICT (session) DO UPDATE SET state = excluded.state RETURNING session`,
        [keyOf(session), withChecksum(state)],
      );
      return rows.length > 0;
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
  return withExtras(store, { index: postgresIndex(query, tables, leases, notices), channel: notices.events });
}

function isDue(state: IndexState | undefined): boolean {
  return state !== undefined && dueAtOf(state) !== undefined;
}
