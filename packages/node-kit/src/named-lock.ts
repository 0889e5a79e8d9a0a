import { lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AgentError, messageOf } from '@x/agent-base';
import { PRIVATE_DIRECTORY } from './directory.js';
import { deleteAndUnlock, lockFile } from './lock.js';
import { sha256 } from './sha256.js';

/**
 * Runs `work` while no other process of this user holds the lock called `name`, such as the real path of a directory.
 * The lock's file is in a temporary directory, so nothing appears beside what it protects.
 */
export async function withNamedLock<T>(name: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const path = join(locksDirectory(), sha256(name));
  const file = await lockFile(path, 'create', signal);
  try {
    return await work();
  } finally {
    deleteAndUnlock(file);
  }
}

function locksDirectory(): string {
  const user = process.geteuid?.();
  let cause: unknown;
  // /tmp comes first, because processes that must exclude each other can differ in TMPDIR.
  for (const parent of user === undefined ? [tmpdir()] : ['/tmp', tmpdir()]) {
    const directory = join(parent, `agent-works-locks-${user ?? 'user'}`);
    try {
      mkdirSync(directory, { recursive: true, mode: PRIVATE_DIRECTORY });
      const stats = lstatSync(directory);
      if (user === undefined || (stats.isDirectory() && stats.uid === user)) return directory;
      cause = new Error(`${directory} is a link, or belongs to another user`);
    } catch (thrown) {
      cause = thrown;
    }
  }
  const message = `There is no place for lock files: ${messageOf(cause)}. Set TMPDIR to a directory that you can write.`;
  throw new AgentError('config', message, { cause });
}
