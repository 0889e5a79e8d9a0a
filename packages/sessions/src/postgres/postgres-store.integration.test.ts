import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freshPostgres, freshPrefix, note, required } from '../../test/stores.js';
import { postgresStore } from '../index.js';

const url = required('DATABASE_URL');
const patiently = { timeout: 60_000 };

function newPool(config: pg.PoolConfig = {}) {
  const pool = new pg.Pool({ connectionString: url, ...config });
  onTestFinished(() => pool.end());
  return pool;
}

/** Stands before the server. It can swallow the answer to a statement that the server has carried out. */
async function faultyLink() {
  const link = { url: '', lose: undefined as string | undefined, lost: 0, isDown: false, meanwhile: async () => {} };
  const proxy = createServer((client) => {
    const server = connect(Number(new URL(url).port), '127.0.0.1');
    let doomed = false;
    client.on('data', (bytes) => {
      if (link.isDown) return void client.destroy();
      if (link.lose && bytes.includes(link.lose)) [doomed, link.lose] = [true, undefined];
      server.write(bytes);
    });
    server.on('data', (bytes) => {
      if (!doomed) return void client.write(bytes);
      if (!bytes.includes('Z\0\0\0\x05I')) return;
      link.lost++;
      link.meanwhile().then(() => client.destroy());
    });
    client.on('error', () => {}).on('close', () => server.destroy());
    server.on('error', () => {}).on('close', () => client.destroy());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  link.url = Object.assign(new URL(url), { port: (proxy.address() as AddressInfo).port }).href;
  return link;
}

test('an append whose acknowledgement is lost is neither repeated nor a conflict', async () => {
  const [link, tablePrefix] = [await faultyLink(), freshPrefix()];
  const [store, rival] = [freshPostgres({ tablePrefix }, link.url), freshPostgres({ tablePrefix })];
  link.lose = 'WITH claimed';
  expect(await store.append('s', [note(0), note(1)], { at: 0 })).toBe(true);
  link.lose = 'WITH claimed';
  link.meanwhile = async () => void (await rival.append('s', [note(3)], { at: 3 }));
  expect(await store.append('s', [note(2)], { at: 2 })).toBe(true);
  link.lose = 'WITH claimed';
  expect(await store.append('s', [note(3)], { at: 3 }), "the same bytes as a rival's").toBe(false);
  expect(link.lost).toBe(3);
  expect(await store.read('s')).toEqual([0, 1, 2, 3].map(note));
});

test('a lease whose grant or release was lost does not lock its own store out', async () => {
  const link = await faultyLink();
  const store = freshPostgres({ leaseMs: 3_600_000 }, link.url);
  link.lose = 'pg_postmaster_start_time';
  const lease = await store.acquire('s');
  expect([link.lost, lease !== undefined]).toEqual([1, true]);
  link.isDown = true;
  await expect(lease?.release()).rejects.toMatchObject({ code: 'store' });
  link.isDown = false;
  expect(await store.acquire('s')).toBeDefined();
});

test('a lease is renewed, and its signal aborts when it has passed on', async () => {
  const [pool, tablePrefix] = [newPool(), freshPrefix()];
  const store = postgresStore(pool, { tablePrefix, leaseMs: 200 });
  const lease = await store.acquire('s');
  const until = async () =>
    (await pool.query(`SELECT lease_until FROM ${tablePrefix}_sessions`)).rows[0].lease_until.getTime();
  await expect.poll(until, patiently).toBeGreaterThan(await until());
  await pool.query(`UPDATE ${tablePrefix}_sessions SET lease = 'another'`);
  await expect(store.append('s', [note(0)], { at: 0, lease })).rejects.toMatchObject({ code: 'lease_lost' });
  await expect.poll(() => lease?.signal?.reason?.code, patiently).toBe('lease_lost');
});

test("a driver on another machine is not judged by this machine's processes", async () => {
  const [pool, tablePrefix] = [newPool(), freshPrefix()];
  const store = postgresStore(pool, { tablePrefix, leaseMs: 1 });
  await store.append('s', [note(0)], { at: 0 });
  const lend = (life: string) =>
    pool.query(`UPDATE ${tablePrefix}_sessions SET lease = 'far 99999999 x 1', lease_until = now() + $1::interval`, [
      life,
    ]);
  await lend('1 hour');
  expect(await store.acquire('s')).toBeUndefined();
  await lend('-1 second');
  const lease = await store.acquire('s');
  expect(lease).toBeDefined();
  await lease?.release();
});

test('a thousand sessions run at once on two connections', async () => {
  const store = postgresStore(newPool({ max: 2 }), { tablePrefix: freshPrefix() });
  const waiting: (() => void)[] = [];
  const model = scriptedModel(
    () =>
      new Promise((resolve) => {
        if (waiting.push(() => resolve('Hi.')) === 1000) for (const reply of waiting) reply();
      }),
  );
  const agent = createAgent({ model, store });
  const results = await Promise.all(Array.from({ length: 1000 }, (_, n) => agent.run('Hi', { session: `s${n}` })));
  expect(results.filter(({ status }) => status === 'completed')).toHaveLength(1000);
});

test("the loss of an idle connection in the caller's pool is survived", async () => {
  const [pool, admin] = [newPool({ max: 1 }), newPool()];
  const store = postgresStore(pool, { tablePrefix: freshPrefix() });
  await store.append('s', [note(0)], { at: 0 });
  const [{ pid }] = (await pool.query('SELECT pg_backend_pid() AS pid')).rows;
  await admin.query('SELECT pg_terminate_backend($1)', [pid]);
  await expect.poll(() => pool.totalCount, patiently).toBe(0);
  await store.close();
  expect(await postgresStore(pool, { tablePrefix: freshPrefix() }).list()).toEqual([]);
});

test('a durable append is flushed even where commits are not', async () => {
  const [pool, tablePrefix] = [newPool({ options: '-c synchronous_commit=off' }), freshPrefix()];
  const store = postgresStore(pool, { tablePrefix });
  await store.list();
  await pool.query(`CREATE TABLE ${tablePrefix}_seen (setting text);
    CREATE FUNCTION ${tablePrefix}_see() RETURNS trigger LANGUAGE plpgsql AS
      $$ BEGIN INSERT INTO ${tablePrefix}_seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$;
    CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON ${tablePrefix}_entries INITIALLY DEFERRED
      FOR EACH ROW EXECUTE FUNCTION ${tablePrefix}_see()`);
  for (const at of [0, 1, 2]) await store.append('s', [note(at)], { at, durable: at === 1 });
  const { rows } = await pool.query(`SELECT setting FROM ${tablePrefix}_seen`);
  expect(rows.map(({ setting }) => setting)).toEqual(['off', 'on', 'off']);
});

test('stores that start together create the tables once, and newer tables are refused', async () => {
  const tablePrefix = freshPrefix();
  await Promise.all(Array.from({ length: 8 }, () => freshPostgres({ tablePrefix }).list()));
  expect((await newPool().query(`UPDATE ${tablePrefix}_format SET version = version + 1`)).rowCount).toBe(1);
  const refusal = { code: 'newer_format', message: expect.stringMatching(/format 3.*Upgrade/) };
  await expect(freshPostgres({ tablePrefix }).append('s', [note(0)], { at: 0 })).rejects.toMatchObject(refusal);
});

test('rows that are missing or garbled come back as damaged, in their places', async () => {
  const [onDamage, tablePrefix] = [vi.fn(), freshPrefix()];
  const store = freshPostgres({ tablePrefix, onDamage });
  await store.append('s', [0, 1, 2, 3].map(note), { at: 0 });
  await newPool().query(`UPDATE ${tablePrefix}_entries SET entry = '{' WHERE position = 1;
    DELETE FROM ${tablePrefix}_entries WHERE position = 3`);
  expect(await store.append('s', [note(4)], { at: 4 })).toBe(true);
  expect(await store.read('s')).toMatchObject([note(0), { type: 'damaged' }, note(2), { type: 'damaged' }, note(4)]);
  expect(onDamage.mock.calls).toMatchObject([[{ session: 's', positions: [1, 3] }]]);
});

test('a long log with a large entry reads the same from any position', async () => {
  const store = freshPostgres();
  const entries = Array.from({ length: 800 }, (_, n) => note(n === 300 ? 'x'.repeat(70_000) : `\x1e${n}`));
  await store.append('s', entries, { at: 0 });
  for (const from of [0, 45, 300, 544, 799, 800]) expect(await store.read('s', from)).toEqual(entries.slice(from));
});

test('the longest id fits the index, and deleted sessions leave no rows', async () => {
  const tablePrefix = freshPrefix();
  const store = freshPostgres({ tablePrefix });
  const id = Array.from({ length: 1000 }, (_, n) => String.fromCharCode(0x4e00 + ((n * 7919) % 20_000))).join('');
  const lease = await store.acquire(id);
  await store.append(id, [note(0)], { at: 0, lease });
  expect(await store.list()).toEqual([id]);
  await store.delete(id);
  await lease?.release();
  const { rows } = await newPool().query(
    `SELECT id FROM ${tablePrefix}_sessions UNION SELECT session FROM ${tablePrefix}_entries`,
  );
  expect(rows).toEqual([]);
});

test('mistakes in the settings are named, without the password', async () => {
  expect(() => postgresStore(undefined as unknown as string)).toThrow(/needs a Pool/);
  expect(() => postgresStore(url, { tablePrefix: 'a; b' })).toThrow(/tablePrefix/);
  const wrong = Object.assign(new URL(url), { pathname: '/absent', password: 'hunter2' }).href;
  const error = await freshPostgres({}, wrong)
    .list()
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'store', message: expect.stringContaining('"absent" does not exist') });
  expect(error.message).not.toContain('hunter2');
});
