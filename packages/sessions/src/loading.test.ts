import { expect, test, vi } from 'vitest';
import { scratch } from '../test/stores.js';
import { fileStore, postgresStore } from './index.js';

const load = vi.hoisted(() =>
  vi.fn(() => {
    throw new Error('Cannot find addon');
  }),
);
vi.mock('fs-native-extensions', load);

test('only the use of a file store loads the native locks, and their absence is explained', async () => {
  const pool = { query: async () => ({ rows: [] }), on() {}, listenerCount: () => 1 };
  expect(await postgresStore(pool).read('s')).toEqual([]);
  const store = fileStore(scratch());
  expect(load).not.toHaveBeenCalled();
  await expect(store.acquire('s')).rejects.toMatchObject({
    code: 'config',
    message: expect.stringMatching(/glibc: on Alpine, use a Debian image.*postgresStore/),
  });
});

test('postgresStore refuses what is no address, without showing it, and times out of range', () => {
  for (const text of ['', '.sessions', 'localhost:5432', 'host=db password=secret']) {
    expect(() => postgresStore(text)).toThrow(/^postgresStore needs a Pool from pg, or a URL such as \S+$/);
  }
  for (const text of ['postgresql://app@db/app', 'socket:/run/postgresql?db=app', '/run/postgresql app']) {
    expect(() => postgresStore(text)).not.toThrow();
  }
  expect(() => postgresStore('postgres:///app', { leaseMs: 2 ** 40 })).toThrow(/leaseMs/);
});
