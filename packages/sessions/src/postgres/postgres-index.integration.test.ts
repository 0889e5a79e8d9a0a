import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { asking, done, dueIds, listedIds, patiently, write } from '../../test/every-index.js';
import { expectNoHarm, scenes } from '../../test/flips.js';
import { testSharing } from '../../test/shared-store.js';
import { freshPostgres, freshPrefix, note, required } from '../../test/stores.js';
import { deleteOwner, eventChannel, pendingApprovals, postgresStore } from '../index.js';
import { keyOf } from './tables.js';

const url = required('DATABASE_URL');

testSharing(() => ({ url, tablePrefix: freshPrefix() }));

function open(options = {}) {
  const [pool, t, onDamage] = [new pg.Pool({ connectionString: url, max: 1 }), freshPrefix(), vi.fn()];
  const store = postgresStore(pool, { tablePrefix: t, onDamage, ...options });
  onTestFinished(() => store.close().then(() => pool.end()));
  return { pool, t, store, onDamage };
}

/** Writes a session as version 1 did, with no checksum and no index. */
async function writeOld({ pool, t }: ReturnType<typeof open>, id: string) {
  const entries = [{ type: 'start' }, ...asking()].map((body) => JSON.stringify({ v: 1, at: 1, ...body }));
  await pool.query(
    `WITH s AS (INSERT INTO ${t}_sessions (key, name, length) VALUES ($1, $2, 3) RETURNING id)
     INSERT INTO ${t}_entries (session, position, append, entry)
     SELECT id, n - 1, gen_random_uuid(), entry FROM s, unnest($3::text[]) WITH ORDINALITY AS e (entry, n)`,
    [keyOf(id), JSON.stringify(id), entries],
  );
}

test('tables of version 1 are migrated by stores that start together, and their sessions go on', async () => {
  const opened = open();
  const { pool, t, store, onDamage } = opened;
  await freshPostgres({ tablePrefix: t }).list();
  await pool.query(`DROP TABLE ${t}_index_1; ALTER TABLE ${t}_entries DROP sum; UPDATE ${t}_format SET version = 1`);
  for (const id of ['a', 'b']) await writeOld(opened, id);
  const found = await Promise.all([1, 2, 3].map(() => pendingApprovals(freshPostgres({ tablePrefix: t }))));
  expect(found.map(({ length }) => length)).toEqual([2, 2, 2]);
  await write(store, 'a', [{ type: 'answer', id: 'q', answer: 'deny' }]);
  expect([await dueIds(store), onDamage.mock.calls]).toEqual([['a'], []]);
  expect((await pool.query(`SELECT version FROM ${t}_format`)).rows).toEqual([{ version: 2 }]);
});

test('the index can be dropped or emptied at any time, and catches up with an older version', async () => {
  const opened = open();
  const { pool, t, store } = opened;
  await write(store, 'a', [{ type: 'start' }, ...asking()]);
  for (const command of ['DROP TABLE', 'TRUNCATE']) {
    expect(await pendingApprovals(store)).toHaveLength(1);
    await pool.query(`${command} ${t}_index_1`);
    await write(store, command, [{ type: 'start' }, done]);
  }
  expect(await listedIds(store)).toEqual(['DROP TABLE', 'TRUNCATE', 'a']);
  await writeOld(opened, 'b');
  await pool.query(`UPDATE ${t}_index_1 SET moved_at = 0 WHERE session IS NULL`);
  await expect.poll(() => pendingApprovals(store), patiently).toHaveLength(2);
});

test('queries read no log, and a step is one statement that leaves the index alone', async () => {
  const { pool, t, store } = open();
  await write(store, 'a', [{ type: 'start', owner: 'ann' }, ...asking()]);
  await listedIds(store);
  const query = vi.spyOn(pool, 'query');
  const sent = () => query.mock.calls.splice(0).map(([config]) => (config as unknown as { text: string }).text);
  await store.append('a', [note(1)], { at: 3 });
  expect(sent()).toEqual([expect.not.stringContaining('_index')]);
  await write(store, 'a', [{ type: 'stop', outcome: 'paused' }]);
  sent();
  await Promise.all([listedIds(store, { owner: 'ann' }), pendingApprovals(store), dueIds(store)]);
  await deleteOwner(store, 'ann');
  expect(sent().filter((text) => text.includes('_entries'))).toEqual([]);
  expect((await pool.query(`SELECT FROM ${t}_index_1 WHERE session IS NOT NULL`)).rowCount).toBe(0);
});

test('a change to any character of a row is reported and does no harm, and a row can be redacted', async () => {
  const { pool, t, store, onDamage } = open();
  const scene = (await scenes())[1];
  await store.append('s', scene.entries, { at: 0 });
  const put = (position: number, text: string, sum = 'sum') =>
    pool.query(`UPDATE ${t}_entries SET entry = $2, sum = ${sum} WHERE position = $1`, [position, text]);
  await pool.query('SET synchronous_commit = off');
  for (const [position, entry] of scene.entries.entries()) {
    const text = JSON.stringify(entry);
    const expected = scene.entries.with(position, { v: 2, at: 0, type: 'damaged' });
    for (let at = 0; at < text.length; at++) {
      const changed = at === 5 ? '\x1e' : String.fromCharCode(text.charCodeAt(at) ^ 1);
      await put(position, text.slice(0, at) + changed + text.slice(at + 1));
      expect(await store.read('s')).toEqual(expected);
    }
    await expectNoHarm(scene, expected);
    await put(position, text);
  }
  expect(onDamage).toHaveBeenCalledTimes(scene.entries.length);
  await put(0, JSON.stringify(note('redacted')), 'NULL');
  expect((await store.read('s'))[0]).toEqual(note('redacted'));
}, 120_000);

test('a lease is confirmed locally while it is fresh, and by the server after a freeze', async () => {
  const { pool, t, store } = open({ leaseMs: 3_600_000 });
  const lease = await store.acquire('s');
  expect(lease?.confirm?.()).toBeUndefined();
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + 7_200_000);
  await expect(lease?.confirm?.()).resolves.toBeUndefined();
  vi.setSystemTime(Date.now() + 7_200_000);
  await pool.query(`UPDATE ${t}_sessions SET lease = 'another'`);
  await expect(lease?.confirm?.()).rejects.toMatchObject({ code: 'lease_lost' });
});

test("listening takes no place in the caller's pool, and goes on after its connection is lost", async () => {
  const { pool, store } = open();
  const heard = vi.fn();
  await eventChannel(store).subscribe('s', heard);
  await pool.query(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'`);
  const publish = () => eventChannel(store).publish('s', 'delta');
  await expect.poll(() => publish().then(() => heard.mock.calls.length), patiently).toBeGreaterThan(0);
});

test('without LISTEN, a watcher hears by polling', async () => {
  const { t, store } = open({ listen: false });
  const heard = vi.fn();
  onTestFinished(store.watch?.('s', heard) as () => void);
  await write(freshPostgres({ tablePrefix: t }), 's', [{ type: 'start' }]);
  await expect.poll(() => heard.mock.calls.length, patiently).toBe(1);
});

test("an owner's idle sessions go in one statement, unless a wrapper must see each", async () => {
  const { store } = open();
  const fill = async () => {
    for (const id of ['a', 'b', 'c']) await write(store, id, [{ type: 'start', owner: 'ann' }, done]);
    await write(store, 'a/child', [{ type: 'start', owner: 'ann', parent: 'a' }, done]);
  };
  await fill();
  const queries = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => queries.mockRestore());
  expect(await deleteOwner(store, 'ann')).toEqual(['a', 'a/child', 'b', 'c']);
  expect(queries.mock.calls.filter((call) => JSON.stringify(call[0]).includes('DELETE FROM'))).toHaveLength(1);

  await fill();
  await write(store, 'b/unowned', [{ type: 'start', parent: 'b' }, done]);
  expect(await deleteOwner(store, 'ann')).toContain('b/unowned');

  await fill();
  const wrapper = { ...store, delete: vi.fn(store.delete) };
  await deleteOwner(wrapper, 'ann');
  expect([wrapper.delete.mock.calls.length, await store.list()]).toEqual([4, []]);
});
