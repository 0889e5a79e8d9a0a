import Database from 'libsql';
import { expect, test } from 'vitest';
import { open } from '../../test/contract.js';
import { create } from '../../test/sqlite-file.js';

async function shop(more = '') {
  const path = await create();
  const application = new Database(path);
  application.exec(`PRAGMA foreign_keys = OFF;
    CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT); CREATE INDEX by_name ON users (name);
    CREATE TABLE orders (user_id REFERENCES Users (id) ON DELETE CASCADE);
    INSERT INTO users VALUES (1, 'a'), (2, 'b'); INSERT INTO orders VALUES (1), (2), (2); ${more}`);
  application.close();
  const db = open(path, { allowWrites: true });
  return { db, orders: async () => (await db.query('SELECT count(*) FROM orders')).rows[0][0] };
}

const rebuild = (where = '', key = 'PRIMARY KEY') => [
  `CREATE TABLE new_users (id INTEGER ${key}, name TEXT NOT NULL)`,
  `INSERT INTO new_users SELECT * FROM users ${where}`,
  'DROP TABLE users',
  'ALTER TABLE new_users RENAME TO users',
];

test('a rebuild keeps the child rows, old orphans too, and names the index that it lost', async () => {
  const { db, orders } = await shop('INSERT INTO orders VALUES (9)');
  expect((await db.execute(rebuild())).notes).toEqual(['Indexes and triggers dropped too: by_name.']);
  expect(await orders()).toBe(4);
  await db.execute('DELETE FROM users WHERE id = 2');
  expect(await orders()).toBe(2);
});

test('nothing cascades from DROP or REPLACE', async () => {
  const { db, orders } = await shop(`CREATE TABLE "a""É" (id PRIMARY KEY); INSERT INTO "a""É" VALUES (1);
    CREATE TABLE b (id REFERENCES "a""É" ON DELETE SET NULL); INSERT INTO b VALUES (1); INSERT INTO users VALUES (5, 'e')`);
  for (const sql of [
    'DROP TABLE users',
    'drop table if exists main.[USERS];',
    "DROP TABLE 'users'",
    'DROP TABLE "a""É"',
    rebuild('WHERE id = 1'),
    rebuild('', ''),
    ['ALTER TABLE users RENAME TO old', 'CREATE TABLE users AS SELECT * FROM old', 'DROP TABLE old'],
    "REPLACE INTO users VALUES (2, 'c')",
    "INSERT OR REPLACE INTO users VALUES (2, 'c') RETURNING id",
    'UPDATE OR REPLACE users SET id = 2 WHERE id = 5',
  ]) {
    await expect(db.execute(sql), String(sql)).rejects.toThrow('Nothing was changed');
  }
  expect(await orders()).toBe(3);
  await db.execute("REPLACE INTO users VALUES (3, 'c')");
  await db.execute(['DROP TABLE users', 'DROP TABLE orders']);
  expect(await db.schema()).toHaveLength(2);
});

test('only a setting that is stored in the file is accepted', async () => {
  const { db } = await shop();
  for (const sql of [
    'PRAGMA foreign_keys=OFF',
    'PRAGMA main.foreign_keys(0)',
    'PRAGMA journal_mode = memory',
    'PRAGMA page_size = 8192',
    'PRAGMA temp.user_version = 1',
    'CREATE TABLE temp.a (b)',
    'CREATE TEMP TRIGGER g AFTER INSERT ON users BEGIN SELECT 1; END',
    'INSERT INTO orders VALUES (last_insert_rowid())',
  ]) {
    await expect(db.execute(sql), sql).rejects.toMatchObject({ code: 'statement_refused' });
  }
  const add = ["INSERT INTO users (name) VALUES ('c')", 'INSERT INTO orders VALUES (last_insert_rowid())'];
  await db.execute([...add, 'PRAGMA user_version = 7']);
  await db.execute('PRAGMA journal_mode = WAL');
  await db.execute('VACUUM');
  const state = 'SELECT max(user_id), user_version, journal_mode FROM orders, pragma_user_version, pragma_journal_mode';
  expect((await db.query(state)).rows).toEqual([[3, 7, 'wal']]);
});

test("a table's own ON CONFLICT REPLACE does not cascade, and its triggers are not taken for a cascade", async () => {
  const { db } = await shop(`CREATE TABLE tags (id INTEGER PRIMARY KEY ON CONFLICT REPLACE); CREATE TABLE log (id);
    CREATE TABLE uses (tag REFERENCES tags ON DELETE CASCADE); INSERT INTO tags VALUES (1); INSERT INTO uses VALUES (1);
    CREATE TRIGGER logs AFTER INSERT ON tags BEGIN INSERT INTO log VALUES (new.id); END`);
  await db.execute('INSERT INTO tags VALUES (2)');
  await db.execute('REPLACE INTO tags VALUES (2)');
  for (const sql of ['INSERT INTO tags VALUES (1)', 'UPDATE tags SET id = 1 WHERE id = 2'])
    await expect(db.execute(sql)).rejects.toThrow('cascades to uses');
  expect((await db.query('SELECT * FROM uses')).rows).toEqual([[1]]);
});
