import { readFileSync, writeFileSync } from 'node:fs';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { open } from '../../test/contract.js';
import { create } from '../../test/sqlite-file.js';

const ID = '1234567890123456789';

test('a large integer matches however it is stored, and its neighbour does not', async () => {
  const db = open(await create(), { allowWrites: true });
  await db.execute([
    'CREATE TABLE e (data TEXT, loose, name TEXT UNIQUE, n INTEGER)',
    `INSERT INTO e VALUES ('{"a":${ID},"b":"${ID}"}', ${ID}, '${ID}', ${ID})`,
  ]);
  const count = async (where, params) => (await db.query(`SELECT count(*) FROM e WHERE ${where}`, params)).rows[0][0];
  for (const column of ["data->>'a'", "json_extract(data, '$.b')", 'loose', 'name', 'n + 0']) {
    for (const form of ['# = $1', '?==#', '# IN (1, $1)', 'NOT # <> $1', '# BETWEEN $1 AND $1']) {
      const where = form.replace('#', column);
      expect([await count(where, [ID]), await count(where, ['1234567890123456788'])], where).toEqual([1, 0]);
    }
    expect(await count(`${column} = '${ID}' AND ${column} IN ('${ID}')`), column).toBe(1);
  }
  expect((await db.query('EXPLAIN QUERY PLAN SELECT * FROM e WHERE name = ?', [ID])).rows[0][3]).toMatch(/^SEARCH/);
  expect(await count('name < $1 AND loose > $1', ['999999999999999999'])).toBe(1);
  const update = `UPDATE e SET loose = $1, name = $1, data = CAST($1 AS TEXT) WHERE n = $1 RETURNING typeof(loose), name, data`;
  expect((await db.execute(update, [ID])).rows).toEqual([['integer', ID, ID]]);
});

test('text that is not UTF-8 is shown by its bytes, with a note', async () => {
  const { rows, notes } = await open(await create()).query("SELECT CAST(x'436166e920c3a9' AS text), 'é', '', x''");
  expect(rows).toEqual([['Caf\\xe9 é', 'é', '', '\\x']]);
  expect(notes).toEqual([expect.stringContaining('not UTF-8')]);
});

test('a database in UTF-16 is read', async () => {
  const path = await create();
  new Database(path).exec("PRAGMA encoding = 'UTF-16be'; CREATE TABLE t (a); INSERT INTO t VALUES ('é😀'), (x'00ff')");
  expect((await open(path).query('SELECT * FROM t')).rows).toEqual([['é😀'], ['\\x00ff']]);
});

test('a column name that is not UTF-8 gets an error whose advice works, and nothing is written', async () => {
  const path = await create();
  new Database(path).exec("CREATE TABLE t (cafQ TEXT, n); INSERT INTO t VALUES ('a', 1)");
  writeFileSync(path, readFileSync(path, 'latin1').replace('cafQ', 'caf\xe9'), 'latin1');
  const db = open(path, { allowWrites: true });
  await expect(db.query('SELECT * FROM t')).rejects.toThrow(/not UTF-8.*WITH r\(a, b\)/);
  await expect(db.execute(['DELETE FROM t', "INSERT INTO t VALUES ('b', 2) RETURNING *"])).rejects.toThrow('not UTF-8');
  expect((await db.query('WITH r(a, b) AS (SELECT * FROM t) SELECT +a, +b FROM r')).rows).toEqual([['a', 1]]);
  expect(await db.schema()).toMatchObject([{ definition: 'CREATE TABLE t (caf\\xe9 TEXT, n)' }]);
});
