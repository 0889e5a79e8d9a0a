import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { AgentError } from '@x/agent-base';

/** Longer than the 10 s after which the lock of a dead process goes stale. */
const WAIT_MS = 30_000;
const queues = new Map<string, Promise<unknown>>();

/** Runs the changes under one root one at a time, so that no move redirects a path that was just checked. */
export function inTurn<T>(root: string, change: () => Promise<T>): Promise<T> {
  const result = (queues.get(root) ?? Promise.resolve()).then(change);
  const settled: Promise<unknown> = result
    .catch(() => {})
    .then(() => queues.get(root) === settled && queues.delete(root));
  queues.set(root, settled);
  return result;
}

/** Keeps other processes that use this package from changing files in the same directory meanwhile. */
export async function locked<T>(file: string, change: () => Promise<T>): Promise<T> {
  const release = await acquire(file);
  try {
    return await change();
  } finally {
    await release().catch(() => {});
  }
}

async function acquire(file: string): Promise<() => Promise<void>> {
  const { lock } = (await import('proper-lockfile')).default;
  // The check before each rename catches what a lost lock lets through.
  const options = { lockfilePath: join(dirname(file), '.agent-works.lock'), realpath: false, onCompromised() {} };
  // The library's own retries would also repeat errors that never pass, such as a denied permission.
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await setTimeout(5 + Math.random() * 20)) {
    try {
      return await lock(file, options);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
  }
  throw new AgentError('busy', 'Another process keeps changing this directory, so nothing was written. Try again.');
}
