import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AgentError, checkRange } from '@x/agent-base';
import { checkOptions, deadline } from '@x/agent-base/kit';
import type { Driver } from './driver.js';
import type { RowLimits, SqlResult, SqlValue } from './rows.js';
import { statementsOf } from './statement.js';
import type { SqlDialect } from './tokens.js';

/** Options of `openSqlDatabase`. */
export interface SqlDatabaseOptions {
  /** The path of an SQLite file, or a `postgres://` URL. */
  readonly database: string;
  /** Lets `execute` write. `query` never does. Default false. */
  readonly allowWrites?: boolean;
  /** Default 1,000. */
  readonly maxRows?: number;
  /** The most characters that a result's rows take as JSON. Default 45,000, which the agent does not cut. */
  readonly maxChars?: number;
  /** Default 30 seconds. */
  readonly timeoutMs?: number;
}

/** A table or a view. */
export interface SqlTable {
  readonly name: string;
  readonly type: string;
  /** Its columns and constraints, as SQL. Absent when there was no room for it. */
  readonly definition?: string | undefined;
}

interface Cancellable {
  readonly signal?: AbortSignal;
}

/** A database under the rules of the tools. It keeps no process alive, so `close` is optional. */
export interface SqlDatabase {
  readonly dialect: SqlDialect;
  readonly allowWrites: boolean;
  /** Runs one statement, read-only. */
  query(sql: string, params?: readonly SqlValue[], options?: Cancellable): Promise<SqlResult>;
  /** Runs one statement that may write, or a list of them without parameters, in one transaction. */
  execute(sql: string | readonly string[], params?: readonly SqlValue[], options?: Cancellable): Promise<SqlResult>;
  /** Describes the named tables and views, or all of them. */
  schema(tables?: readonly string[], options?: Cancellable): Promise<SqlTable[]>;
  close(): Promise<void>;
}

/** The options of `sqlTools`. `openSqlDatabase` takes the same, and asks nobody. */
export const OPTIONS = ['database', 'allowWrites', 'needsApproval', 'maxRows', 'maxChars', 'timeoutMs'];

const ALL_NAMES: RowLimits = { maxRows: Infinity, maxChars: Infinity };

/** What is behind `sqlTools`. It connects, and loads its driver, on first use. */
export function openSqlDatabase(options: SqlDatabaseOptions): SqlDatabase {
  checkOptions('openSqlDatabase()', options, OPTIONS);
  const { dialect, location } = locate(options?.database);
  const { allowWrites = false, maxRows = 1000, maxChars = 45_000, timeoutMs = 30_000 } = options;
  checkRange({ maxRows, maxChars, timeoutMs }, 1);
  const usual = { maxRows: Math.floor(maxRows), maxChars };
  let loading: Promise<Driver> | undefined;
  function driver(): Promise<Driver> {
    loading ??=
      dialect === 'sqlite'
        ? import('./sqlite/driver.js').then(({ sqliteDriver }) => sqliteDriver(location))
        : import('./postgres/driver.js').then(({ postgresDriver }) => postgresDriver(location));
    return loading;
  }

  async function run(
    sql: string | readonly string[],
    params: readonly SqlValue[],
    { signal, writes = false, limits = usual }: Cancellable & { writes?: boolean; limits?: RowLimits } = {},
  ): Promise<SqlResult> {
    if (writes && !allowWrites) throw new AgentError('read_only', 'This database is read-only. Set `allowWrites`.');
    const statements = statementsOf(sql, params, dialect, writes);
    const loaded = await driver();
    signal?.throwIfAborted();
    const reason = (): AgentError =>
      new AgentError('timeout', `The statement was stopped after ${timeoutMs} ms. Make it do less.`);
    const limit = deadline({ ms: timeoutMs, reason }, signal);
    try {
      return await loaded.run(statements, { ...limits, timeoutMs, signal: limit.signal });
    } catch (error) {
      throw limit.signal.aborted ? limit.signal.reason : error;
    } finally {
      limit.clear();
    }
  }

  async function schema(tables: readonly string[] = [], { signal }: Cancellable = {}): Promise<SqlTable[]> {
    const { tablesSql, definitionsSql } = await driver();
    const { rows } = await run(tablesSql, [], { signal, limits: ALL_NAMES });
    const all = rows.map(([name, type]) => ({ name: String(name), type: String(type) }));
    const chosen = tables.length === 0 ? all : tables.map((name) => find(all, name));
    const names = JSON.stringify(chosen.map(({ name }) => name));
    // Every name is listed, and the definitions get the room that is left.
    const limits = { maxRows: Infinity, maxChars: Math.max(maxChars - names.length * 2, 1000) };
    const described = await run(definitionsSql, [names], { signal, limits });
    const definitions = new Map(described.rows.map(([name, , definition]) => [name, String(definition)]));
    return chosen.map((table) => ({ ...table, definition: definitions.get(table.name) }));
  }

  return {
    dialect,
    allowWrites,
    query: (sql, params = [], { signal } = {}) => run(sql, params, { signal }),
    execute: (sql, params = [], { signal } = {}) => run(sql, params, { signal, writes: true }),
    schema,
    async close() {
      const closing = loading;
      loading = undefined;
      await (await closing)?.close();
    },
  };
}

function locate(database: string | undefined): { dialect: SqlDialect; location: string } {
  if (typeof database === 'string') {
    if (/^postgres(ql)?:\/\//i.test(database)) return { dialect: 'postgres', location: database };
    if (database.startsWith('file://')) return { dialect: 'sqlite', location: fileURLToPath(database) };
    if (!/^$|^:memory:$|:\/\//.test(database)) return { dialect: 'sqlite', location: resolve(database) };
  }
  // The value is not repeated, since it may hold a password.
  throw new AgentError('config', '`database` must be the path of an SQLite file, or a postgres:// URL.');
}

function find(tables: readonly SqlTable[], asked: string): SqlTable {
  const loose = (name: string): string =>
    name
      .toLowerCase()
      .replaceAll('"', '')
      .replace(/^(public|main)\./, '');
  const table = tables.find(({ name }) => name === asked) ?? tables.find(({ name }) => loose(name) === loose(asked));
  if (table) return table;
  throw new AgentError('not_found', `There is no table "${asked}". Ask without names to see them all.`);
}
