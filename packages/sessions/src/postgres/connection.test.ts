import { expect, test, vi } from 'vitest';
import { postgresStore } from '../index.js';
import { connect } from './connection.js';

vi.mock('pg', () => {
  throw new Error('Dynamic require of "events" is not supported');
});

test('a pg that is installed and fails to load is not reported as missing', async () => {
  const store = postgresStore('postgres:///app');
  await expect(store.list()).rejects.toThrow(/could not load the package pg: .+/s);
  await store.close();
});

test.each([
  ['SASL authentication failed', 2],
  ['server conn crashed?', 3],
])("PgBouncer's %j is sent again only if it can pass", async (message, statements) => {
  const query = vi.fn(async () => ({ rows: [] }));
  const connection = connect({ query, on() {}, listenerCount: () => 1 }, 60_000);
  await connection.query('first');
  query.mockRejectedValueOnce(Object.assign(new Error(message), { severity: 'FATAL', code: '08P01' }));
  await connection.query('second').catch(() => {});
  expect(query).toHaveBeenCalledTimes(statements);
});
