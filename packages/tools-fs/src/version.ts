import { createHash, type Hash } from 'node:crypto';
import { lstatSync, type Stats } from 'node:fs';
import { readdir, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { readStart } from './encoding.js';
import type { Place } from './locate.js';

/** The version of a path at which there is nothing. */
export const ABSENT = 'absent';
const MAX_HASHED_BYTES = 8 * 1024 * 1024;

/**
 * A short text that differs when what is at a place does. A file is known by its bytes, so saving it unchanged does
 * not count. A large file, and each file in a directory, is known by its size and time.
 */
export async function versionOf(place: Place): Promise<string> {
  const { real, stats } = place;
  if (!stats) return ABSENT;
  const hash = createHash('sha256');
  if (stats.isDirectory()) await hashTree(hash.update('directory'), real);
  else if (stats.isSymbolicLink()) hash.update(`link ${await readlink(real)}`);
  else if (stats.isFile() && stats.size <= MAX_HASHED_BYTES) hash.update(await readStart(place, MAX_HASHED_BYTES));
  else hash.update(stampOf(stats));
  return hash.digest('base64url').slice(0, 16);
}

function stampOf({ size, mtimeMs }: Stats): string {
  return `${size} ${mtimeMs}`;
}

async function hashTree(hash: Hash, directory: string): Promise<void> {
  for (const name of (await readdir(directory)).sort()) {
    const path = join(directory, name);
    // A trip to the thread pool for each file would take several times as long.
    const stats = lstatSync(path, { throwIfNoEntry: false });
    hash.update(`${name}\0`);
    if (stats?.isDirectory()) await hashTree(hash, path);
    hash.update(`${stats && !stats.isDirectory() ? stampOf(stats) : ''}\0`);
  }
}
