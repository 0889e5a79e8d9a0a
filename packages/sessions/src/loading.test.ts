import { expect, test } from 'vitest';
import { postgresStore } from './index.js';

test('postgresStore refuses what is no address, without showing it, and times out of range', () => {
  for (const text of ['', '.sessions', 'localhost:5432', 'host=db password=secret']) {
    expect(() => postgresStore(text)).toThrow(/^postgresStore needs a Pool from pg, or a URL such as \S+$/);
  }
  for (const text of ['postgresql://app@db/app', 'socket:/run/postgresql?db=app', '/run/postgresql app']) {
    expect(() => postgresStore(text)).not.toThrow();
  }
  expect(() => postgresStore('postgres:///app', { leaseMs: 2 ** 40 })).toThrow(/leaseMs/);
});
