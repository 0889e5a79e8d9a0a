// These are the operating system's locks. They end with their process and never before, so nobody waits for a holder
// that has crashed, and a slow or stopped holder is never taken for dead.
import { closeSync, constants, fstatSync, openSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { AgentError, sleep } from '@x/agent-base';
import { makeDirectory } from './directory.js';
import type { OpenFile } from './lines.js';
import { loadTryLock } from './native-lock.js';

/** An open file, locked until its descriptor is closed. */
export interface LockedFile extends OpenFile {
  readonly path: string;
}

/** `read` shares the lock with other readers. Only `create` makes a missing file, and its directory. */
export type Access = 'read' | 'write' | 'create';

/** The mode of a file that only its owner can read. */
export const PRIVATE_FILE = 0o600;
const MAX_WAIT_MS = 60_000;
const FLAGS = {
  // Without O_NONBLOCK, opening a named pipe would hang the process.
  read: constants.O_RDONLY | constants.O_NONBLOCK,
  write: constants.O_RDWR,
  create: constants.O_RDWR | constants.O_CREAT,
};

/** Opens and locks a file, unless another holds its lock. */
export async function tryLockFile(path: string, access: Access): Promise<LockedFile | 'busy' | 'missing'> {
  const tryLock = await loadTryLock();
  for (;;) {
    let fd = openUnlessMissing(path, access);
    if (fd === undefined) {
      if (access !== 'create') return 'missing';
      await makeDirectory(dirname(path));
      fd = openSync(path, FLAGS.create, PRIVATE_FILE);
    }
    let file: LockedFile | undefined;
    try {
      if (!tryLock(fd, { shared: access === 'read' })) return 'busy';
      const { nlink, size } = fstatSync(fd);
      // Without a link, its last holder deleted it after it was opened here.
      if (nlink > 0) file = { path, fd, size };
      if (file) return file;
    } finally {
      if (!file) closeSync(fd);
    }
  }
}

function openUnlessMissing(path: string, access: Access): number | undefined {
  try {
    return openSync(path, FLAGS[access], PRIVATE_FILE);
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== 'ENOENT') throw thrown;
  }
}

/** Waits up to a minute for a file's lock, and then throws a `busy` error. A missing file gives `undefined`. */
export function lockFile(path: string, access: 'create', signal?: AbortSignal): Promise<LockedFile>;
export function lockFile(path: string, access: Access, signal?: AbortSignal): Promise<LockedFile | undefined>;
export async function lockFile(path: string, access: Access, signal?: AbortSignal): Promise<LockedFile | undefined> {
  // It polls, because a blocking wait would take up a thread that the lock's holder may need.
  for (let waitedMs = 0, pauseMs = 1; waitedMs < MAX_WAIT_MS; pauseMs = Math.min(pauseMs + 1, 20)) {
    const file = await tryLockFile(path, access);
    if (file !== 'busy') return file === 'missing' ? undefined : file;
    await sleep(pauseMs, signal);
    waitedMs += pauseMs;
  }
  throw new AgentError('busy', `Another process has kept ${path} locked for a minute. Is it suspended?`);
}

/** Runs `work` on a locked file, which is made if it is missing, and then unlocks the file. */
export async function withLockedFile<T>(path: string, work: (file: LockedFile) => Promise<T>): Promise<T> {
  const file = await lockFile(path, 'create');
  try {
    return await work(file);
  } finally {
    closeSync(file.fd);
  }
}

/** Whether a locked file was deleted. Its lock then excludes nobody, since another can lock a new file at its path. */
export function isDeleted({ fd }: LockedFile): boolean {
  return fstatSync(fd).nlink === 0;
}

/** Deletes a file that was made only to be locked, and unlocks it. */
export function deleteAndUnlock(file: LockedFile): void {
  try {
    if (!isDeleted(file)) unlinkSync(file.path);
  } finally {
    closeSync(file.fd);
  }
}
