import Database from 'libsql';
import { exactInteger, finite, RowBuffer, type SqlResult, type SqlValue } from '../rows.js';
import type { Job, Step } from './job.js';
import { transact } from './transaction.js';
import { decodeText, withTextAsBytes } from './whole-text.js';

/** Runs a job on a connection of its own, so that none leaves state or locks behind. */
export function execute(job: Job): SqlResult {
  const { url, steps, writes } = job;
  // libsql ignores its `readonly` option.
  const database = new Database(`${url}?mode=${writes ? 'rw' : 'ro'}`);
  try {
    database.exec(`PRAGMA busy_timeout = 5000; PRAGMA query_only = ${writes ? 0 : 1}`);
    const run = (step: Step): SqlResult => runStep(database, step, job);
    const [first] = steps as [Step];
    // Neither VACUUM nor a change of journal mode can run in a transaction.
    const isBare = !writes || (steps.length === 1 && ['vacuum', 'pragma'].includes(first.verb));
    return isBare ? run(first) : transact(database, steps, run);
  } finally {
    database.close();
  }
}

function runStep(database: Database.Database, step: Step, job: Job): SqlResult {
  const { writes } = job;
  const scalar = (sql: string): unknown => (database.prepare(sql).raw(true).get() as unknown[])[0];
  const statement = database.prepare(step.sql);
  const params = step.params.map(toSqlite);
  const columns = statement.columns().map(({ name }) => name);
  // After any other statement, `changes()` still gives the count of the one before.
  const before = writes ? scalar('SELECT total_changes()') : undefined;
  const changes = (): number | undefined =>
    writes ? Number(scalar(`SELECT iif(total_changes() = ${before}, 0, changes())`)) : undefined;
  if (columns.length === 0) {
    statement.run(params);
    return { columns, rows: [], truncated: false, changes: changes() };
  }

  const buffer = new RowBuffer(job);
  const rewritten = withTextAsBytes(step.sql, columns);
  const encoding = String(scalar('PRAGMA encoding'));
  let notes: string[] | undefined;
  const read = (value: unknown): SqlValue => {
    if (!rewritten || !Buffer.isBuffer(value)) return fromSqlite(value);
    const { text, isValid } = decodeText(value, encoding);
    if (!isValid)
      notes = ['Some text is not UTF-8. Each byte that is not is shown as \\x and hex, which is not what is stored.'];
    return text;
  };
  const reader = rewritten ? database.prepare(rewritten) : statement;
  const rows = reader.raw(true).safeIntegers(true).iterate(params) as Iterable<unknown[]>;
  // A write with RETURNING is complete only once it has been read to the end.
  for (const row of rows) if (!buffer.truncated && !buffer.add(row.map(read)) && !writes) break;
  if (buffer.truncated && !writes) abandon(database, rows);
  return { columns, rows: buffer.rows, truncated: buffer.truncated, changes: changes(), ...(notes && { notes }) };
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
