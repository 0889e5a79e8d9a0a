import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { groupsUnder, killTree, processPool } from './index.js';

function poolOf(options = {}) {
  const program = () => join(import.meta.dirname, '../test/worker.mjs');
  const explainExit = (signal, _, job) => new Error(`${job}: ${signal}`);
  const pool = processPool({ program, size: 1, idleMs: 60_000, explainExit, ...options });
  onTestFinished(pool.close);
  return pool;
}

const expectGone = (pid) => expect(() => process.kill(pid, 0)).toThrow('ESRCH');

test('a held process keeps its state, and others wait for it in order unless they are cancelled', async () => {
  const pool = poolOf();
  const held = await pool.acquire();
  const controller = new AbortController();
  const [first, cancelled, second] = [pool.run('a'), pool.run('b', controller.signal), pool.run('c')];
  controller.abort();
  await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' });
  const answers = [await held.ask('d'), await held.ask('e')];
  held.release();
  held.release();
  answers.push(await first, await second);
  expect(answers).toEqual([1, 2, 3, 4].map((count) => ({ pid: answers[0].pid, count })));
});

test('an abort rejects once the process has gone, and the next job gets a new one', async () => {
  const pool = poolOf();
  const { pid } = await pool.run('a');
  await expect(pool.run('hang', AbortSignal.timeout(5))).rejects.toMatchObject({ code: 'cancelled' });
  expectGone(pid);
  expect(await pool.run('a')).toMatchObject({ count: 1 });
});

test('a process that dies, or a job that cannot be sent, costs the pool no place', async () => {
  const pool = poolOf();
  const held = await pool.acquire();
  await expect(held.ask('die')).rejects.toThrow('die: SIGTERM');
  expect(held.isAlive).toBe(false);
  await expect(held.ask('next')).rejects.toThrow('next: SIGTERM');
  held.release();
  await expect(pool.run({ work() {} })).rejects.toThrow();
  expect(await pool.run('a')).toMatchObject({ count: 1 });
});

test('an unused process is ended', async () => {
  const { pid } = await poolOf({ idleMs: 1 }).run('a');
  await vi.waitFor(() => expectGone(pid), 30_000);
});

test.runIf(process.platform === 'linux')('killing a tree reaches an orphan with a session of its own', async () => {
  const script = `(setsid sh -c 'echo $$; exec sleep 60' &); sleep 60`;
  const child = spawn('sh', ['-c', script], { detached: true, env: { ...process.env, TREE: `${process.pid}` } });
  const marker = `TREE=${process.pid}`;
  const orphan = Number(await once(child.stdout, 'data'));
  expect(new Set(await groupsUnder(child.pid, marker))).toEqual(new Set([child.pid, orphan]));
  await killTree(child.pid, marker);
  await vi.waitFor(async () => expect(await groupsUnder(orphan, marker)).toEqual([]), 30_000);
});
