import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../test/scratch.js';
import { deleteAndUnlock, lockFile, tryLockFile, withNamedLock } from './index.js';

// .ci/suites/node-kit.sh names a Node that is built with musl.
const node = process.env.HOLDER_NODE ?? process.execPath;

async function holder(path, system) {
  const child = spawn(node, [join(import.meta.dirname, '../test/holder.mjs'), path, system], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const [said] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  return { child, said: String(said).trim() };
}

test.for(['plain', 'alpine'])(
  'a stopped holder keeps its lock, and a killed one loses it at once (%s)',
  async (system) => {
    const path = join(scratch(), 'a.lock');
    const { child, said } = await holder(path, system);
    expect(said).toBe('locked');
    child.kill('SIGSTOP');
    expect(await tryLockFile(path, 'read')).toBe('busy');
    expect((await holder(path, system)).said).toBe('busy');
    child.kill('SIGKILL');
    await once(child, 'exit');
    const file = await tryLockFile(path, 'write');
    expect(file).toMatchObject({ path, size: 0 });
    closeSync(file.fd);
  },
);

test('readers share a lock and exclude a writer, also within one process', async () => {
  const path = join(scratch(), 'new/folder/file');
  expect(await tryLockFile(path, 'write')).toBe('missing');
  closeSync((await lockFile(path, 'create')).fd);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  const readers = [await lockFile(path, 'read'), await lockFile(path, 'read')];
  await expect(lockFile(path, 'write', AbortSignal.timeout(5))).rejects.toMatchObject({ code: 'cancelled' });
  const writer = lockFile(path, 'write');
  for (const { fd } of readers) closeSync(fd);
  deleteAndUnlock(await writer);
  expect(existsSync(path)).toBe(false);
});

test('a named lock admits one at a time, survives a failure, and puts nothing where its name points', async () => {
  const directory = scratch();
  let count = 0;
  const increment = async () => {
    const seen = count;
    await sleep(1);
    count = seen + 1;
    if (count === 2) throw new Error('failed');
    return readdirSync(directory);
  };
  const results = await Promise.allSettled(Array.from({ length: 8 }, () => withNamedLock(directory, increment)));
  expect(count).toBe(8);
  expect(results.flatMap(({ value, reason }) => value ?? reason.message)).toEqual(['failed']);
});
