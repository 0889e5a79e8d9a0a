import Database from 'libsql';
import { exactInteger, finite, RowBuffer, type RowLimits, type SqlResult, type SqlValue } from '../rows.js';
import { withTextAsJson } from './whole-text.js';

export interface Job extends RowLimits {
  /** A `file:` URL. */
  readonly url: string;
  readonly sql: string;
  readonly params: readonly SqlValue[];
  readonly writes: boolean;
}

/** Runs one statement on a connection of its own, so that none leaves state or locks behind. */
export function execute(job: Job): SqlResult {
  const { url, sql, writes } = job;
  // libsql ignores its `readonly` option.
  const database = new Database(`${url}?mode=${writes ? 'rw' : 'ro'}`);
  try {
    database.exec(`PRAGMA busy_timeout = 5000; PRAGMA query_only = ${writes ? 0 : 1}`);
    const statement = database.prepare(sql);
    const params = job.params.map(toSqlite);
    const columns = statement.columns().map(({ name }) => name);
    if (columns.length === 0) return { columns, rows: [], truncated: false, changes: statement.run(params).changes };

    const buffer = new RowBuffer(job);
    const rewritten = withTextAsJson(sql, columns);
    const read = (value: unknown): SqlValue =>
      rewritten && typeof value === 'string' ? JSON.parse(value) : fromSqlite(value);
    const reader = rewritten ? database.prepare(rewritten) : statement;
    const rows = reader.raw(true).safeIntegers(true).iterate(params) as Iterable<unknown[]>;
    // A write with RETURNING commits only once it has been read to the end.
    for (const row of rows) if (!buffer.truncated && !buffer.add(row.map(read)) && !writes) break;
    if (buffer.truncated && !writes) abandon(database, rows);
    const counted = writes ? (database.prepare('SELECT changes() AS n').get() as { n: number }) : undefined;
    return { columns, rows: buffer.rows, truncated: buffer.truncated, changes: counted?.n };
  } finally {
    database.close();
  }
}

/** A statement that is left halfway keeps its lock, even after `close`. Running into an interrupt ends it. */
function abandon(database: Database.Database, rows: Iterable<unknown>): void {
  (database as unknown as { interrupt(): void }).interrupt();
  try {
    for (const _ of rows);
  } catch {}
}

/** libsql binds every number as a float, and takes no boolean. */
function toSqlite(value: SqlValue): unknown {
  return typeof value === 'boolean' || Number.isInteger(value) ? BigInt(value as number | boolean) : value;
}

function fromSqlite(value: unknown): SqlValue {
  if (typeof value === 'bigint') return exactInteger(value);
  if (typeof value === 'number') return finite(value);
  return Buffer.isBuffer(value) ? `\\x${value.toString('hex')}` : (value as string | null);
}
