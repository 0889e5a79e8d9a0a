import { AgentError, cutText, messageOf } from '@x/agent-base';
import pLimit from 'p-limit';
import pg, { type PoolClient, type QueryResult, type ResultBuilder } from 'pg';
import type { Driver, RunLimits } from '../driver.js';
import { exactInteger, finite, joinResults, RowBuffer, type SqlResult, type SqlValue } from '../rows.js';
import { refuse, type Statement } from '../statement.js';
import { refuseSideEffects } from './check.js';
import { refuseShortLived, refuseTemporary } from './lasting.js';
import { definitionsSql, tablesSql } from './schema.js';
import { watchSettings } from './settings.js';

const MAX_ROW_BYTES = 64 * 1024 * 1024;
const MAX_CONNECTIONS = 10;
const MAX_NOTICES = 20;
const CONNECT_MS = 10_000;

const { BOOL, INT2, INT4, INT8, OID, FLOAT4, FLOAT8 } = pg.types.builtins;
const float = (text: string): SqlValue => finite(Number(text));
/** All else stays as Postgres writes it: parsing would round decimals and numbers in JSON, and shift dates. */
const PARSERS = new Map<number, (text: string) => SqlValue>([
  [BOOL, (text) => text === 't'],
  [INT2, Number],
  [INT4, Number],
  [OID, Number],
  [INT8, exactInteger],
  [FLOAT4, float],
  [FLOAT8, float],
]);
const types = { getTypeParser: (oid: number) => PARSERS.get(oid) ?? String } as pg.CustomTypesConfig;

export function postgresDriver(connectionString: string): Driver {
  const config = { connectionString, connectionTimeoutMillis: CONNECT_MS };
  const pool = new pg.Pool({ ...config, max: MAX_CONNECTIONS, allowExitOnIdle: true });
  // In the pool's own queue, waiting for a turn would count as failing to connect.
  const limit = pLimit(MAX_CONNECTIONS);
  // A broken connection fails its own query, or is dropped if idle. With no listener it would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  /** Replaced when a write may have changed the settings of a role or database, which only a new connection reads. */
  let current = new WeakSet<PoolClient>();
  pool.on('connect', (client) => current.add(client));

  async function connect(): Promise<PoolClient> {
    const client = await pool.connect();
    if (current.has(client)) return client;
    client.release(true);
    return connect();
  }

  /** Unlike a cancel request, this cannot be caught by a function's exception handler. */
  async function terminate(pid: number): Promise<void> {
    const client = new pg.Client({ ...config, query_timeout: CONNECT_MS }).on('error', () => {});
    try {
      await client.connect();
      await client.query('SELECT pg_catalog.pg_terminate_backend($1)', [pid]);
    } catch {
      // The server's own statement_timeout remains.
    } finally {
      await client.end();
    }
  }

  async function run(statements: readonly Statement[], limits: RunLimits): Promise<SqlResult> {
    const [statement] = statements as [Statement];
    if (statements.some(({ verb }) => verb === 'copy')) refuse('COPY is not allowed. Use SELECT or INSERT.');
    if (statement.writes) refuseShortLived(statements);
    const { signal } = limits;
    signal.throwIfAborted();
    const client = await connect().catch((cause) => {
      throw new AgentError('sql_connection', `Postgres could not be reached: ${messageOf(cause)}`, { cause });
    });
    // A write may change the session, as SET does, so its connection is not used again.
    let reusable = !statement.writes;
    let pid: number | undefined;
    let stopping: Promise<void> | undefined;
    const stop = (): void => {
      reusable = false;
      if (pid !== undefined) stopping ??= terminate(pid);
      client.connection.stream.destroy();
    };
    signal.addEventListener('abort', stop);
    try {
      signal.throwIfAborted();
      pid = await begin(client, statement, limits.timeoutMs);
      if (statement.writes) return await write(client, statements, limits);
      await refuseSideEffects(client, statement);
      const result = await fetchRows(client, statement, limits);
      if (result.truncated) stop();
      else await client.query('ROLLBACK');
      return result;
    } catch (error) {
      reusable = false;
      throw explain(error);
    } finally {
      signal.removeEventListener('abort', stop);
      if (statements.some(({ verb }) => verb === 'alter')) current = new WeakSet();
      client.release(!reusable);
      await stopping;
    }
  }

  return {
    run: (statements, limits) => limit(run, statements, limits),
    tablesSql,
    definitionsSql,
    close: () => pool.end(),
  };
}

/** Gives the server process's id. Once a transaction has run a query, it cannot be made writable. */
async function begin(client: PoolClient, { writes }: Statement, timeoutMs: number): Promise<number> {
  // The server's timeout is for when this process has died, so it comes a little later than ours.
  const results = (await client.query(`
    BEGIN ${writes ? '' : 'READ ONLY'};
    SET LOCAL statement_timeout = ${Math.min(Math.ceil(timeoutMs) + 1000, 2 ** 31 - 1)};
    SET LOCAL standard_conforming_strings = on;
    SELECT pg_catalog.pg_backend_pid() AS pid`)) as unknown as QueryResult<{ pid: number }>[];
  return Number(results.at(-1)?.rows[0]?.pid);
}

/** Runs the statements and commits. Only the server's notices tell what CASCADE reached, or IF EXISTS skipped. */
async function write(client: PoolClient, statements: readonly Statement[], limits: RunLimits): Promise<SqlResult> {
  const notices: string[] = [];
  let count = 0;
  client.on('notice', ({ message, detail }) => {
    if (++count <= MAX_NOTICES) notices.push(cutText(detail ? `${message}: ${detail}.` : `${message}.`, 1000));
  });
  const results: SqlResult[] = [];
  const settings = await watchSettings(client, statements);
  try {
    for (const statement of statements) {
      if (statement === statements.at(-1)) await settings?.beforeLast();
      results.push(await fetchRows(client, statement, limits));
    }
  } catch (cause) {
    if (statements.length === 1) throw cause;
    const { code, message } = explain(cause);
    throw new AgentError(code, `Statement ${results.length + 1} failed: ${message}`, { cause });
  }
  await refuseTemporary(client, statements);
  await settings?.beforeCommit();
  await client.query('COMMIT');
  if (count > MAX_NOTICES) notices.push(`${count - MAX_NOTICES} more notices are left out.`);
  return joinResults(results, [...notices, ...((await settings?.afterCommit()) ?? [])]);
}

/**
 * Streams rows and, for a read, settles as soon as it has enough, with the query still running.
 * A cursor could stop more gently, but Postgres never runs a cursor's query in parallel.
 */
function fetchRows(client: PoolClient, { sql, params, writes }: Statement, limits: RunLimits): Promise<SqlResult> {
  const { stream } = client.connection;
  const buffer = new RowBuffer(limits);
  // The extended protocol takes one statement only.
  const config = { text: sql, values: [...params], rowMode: 'array', types, queryMode: 'extended' };
  const query = client.query(new pg.Query<SqlValue[]>(config));
  let rowBytes = 0;
  const count = (chunk: Buffer): void => {
    rowBytes += chunk.length;
    if (rowBytes <= MAX_ROW_BYTES) return;
    stream.destroy(new AgentError('sql', 'A row is too large to fetch. Select less, or a part with substr().'));
  };
  stream.on('data', count);
  return new Promise<SqlResult>((resolve, reject) => {
    const finish = ({ fields, command, rowCount }: ResultBuilder): void => {
      const changes = writes && /^(INSERT|UPDATE|DELETE|MERGE)$/.test(command) ? (rowCount ?? 0) : undefined;
      resolve({ columns: fields.map(({ name }) => name), rows: buffer.rows, truncated: buffer.truncated, changes });
    };
    query.on('row', (row, result) => {
      rowBytes = 0;
      if (!buffer.truncated && !buffer.add(row) && !writes && result) finish(result);
    });
    query.on('end', finish);
    query.on('error', reject);
  }).finally(() => stream.off('data', count));
}

function explain(cause: unknown): AgentError {
  if (cause instanceof AgentError) return cause;
  if (!(cause instanceof pg.DatabaseError) || /^(FATAL|PANIC)$/.test(cause.severity ?? '')) {
    return new AgentError('sql_interrupted', `The connection to Postgres broke: ${messageOf(cause)}.`, { cause });
  }
  const { code, message, detail, hint, position } = cause;
  const text = [position ? `${message} (at character ${position})` : message, detail, hint].filter(Boolean).join('\n');
  return new AgentError(code === '25006' ? 'read_only' : 'sql', text, { cause });
}
