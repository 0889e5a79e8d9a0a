import { closeSync, constants, fstatSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError } from '@x/agent-base';

// These are the operating system's locks. They end with their process and never before, so there is no timeout
// for which a crashed driver is waited for, or after which a busy one is taken for dead.

/** An open file, locked until it is closed. */
export interface LockedFile {
  readonly path: string;
  readonly fd: number;
  readonly size: number;
}

/** `read` shares its lock with other readers. Only `create` makes a missing file. */
export type Access = 'read' | 'write' | 'create';

export const PRIVATE_FILE = 0o600;
const FLAGS = { read: constants.O_RDONLY, write: constants.O_RDWR, create: constants.O_RDWR | constants.O_CREAT };
const MAX_WAIT_MS = 60_000;

let locks: Promise<typeof import('fs-native-extensions')> | undefined;

function loadLocks(): NonNullable<typeof locks> {
  locks ??= import('fs-native-extensions').catch((cause) => {
    const found = `fileStore could not load its file locks (fs-native-extensions) on ${process.platform}-${process.arch}`;
    const fixes = [
      'They need macOS, Windows, or Linux with glibc: on Alpine, use a Debian image such as node:slim, or postgresStore',
      'In a bundle, leave that package external',
    ];
    throw new AgentError('config', `${found}. ${fixes.join('. ')}.`, { cause });
  });
  return locks;
}

/** Locks a file if nobody else has. */
export async function tryLockFile(path: string, access: Access): Promise<LockedFile | 'busy' | 'missing'> {
  const { tryLock } = await loadLocks();
  for (;;) {
    let fd: number;
    try {
      fd = openSync(path, FLAGS[access], PRIVATE_FILE);
    } catch (thrown) {
      if ((thrown as NodeJS.ErrnoException).code === 'ENOENT') return 'missing';
      throw thrown;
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

/** Waits for a lock. It polls, because a blocking wait would hold a thread that the lock's holder may need. */
export async function lockFile(path: string, access: Access): Promise<LockedFile | undefined> {
  for (let waitedMs = 0, pauseMs = 1; waitedMs < MAX_WAIT_MS; pauseMs = Math.min(pauseMs + 1, 20)) {
    const file = await tryLockFile(path, access);
    if (file !== 'busy') return file === 'missing' ? undefined : file;
    await sleep(pauseMs);
    waitedMs += pauseMs;
  }
  throw new AgentError('store', `Another process has kept ${path} locked for a minute. Is it suspended?`);
}
