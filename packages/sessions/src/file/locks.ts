import fs from 'node:fs';
import { sleep } from '@x/agent-base';
import { type LockedFile, tryLockFile } from '@x/node-kit';

/** How many logs a process has open at once. Each run needs one more descriptor, for its lease. */
const MAX_OPEN_LOGS = 64;
const MAX_LEASE_TRIES = 100;

let open = 0;
const waiting = new Set<() => void>();

/** Runs `work`, which opens a log, once few enough others are open. */
export async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  if (open < MAX_OPEN_LOGS) open++;
  else await new Promise<void>((resolve) => waiting.add(resolve));
  try {
    return await work();
  } finally {
    const [next] = waiting;
    if (next && waiting.delete(next)) next();
    else open--;
  }
}

/** Whether a live process holds this lock file as its own. Asking shares the lock for an instant. */
export async function isHeld(path: string): Promise<boolean> {
  const file = await tryLockFile(path, 'read');
  if (typeof file !== 'string') fs.closeSync(file.fd);
  return file === 'busy';
}

/** Locks a lease's file unless a driver has it. One who only asks with `isHeld` is waited for. */
export async function takeLease(path: string): Promise<LockedFile | undefined> {
  for (let tries = 0; tries < MAX_LEASE_TRIES; tries++) {
    const lock = await tryLockFile(path, 'create');
    if (typeof lock !== 'string') return lock;
    if (await isHeld(path)) break;
    await sleep(1);
  }
}
