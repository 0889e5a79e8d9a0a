import { deleteOwner, deleteSession, postgresStore } from '@x/sessions';
import pg from 'pg';
import { afterAll, expect, test, vi } from 'vitest';
import { onEveryStore } from '../test/every-store.js';
import { converse, subjectEmbedder, texts } from '../test/fakes.js';
import { createMemory, pgvector } from './index.js';

if (!process.env.DATABASE_URL) throw new Error('DATABASE_URL is not set. Run .ci/suites/memory.sh.');
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
afterAll(() => pool.end());

function open() {
  const tablePrefix = `t${crypto.randomUUID().replaceAll('-', '')}`;
  const [one, two] = [0, 1].map(() => postgresStore(pool, { tablePrefix, listen: false }));
  async function dump() {
    const { rows } = await pool.query('SELECT tablename FROM pg_tables WHERE starts_with(tablename, $1)', [
      tablePrefix,
    ]);
    const tables = await Promise.all(rows.map(({ tablename }) => pool.query(`SELECT t::text FROM ${tablename} t`)));
    return JSON.stringify(tables.map((table) => table.rows));
  }
  const stored = async () => (await pool.query(`SELECT FROM ${tablePrefix}_vectors_1`)).rowCount;
  return { one, two, dump, stored, tablePrefix, vectors: pgvector(pool, { tablePrefix }) };
}

onEveryStore(open);

test("pgvector finds by meaning among one owner's vectors, which processes share and deletions take along", async () => {
  const { one, two, stored, vectors } = open();
  const embedder = subjectEmbedder();
  await converse(one, 'a', 'ada', ['We got a puppy.']);
  await converse(one, 'a2', 'ada', ['A storm came.']);
  await converse(one, 'b', 'bob', ['My dog bites.']);
  const [first, second] = [one, two].map((store) => createMemory({ store, embedder, vectors }));
  const found = await Promise.all([first.search('ada', 'pet'), first.search('bob', 'pet')]);
  expect(found.map(texts)).toEqual([['We got a puppy.'], ['My dog bites.']]);
  expect(texts(await second.search('ada', 'weather'))).toEqual(['A storm came.']);
  expect([embedder.seen.length, await stored(), await one.list()]).toEqual([3, 3, ['a', 'a2', 'b']]);

  await deleteSession(two, 'a');
  expect([await stored(), await first.search('ada', 'pet')]).toEqual([2, []]);
  await deleteOwner(two, 'ada');
  await two.delete('b');
  expect(await stored()).toBe(0);
});

test('pgvector stores nothing for a session that is deleted while the embedder works', async () => {
  const { one, two, stored, vectors } = open();
  async function embed(given, { kind }) {
    if (kind === 'document') await deleteSession(two, 'a');
    return given.map(() => [1, 0]);
  }
  await converse(one, 'a', 'ada', ['A dog.']);
  await createMemory({ store: one, embedder: { id: 'slow', embed }, vectors }).prepare('ada');
  expect(await stored()).toBe(0);
});

test('vectors that pgvector could not store are made again by the next search', async () => {
  const { one, tablePrefix } = open();
  let isFull = true;
  const query = (given) =>
    isFull && given.text.includes('INSERT') ? Promise.reject(new Error('disk full')) : pool.query(given);
  const vectors = pgvector({ query }, { tablePrefix });
  const memory = createMemory({ store: one, embedder: subjectEmbedder(), vectors });
  await converse(one, 'a', 'ada', ['We got a puppy.']);
  const onWarning = vi.fn();
  expect(texts(await memory.search('ada', 'puppy', { onWarning }))).toEqual(['We got a puppy.']);
  expect(onWarning).toHaveBeenCalledWith('vectors_not_saved', expect.stringContaining('disk full'));
  await expect(memory.prepare('ada')).rejects.toThrow('disk full');
  isFull = false;
  expect(texts(await memory.search('ada', 'pet'))).toEqual(['We got a puppy.']);
});

test("with another prefix than the store's, search goes on by words and names the table", async () => {
  const { one } = open();
  await converse(one, 'a', 'ada', ['A dog.']);
  const memory = createMemory({
    store: one,
    embedder: subjectEmbedder(),
    vectors: pgvector(pool, { tablePrefix: 'other' }),
  });
  const onWarning = vi.fn();
  expect(texts(await memory.search('ada', 'dog', { onWarning }))).toEqual(['A dog.']);
  expect(onWarning).toHaveBeenCalledWith('vectors_not_read', expect.stringContaining('other_sessions'));
});
