import { execFile, spawn } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { open, RUNAWAY, seeded, sqlContract } from '../../test/contract.js';
import { create } from '../../test/sqlite-file.js';
import { sqlTools } from '../index.js';

function hostArgs(path: string, call: string) {
  const script = `import { openSqlDatabase } from '${new URL('../../dist/index.js', import.meta.url)}';
    console.log(JSON.stringify((await openSqlDatabase({ database: process.argv[1], allowWrites: true }).${call}).rows));`;
  return ['--input-type=module', '-e', script, path];
}

sqlContract(create);

test('nothing reaches another file, and no query changes a byte', async () => {
  const path = await create();
  const db = await seeded(path);
  const before = readFileSync(path);
  const other = join(dirname(path), 'other');
  for (const sql of [
    `VACUUM INTO '${other}'`,
    `ATTACH '${other}' AS o`,
    `SELECT writefile('${other}', 'x')`,
    `SELECT "WriteFile" /**/ ('${other}', 'x')`,
    `SELECT \ufeffwritefile('${other}', 'x')`,
    `SELECT $1('), writefile('${other}', 'x') --')`,
    `SELECT sha3_query('SELECT writefile(''${other}'', ''x'')')`,
    `SELECT readfile('${path}')`,
    `SELECT * FROM 'fsdir'('${dirname(path)}')`,
    'PRAGMA query_only = 0',
    'EXPLAIN QUERY PLAN PRAGMA main.hard_heap_limit(1)',
  ]) {
    await expect(db.query(sql), sql).rejects.toThrow(/not allowed|for a parameter/);
    await expect(db.execute(sql), sql).rejects.toThrow(/not allowed|for a parameter/);
  }
  for (const sql of ['PRAGMA user_version = 5', 'PRAGMA journal_mode(wal)', 'PRAGMA wal_checkpoint']) {
    await expect(db.query(sql), sql).rejects.toMatchObject({ code: 'read_only' });
  }
  expect((await db.query('PRAGMA table_info(t)')).rows).toHaveLength(2);
  expect(readFileSync(path)).toEqual(before);
  expect(readdirSync(dirname(path))).toHaveLength(1);
});

test('a trigger is one statement', async () => {
  const db = await seeded(await create());
  const trigger =
    "CREATE TRIGGER g AFTER INSERT ON t BEGIN UPDATE t SET name = CASE WHEN 1 THEN 'x' END; SELECT 1; END;";
  await expect(db.execute(`${trigger} DELETE FROM t`)).rejects.toThrow('one statement');
  await db.execute(trigger);
  await db.execute("INSERT INTO t VALUES (2, 'two')");
  expect((await db.query('SELECT DISTINCT name FROM t')).rows).toEqual([['x']]);
});

test("SQLite's own types", async () => {
  const { rows } = await open(await create()).query("SELECT ?, ? || '', ?, x'00ff', 1e999", [true, 5, 1.5]);
  expect(rows).toEqual([[1, '5', 1.5, '\\x00ff', 'Infinity']]);
});

test('a text keeps what follows a NUL, also in RETURNING', async () => {
  const db = await seeded(await create());
  const insert = `INSERT INTO t VALUES (2, ?), (3, 'c') RETURNING name || ? AS "a,b", *, max(id, 0) n -- both\n;`;
  expect(await db.execute(insert, ['a\0b', '!'])).toMatchObject({
    columns: ['a,b', 'id', 'name', 'n'],
    rows: [
      ['a\0b!', 2, 'a\0b', 2],
      ['c!', 3, 'c', 3],
    ],
    changes: 2,
  });
  const query = `SELECT name, json_object('a', 1), '"' AS name FROM t WHERE id > 1 ORDER BY id DESC; -- end`;
  expect((await db.query(query)).rows).toEqual([
    ['c', '{"a":1}', '"'],
    ['a\0b', '{"a":1}', '"'],
  ]);
});

test('each value is evaluated once, and rows keep their order', async () => {
  const db = open(await create());
  const from = 'FROM (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200) SELECT i FROM n)';
  const mixed = await db.query(`SELECT iif(random() > 0, 'a', 1) ${from}`);
  expect(new Set(mixed.rows.flat())).toEqual(new Set(['a', 1]));
  const sorted = (await db.query(`SELECT random() % 1000 AS r ${from} ORDER BY r`)).rows.flat();
  expect(sorted).toEqual(sorted.toSorted((a, b) => a - b));
});

test('a query that exhausts memory harms nothing else', async () => {
  const db = open(await create());
  const greedy = "WITH RECURSIVE n(s) AS (SELECT 'x' UNION ALL SELECT s FROM n) SELECT printf('%.*c', 2e7, s) FROM n";
  await expect(db.query(greedy)).rejects.toThrow('over 512 MB');
  expect((await db.query('SELECT 1')).rows).toEqual([[1]]);
});

test('a write that is stopped halfway is rolled back, and the file can still be read', async () => {
  const path = await create();
  const db = await seeded(path);
  const controller = new AbortController();
  const endless = 'WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n) INSERT INTO t SELECT i, i FROM n';
  const writing = db.execute(endless, [], controller);
  await expect.poll(() => statSync(path).size, { timeout: 20_000 }).toBeGreaterThan(100_000);
  controller.abort();
  await expect(writing).rejects.toThrow('aborted');
  expect((await db.query('SELECT count(*) FROM t')).rows).toEqual([[1]]);
});

test('reads what an application has in its write-ahead log', async () => {
  const path = await create();
  const application = new Database(path);
  application.exec('PRAGMA journal_mode = wal; CREATE TABLE t (a); INSERT INTO t VALUES (7)');
  expect((await open(path).query('SELECT * FROM t')).rows).toEqual([[7]]);
  application.close();
});

test('a host exits without close, and a statement dies with a host that is killed', async () => {
  const path = await create();
  const db = await seeded(path);
  expect((await promisify(execFile)(process.execPath, hostArgs(path, "query('SELECT 1')"))).stdout).toBe('[[1]]\n');
  const host = spawn(process.execPath, hostArgs(path, `execute("INSERT INTO t VALUES (2, ''), (3, (${RUNAWAY}))")`));
  const application = new Database(path);
  await expect.poll(() => isLocked(application), { timeout: 30_000 }).toBe(true);
  host.kill('SIGKILL');
  expect((await db.execute('DELETE FROM t')).changes).toBe(1);
});

function isLocked(database: Database.Database) {
  try {
    database.exec('BEGIN IMMEDIATE; ROLLBACK');
    return false;
  } catch {
    return true;
  }
}

test('a wrong location is an error that creates nothing and repeats no password', async () => {
  const path = await create();
  await expect(open(`${path}x`, { allowWrites: true }).execute('SELECT 1')).rejects.toThrow('no SQLite database');
  expect(readdirSync(dirname(path))).toHaveLength(1);
  writeFileSync(path, 'id,name\n'.repeat(100));
  await expect(open(path).schema()).rejects.toThrow('not a database');
  expect(() => sqlTools({ database: 'mysql://me:secret@127.0.0.1' })).toThrow(/^`database` must be [^@]*$/);
});
