import fs from 'node:fs';
import { dirname } from 'node:path';

/** The mode of a folder that only its owner can enter. */
export const PRIVATE_DIRECTORY = 0o700;

/** Waits until a file is on the disk. `fdatasync` leaves out its times. */
export function flush(fd: number, how: 'fsync' | 'fdatasync'): Promise<void> {
  return new Promise((resolve, reject) => fs[how](fd, (error) => (error ? reject(error) : resolve())));
}

/** A flushed file survives a power cut only if its name does. Windows cannot flush a directory. */
export async function flushDirectory(directory: string): Promise<void> {
  if (process.platform === 'win32') return;
  const fd = fs.openSync(directory, 'r');
  await flush(fd, 'fsync').finally(() => fs.closeSync(fd));
}

/** Creates a private directory, with any parents, to last. */
export async function makeDirectory(directory: string): Promise<void> {
  const first = fs.mkdirSync(directory, { recursive: true, mode: PRIVATE_DIRECTORY });
  if (first === undefined) return;
  for (let made = directory; made.length >= first.length; made = dirname(made)) await flushDirectory(dirname(made));
}
