import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import pg from 'pg';
import { expect, test } from 'vitest';
import { open, RUNAWAY, seeded, sqlContract } from '../../test/contract.js';

const { DATABASE_URL } = process.env;
if (!DATABASE_URL) throw new Error('Run .ci/suites/tools.sh, which starts Postgres.');

async function admin(sql: string) {
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

async function create() {
  const name = `t${randomUUID().replaceAll('-', '')}`;
  await admin(`CREATE DATABASE ${name}`);
  return new URL(name, DATABASE_URL).href;
}

sqlContract(create);

test('a superuser cannot write through a query either', async () => {
  const db = await seeded(await create());
  await db.execute('CREATE SEQUENCE s');
  await db.execute('CREATE FUNCTION wipe() RETURNS void LANGUAGE sql AS $$ DELETE FROM t; $$');
  const file = `${(await db.query('SHOW data_directory')).rows[0]?.[0]}/${randomUUID()}`;
  const call = `lo_export(lo_create(0), '${file}')`;
  for (const sql of [
    'WITH gone AS (DELETE FROM t RETURNING id) SELECT * FROM gone',
    'EXPLAIN ANALYZE DELETE FROM t',
    'SELECT * INTO u FROM t',
    'SELECT * FROM t FOR UPDATE',
    'SELECT wipe()',
    "SELECT nextval('s')",
    "SELECT ('s'::regclass).nextval",
    'DO $$ BEGIN DELETE FROM t; END $$',
    'SET TRANSACTION READ WRITE',
    "SELECT set_config('transaction_read_only', NULL, true), wipe()",
    `COPY t TO '${file}'`,
    'SELECT pg_advisory_lock(1)',
    'SELECT pg_catalog."pg_stat_reset" /* /* */ */ ()',
    'SELECT U&"pg_stat_rese\\0074"()',
    `SELECT E'\\'', ${call} --'`,
    `SELECT E'a'\n'\\'', ${call} --'`,
    `SELECT $a$ ' $a$, ${call} --'`,
    `SELECT 1 -- '\r, ${call}`,
    `SELECT query_to_xml($$SELECT ${call}$$, true, true, '')`,
  ]) {
    await expect(db.query(sql), sql).rejects.toMatchObject({ code: 'read_only' });
  }
  await db.query('EXPLAIN ANALYZE CREATE TABLE u AS SELECT 1').catch(() => {});
  expect(existsSync(file)).toBe(false);
  expect((await db.query("SELECT count(*), (SELECT is_called FROM s), to_regclass('u') FROM t")).rows).toEqual([
    [1, false, null],
  ]);
});

test('ordinary functions work, and types stay as Postgres writes them', async () => {
  const db = await seeded(await create());
  await db.execute('CREATE FUNCTION twice(a int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN a * 2; END $$');
  const { rows } = await db.query(`(SELECT twice(2), random() < 2, pg_table_size('t') > 0, 'nextval(', 0.10::numeric,
    '2024-01-01'::date, '{"a":9007199254740993}'::json, 'NaN'::float8, '\\x00ff'::bytea FROM t TABLESAMPLE system (100))`);
  expect(rows).toEqual([[4, true, true, 'nextval(', '0.10', '2024-01-01', '{"a":9007199254740993}', 'NaN', '\\x00ff']]);
  await expect(db.query('SELECT nam FROM t')).rejects.toThrow('Perhaps you meant');
});

test('the server stops working on a cancelled query', async () => {
  const location = await create();
  const name = new URL(location).pathname.slice(1);
  const active = async () =>
    (await admin(`SELECT FROM pg_stat_activity WHERE datname = '${name}' AND query LIKE 'WITH RECURSIVE%'`)).rowCount;
  const controller = new AbortController();
  const running = open(location).query(RUNAWAY, [], controller);
  await expect.poll(active, { timeout: 20_000 }).toBe(1);
  controller.abort();
  await expect(running).rejects.toThrow('aborted');
  await expect.poll(active, { timeout: 20_000 }).toBe(0);
});

test('a huge value, a lost connection and a missing database each get an error', async () => {
  const location = await create();
  const db = open(location, { allowWrites: true });
  await expect(db.query("SELECT repeat('x', 100000000)")).rejects.toThrow('too large to fetch');
  await expect(db.execute('SELECT pg_terminate_backend(pg_backend_pid())')).rejects.toMatchObject({
    code: 'sql_interrupted',
  });
  expect((await db.query('SELECT 1')).rows).toEqual([[1]]);
  await expect(open(`${location}x`).query('SELECT 1')).rejects.toMatchObject({ code: 'sql_connection' });
});

test('what would end with the call is refused, and works within a list', async () => {
  const db = await seeded(await create());
  for (const sql of [
    'SET search_path = other',
    'SET ROLE postgres',
    "SET LOCAL lock_timeout = '1s'",
    'SET CONSTRAINTS ALL DEFERRED',
    'RESET ALL',
    'LOCK TABLE t',
    'LISTEN news',
    'PREPARE p AS SELECT 1',
    'DECLARE c CURSOR WITH HOLD FOR SELECT 1',
    "SELECT set_config('search_path', 'other', false)",
    'SELECT pg_advisory_lock(1)',
    'SELECT pg_advisory_xact_lock(1)',
    'SELECT * FROM t FOR NO KEY UPDATE',
    'SELECT * INTO TEMP u FROM t',
    'CREATE TABLE pg_temp.u (a int)',
    'CREATE TEMP TABLE u (a int) ON COMMIT DROP',
    'CREATE FUNCTION pg_temp.f() RETURNS int LANGUAGE sql AS $$ SELECT 1 $$',
    'DO $$ BEGIN CREATE TEMP TABLE u (a int); END $$',
  ]) {
    await expect(db.execute(sql), sql).rejects.toThrow(/this call/);
  }
  await db.execute("WITH next AS (SELECT id FROM t FOR UPDATE SKIP LOCKED) UPDATE t SET name = 'taken' FROM next");
  const { rows } = await db.execute([
    "SET LOCAL lock_timeout = '1s'",
    'LOCK TABLE t',
    'CREATE TEMP TABLE u ON COMMIT DROP AS SELECT * FROM t',
    "SELECT name, current_setting('lock_timeout') FROM u",
  ]);
  expect(rows).toEqual([['taken', '1s']]);
});

test('a setting that a block or a function changes is refused, or noted if the call also wrote', async () => {
  const db = await seeded(await create());
  await db.execute(
    `CREATE FUNCTION sign_in() RETURNS text LANGUAGE sql AS $$ SELECT set_config('app.tenant', '7', false) $$`,
  );
  await db.execute('CREATE PROCEDURE tune() LANGUAGE plpgsql AS $$ BEGIN SET statement_timeout = 0; END $$');
  for (const [sql, what] of [
    ['DO $$ BEGIN SET search_path = other; END $$', 'search_path'],
    ["DO $$ BEGIN EXECUTE 'SET ' || 'timezone = ''Asia/Tokyo'''; END $$", 'TimeZone'],
    ["DO $$ BEGIN SET LOCAL app.region = 'eu'; END $$", 'app.region'],
    ['DO $$ BEGIN SET ROLE pg_monitor; END $$', 'the role'],
    ['DO $$ BEGIN PERFORM pg_advisory_lock(1); END $$', 'advisory lock'],
    ["DO $$ BEGIN EXECUTE 'PREPARE p AS SELECT 1'; END $$", 'prepared statement p'],
    ["DO $$ BEGIN EXECUTE 'DECLARE c CURSOR WITH HOLD FOR SELECT 1'; END $$", 'cursor c'],
    ['SELECT sign_in()', 'app.tenant'],
    ['CALL tune()', 'statement_timeout'],
  ]) {
    await expect(db.execute(sql), sql).rejects.toThrow(`${what} would end with this call`);
  }
  expect((await db.execute('DO $$ BEGIN LISTEN jobs; END $$')).notes).toEqual([
    expect.stringContaining('on jobs ended'),
  ]);
  const block = (set: string) => `DO $$ BEGIN ${set} lock_timeout = '1s'; UPDATE t SET name = 'x'; END $$`;
  expect((await db.execute(block('SET'))).notes).toEqual([
    expect.stringContaining('lock_timeout ended with this call'),
  ]);
  expect((await db.execute(block('SET LOCAL'))).notes).toBeUndefined();
  expect(await db.execute(['SELECT sign_in()', "SELECT current_setting('app.tenant')"])).toMatchObject({
    rows: [['7']],
    notes: [expect.stringContaining('app.tenant')],
  });
  const { rows } = await db.execute(['SELECT 1', 'SET TRANSACTION READ ONLY', 'SELECT 2']);
  expect(rows).toEqual([[2]]);
});

test('a cascade must be asked for, and the result says what it reached', async () => {
  const db = await seeded(await create());
  await db.execute(['CREATE TABLE u (id bigint REFERENCES t ON DELETE CASCADE)', 'INSERT INTO u VALUES (1)']);
  await expect(db.execute('DROP TABLE t')).rejects.toThrow('depend on it');
  expect((await db.execute('TRUNCATE t CASCADE')).notes).toEqual(['truncate cascades to table "u".']);
});

test("a database's new setting holds for the next query, on any connection", async () => {
  const location = await create();
  const db = open(location, { allowWrites: true });
  await Promise.all([db.query('SELECT 1'), db.query('SELECT 2')]);
  await db.execute(`ALTER DATABASE ${new URL(location).pathname.slice(1)} SET timezone = 'Asia/Tokyo'`);
  expect((await db.query('SHOW timezone')).rows).toEqual([['Asia/Tokyo']]);
});
