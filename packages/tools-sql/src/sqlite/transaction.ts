import type Database from 'libsql';
import { joinResults, type SqlResult } from '../rows.js';
import { rollBack, type Step } from './job.js';
import { quoted } from './whole-text.js';

/** The rows of a query on the connection. */
type Select = (sql: string, ...params: string[]) => unknown[][];

const REBUILD =
  'To rebuild a table, give one list of statements: CREATE TABLE new_x, INSERT INTO new_x SELECT, DROP TABLE x, ' +
  'ALTER TABLE new_x RENAME TO x, and then its indexes and triggers.';
const FOREIGN_KEYS = `FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`;

/**
 * Runs writes in one transaction. With foreign keys on, `DROP TABLE` first deletes every row, and that cascades.
 * So a transaction that drops a parent table runs with them off and checks them before it commits, as SQLite's
 * manual says under "Making Other Kinds Of Table Schema Changes".
 */
export function transact(
  database: Database.Database,
  steps: readonly Step[],
  run: (step: Step) => SqlResult,
): SqlResult {
  const select: Select = (sql, ...params) => database.prepare(sql).raw(true).all(params) as unknown[][];
  const children = steps.flatMap(({ drops }) => (drops === undefined ? [] : childrenOf(select, drops)));
  const keysAreOff = children.length > 0;
  database.exec(`PRAGMA foreign_keys = ${keysAreOff ? 'OFF' : 'ON'}; BEGIN IMMEDIATE`);
  try {
    // A lone DROP can break only the keys that refer to its table.
    const checked = (): string[] => (steps.length === 1 ? children : childrenOf(select));
    const orphans = keysAreOff ? countOrphans(select, checked()) : undefined;
    const attached = steps.flatMap(({ drops }) => (drops === undefined ? [] : indexesAndTriggers(select, drops)));
    const results = steps.map((step, i) => {
      try {
        return keysAreOff ? run(step) : runWithoutCascade(select, step, run);
      } catch (error) {
        if (steps.length > 1) (error as Error).message = `Statement ${i + 1} failed: ${(error as Error).message}`;
        throw error;
      }
    });
    if (orphans) refuseNewOrphans(orphans, countOrphans(select, checked()));
    refuseTemporary(select);
    const lost = attached.filter((name) => select('SELECT 1 FROM sqlite_schema WHERE name = ?', name).length === 0);
    database.exec('COMMIT');
    return joinResults(results, lost.length > 0 ? [`Indexes and triggers dropped too: ${lost.join(', ')}.`] : []);
  } finally {
    // `close` keeps the lock until the statements have been collected.
    if (database.inTransaction) database.exec('ROLLBACK');
  }
}

/** The tables with a foreign key to `parent`, or with any. */
function childrenOf(select: Select, parent?: string): string[] {
  const sql = `SELECT DISTINCT t.name ${FOREIGN_KEYS}`;
  const rows = parent === undefined ? select(sql) : select(`${sql} AND k."table" = ? COLLATE NOCASE`, parent);
  return rows.flat() as string[];
}

function indexesAndTriggers(select: Select, table: string): string[] {
  const sql = `SELECT name FROM sqlite_schema WHERE type IN ('index', 'trigger') AND sql NOTNULL AND tbl_name = ? COLLATE NOCASE`;
  return select(sql, table).flat() as string[];
}

function runWithoutCascade(select: Select, step: Step, run: (step: Step) => SqlResult): SqlResult {
  const { drops, writesTo } = step;
  const replacesIn = step.replacesIn ?? (writesTo && replacesByDefault(select, writesTo) ? writesTo : undefined);
  // An earlier statement can make the table a parent: a rename takes the children's keys along.
  const [child] = drops === undefined ? [] : childrenOf(select, drops);
  if (child) rollBack(`The table ${child} now refers to ${drops}, so that cannot be dropped. ${REBUILD}`);
  if (replacesIn === undefined) return run(step);

  const cascading = `SELECT t.name, k."from", k.on_delete ${FOREIGN_KEYS} AND k."table" = ? COLLATE NOCASE AND k.on_delete NOT IN ('NO ACTION', 'RESTRICT')`;
  const keys = select(cascading, replacesIn) as [table: string, column: string, action: string][];
  const dependent = keys[0]?.[0];
  if (dependent === undefined) return run(step);
  const total = (): number => Number(select('SELECT total_changes()')[0]?.[0]);
  const before = total();
  // Triggers change rows too, so where the table has one, the children's rows are counted.
  const triggers = `SELECT 1 FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE`;
  const canCount = select(triggers, replacesIn).length > 0 && keys.every(([, , action]) => action !== 'SET DEFAULT');
  const links = (): number[] => keys.map(([table, column]) => countLinks(select, table, column));
  const linksBefore = canCount ? links() : [];
  const result = run(step);
  const changedOthers = total() - before > (result.changes ?? 0);
  if (changedOthers && (!canCount || links().some((count, i) => count < (linksBefore[i] ?? 0)))) {
    rollBack(`REPLACE deletes the old row, which cascades to ${dependent}. Use INSERT … ON CONFLICT DO UPDATE.`);
  }
  return result;
}

/** How many rows refer to a parent. A cascade deletes them, or sets the column to NULL. */
function countLinks(select: Select, table: string, column: string): number {
  return Number(select(`SELECT count(${quoted(column)}) FROM ${quoted(table)}`)[0]?.[0]);
}

function replacesByDefault(select: Select, table: string): boolean {
  const [sql] = select(`SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE`, table).flat();
  return /\bON\s+CONFLICT\s+REPLACE\b/i.test(String(sql));
}

/** For each table, how many rows have no parent, or why its keys cannot be checked. */
function countOrphans(select: Select, tables: readonly string[]): Map<string, number | Error> {
  const count = (table: string): number | Error => {
    try {
      return Number(select('SELECT count(*) FROM pragma_foreign_key_check(?)', table)[0]?.[0]);
    } catch (error) {
      return error as Error;
    }
  };
  return new Map(tables.map((table) => [table.toLowerCase(), count(table)]));
}

/** Many databases already hold rows without a parent, since SQLite enforces no keys by default. Those may stay. */
function refuseNewOrphans(before: Map<string, number | Error>, after: Map<string, number | Error>): void {
  for (const [table, now] of after) {
    const earlier = before.get(table) ?? 0;
    if (earlier instanceof Error) continue;
    if (now instanceof Error) {
      if (!now.message.includes('no such table')) rollBack(`The keys of ${table} would break: ${now.message}.`);
    } else if (now > earlier) {
      const rows = now - earlier === 1 ? '1 row' : `${now - earlier} rows`;
      const loss = `${rows} of ${table} would lose the row that a foreign key refers to.`;
      rollBack(`${loss} To remove them, delete them first. ${REBUILD}`);
    }
  }
}

function refuseTemporary(select: Select): void {
  const [name] = select('SELECT name FROM temp.sqlite_schema LIMIT 1').flat();
  if (name === undefined) return;
  rollBack(`${name} is temporary, and would be gone after this call. Make it permanent, or drop it in the same list.`);
}
