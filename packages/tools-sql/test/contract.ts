import { callTool, type Tool, textOf } from '@x/agent-base';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlDatabase, type SqlDatabaseOptions, sqlTools } from '../src/index.js';

const numbers = (last: number) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${last})`;
const FOREVER = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n)';
export const RUNAWAY = `${FOREVER} SELECT count(*) FROM n`;

export function open(database: string, options: Partial<SqlDatabaseOptions> = {}) {
  const opened = openSqlDatabase({ database, ...options });
  onTestFinished(() => opened.close());
  return opened;
}

/** A writable database that holds the table `t` with one row. */
export async function seeded(database: string, options: Partial<SqlDatabaseOptions> = {}) {
  const db = open(database, { allowWrites: true, ...options });
  await db.execute('CREATE TABLE t (id bigint PRIMARY KEY, name text)');
  await db.execute("INSERT INTO t VALUES (1, 'one')");
  return db;
}

/** What holds on both databases. `create` gives the location of an empty one. */
export function sqlContract(create: () => Promise<string>): void {
  test('no query writes, even where writes are allowed', async () => {
    const location = await create();
    const db = await seeded(location);
    for (const sql of [
      "INSERT INTO t VALUES (2, 'two')",
      '/* SELECT */ delete from t',
      'DROP TABLE t',
      'CREATE TEMP TABLE u (a int)',
      'WITH x AS (SELECT 1) DELETE FROM t',
      "WITH x AS (SELECT 1) UPDATE t SET name = 'two' RETURNING id",
      'ANALYZE',
      'COMMIT; DELETE FROM t',
    ]) {
      await expect(db.query(sql), sql).rejects.toMatchObject({ code: 'read_only' });
    }
    await expect(db.query('SELECT 1; DELETE FROM t')).rejects.toThrow(/one statement|multiple commands/);
    await expect(db.execute('DELETE FROM t; SELECT 1')).rejects.toThrow(/one statement|multiple commands/);
    await expect(open(location).execute('DELETE FROM t')).rejects.toMatchObject({ code: 'read_only' });
    expect((await db.query('SELECT * FROM t')).rows).toEqual([[1, 'one']]);
  });

  test('values and parameters stay exact', async () => {
    const db = await seeded(await create());
    const name = "'; DROP TABLE t; -- 😀";
    expect(await db.execute('INSERT INTO t (name, id) VALUES ($2, $1)', ['9007199254740993', name])).toMatchObject({
      changes: 1,
    });
    expect(
      await db.query('-- a; b\nSELECT id, name, 1 AS a, NULL AS a, \';$2\' AS "x;" FROM t WHERE id > $1;', [1]),
    ).toEqual({
      columns: ['id', 'name', 'a', 'a', 'x;'],
      rows: [['9007199254740993', name, 1, null, ';$2']],
      truncated: false,
    });
    await expect(db.query('SELECT $1', [2 ** 53 + 2])).rejects.toThrow('Pass it as a string');
    await expect(db.query('SELECT * FROM t WHERE id = $1')).rejects.toThrow('parameters');
    await expect(db.query('SELECT nothing_here FROM t')).rejects.toThrow('nothing_here');
    await expect(db.query(' -- only a comment')).rejects.toThrow('begins with a keyword');
    await expect(db.execute('BEGIN')).rejects.toThrow('its own transaction');
  });

  test('a result stops at the limit, however long it is', async () => {
    const db = open(await create());
    const summary = async (sql: string) => {
      const { rows, truncated } = await db.query(sql);
      return [rows.length, truncated];
    };
    expect(await summary(`${numbers(8)} SELECT i FROM n`)).toEqual([8, false]);
    expect(await summary(`${numbers(1000)} SELECT i FROM n`)).toEqual([1000, false]);
    expect(await summary(`${numbers(10_000_000)} SELECT i FROM n`)).toEqual([1000, true]);
    expect(await summary(`${FOREVER} SELECT i FROM n`)).toEqual([1000, true]);
    expect(await summary(`${FOREVER} SELECT '${'x'.repeat(10_000)}' FROM n`)).toEqual([4, true]);
    const { rows } = await db.query(`SELECT 7, '${'"😀'.repeat(50_000)}'`);
    expect(rows).toEqual([[7, expect.stringMatching(/^"😀.*cut: 150000 characters in all\]$/)]]);
    expect(JSON.stringify(rows).length).toBeLessThan(45_000);
  });

  test('a write is whole though its result is truncated, and a truncated read holds no lock', async () => {
    const db = await seeded(await create(), { maxRows: 2 });
    const written = await db.execute(`${numbers(500)} INSERT INTO t SELECT i + 1, 'x' FROM n RETURNING id`);
    expect(written).toMatchObject({ rows: [[2], [3]], truncated: true, changes: 500 });
    expect((await db.query('SELECT * FROM t')).truncated).toBe(true);
    expect((await db.execute('DELETE FROM t')).changes).toBe(501);
  });

  test('a write that fails at its commit says so', async () => {
    const db = await seeded(await create());
    await db.execute('CREATE TABLE u (id bigint REFERENCES t DEFERRABLE INITIALLY DEFERRED)');
    for (const end of ['', 'RETURNING id']) {
      await expect(db.execute(`INSERT INTO u VALUES (9) ${end}`)).rejects.toThrow(/foreign key/i);
    }
  });

  test('a list of statements is committed whole or not at all', async () => {
    const db = await seeded(await create());
    const insert = (id: number) => `INSERT INTO t VALUES (${id}, 'x')`;
    await expect(db.execute([insert(2), insert(1)])).rejects.toThrow('Statement 2 failed');
    const list = [insert(2), `${insert(3)} RETURNING id`, 'CREATE TABLE u (a int)'];
    expect(await db.execute(list)).toMatchObject({ changes: 2, rows: [[3]] });
    await expect(db.execute([insert(4), 'COMMIT'])).rejects.toThrow('its own transaction');
    await expect(db.execute([insert(4), insert(5)], [1])).rejects.toThrow('not with a list');
    expect((await db.query('SELECT count(*) FROM t')).rows).toEqual([[3]]);
  });

  test('a temporary object is refused, unless its list drops it again', async () => {
    const db = await seeded(await create());
    const backup = 'CREATE TEMP TABLE backup AS SELECT * FROM t';
    for (const sql of [backup, 'create temporary view v as select 1', [backup, 'DELETE FROM t']]) {
      await expect(db.execute(sql)).rejects.toThrow('is temporary');
    }
    await db.execute([backup, 'DELETE FROM t', 'INSERT INTO t SELECT * FROM backup', 'DROP TABLE backup']);
    await db.execute('CREATE TABLE weather (temp int)');
    expect((await db.query('SELECT * FROM t')).rows).toEqual([[1, 'one']]);
  });

  test('a runaway statement stops, and leaves the database as it was', async () => {
    const location = await create();
    const db = await seeded(location);
    const hasty = open(location, { allowWrites: true, timeoutMs: 400 });
    await expect(hasty.query(RUNAWAY)).rejects.toMatchObject({ code: 'timeout' });
    await expect(hasty.query(`SELECT 1 UNION ALL SELECT (${RUNAWAY})`)).rejects.toMatchObject({ code: 'timeout' });
    const write = sqlTools({ database: hasty, needsApproval: false })[2] as Tool;
    expect((await callTool(write, { sql: `UPDATE t SET name = (${RUNAWAY})` })).status).toBe('unknown');
    await expect(db.query(RUNAWAY, [], { signal: AbortSignal.timeout(100) })).rejects.toThrow('aborted');
    // This would wait for ever on the locks of an update that was still running.
    expect((await db.execute('DELETE FROM t RETURNING name')).rows).toEqual([['one']]);
  });

  test('many queries at once each get their own answer', async () => {
    const db = open(await create());
    const all = [...Array(30).keys()];
    const results = await Promise.all(all.map((i) => db.query('SELECT $1 + 0', [i])));
    expect(results.map(({ rows }) => rows[0]?.[0])).toEqual(all);
  });

  test('the schema has keys, and names what does not fit', async () => {
    const location = await create();
    const db = await seeded(location);
    await db.execute(
      `CREATE TABLE "Wide" (t_id bigint REFERENCES t (id), ${[...Array(90).keys()].map((i) => `column_${i} int`)})`,
    );
    await db.execute('CREATE VIEW v AS SELECT name FROM t');
    expect((await db.schema()).map(({ type }) => type).sort()).toEqual(['table', 'table', 'view']);
    expect((await db.schema(['wide']))[0]?.definition).toMatch(/REFERENCES t ?\(id\)/);
    await expect(db.schema(['none'])).rejects.toThrow('no table "none"');
    const cramped = await callTool(sqlTools({ database: open(location, { maxChars: 1000 }) })[0] as Tool, {});
    expect(textOf(cramped.content ?? [])).toMatch(/^sql_schema: 3 tables.*ask for them by name: t, v$/s);
  });

  test('the tools: reading never asks, and writing is off, then asks', async () => {
    const location = await create();
    const [, query, execute] = sqlTools({ database: await seeded(location) }) as [Tool, Tool, Tool];
    const token = 'aB3'.repeat(400);
    expect(textOf((await callTool(query, { sql: `SELECT id, '${token}' AS b FROM t` })).content ?? [])).toBe(
      `{"tool":"sql_query","success":true,"row_count":1,"truncated":false,"columns":["id","b"],"rows":[[1,"${token}"]]}`,
    );
    expect((await callTool(execute, { sql: 'DELETE FROM t' })).status).toBe('waiting');
    expect(sqlTools({ database: location }).map(({ name }) => name)).toEqual(['sql_schema', 'sql_query']);
  });
}
