import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { postgresEvents } from './postgres-events.js';

const patience = { timeout: 60_000 };

function setUp() {
  const name = crypto.randomUUID();
  const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, application_name: name });
  // It ends only if the listening connection was given back.
  onTestFinished(() => pool.end());
  return { pool, name, channel: postgresEvents(pool) };
}

test('messages of any size arrive whole, and only for their session', async () => {
  const { channel } = setUp();
  const session = `"; DROP TABLE x; \u0000 ${crypto.randomUUID()}`;
  const [mine, others] = [[], []];
  const stops = await Promise.all([
    channel.subscribe(session, (message) => mine.push(message)),
    channel.subscribe(`${session}/other`, (message) => others.push(message)),
  ]);
  const messages = ['', 'a'.repeat(5700), 'a'.repeat(57_000), 'é🌞\u0000'.repeat(500_000), 'last'];
  await Promise.all(messages.map((message) => channel.publish(session, message)));
  await vi.waitFor(() => expect(mine).toHaveLength(messages.length), patience);
  expect(messages.every((message) => mine.includes(message))).toBe(true);
  expect(others).toEqual([]);
  for (const stop of stops) stop();
});

test('listens again after its connection was cut', async () => {
  const { channel, pool, name } = setUp();
  const heard = [];
  const stop = await channel.subscribe(name, (message) => heard.push(message));
  const cut = await pool.query(
    "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = $1 AND query LIKE 'LISTEN%'",
    [name],
  );
  expect(cut.rowCount).toBe(1);
  await vi.waitFor(async () => {
    await channel.publish(name, 'again');
    expect(heard).toContain('again');
  }, patience);
  stop();
});
