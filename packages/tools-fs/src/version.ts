import type { Hash } from 'node:crypto';
import { lstatSync, type Stats } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { readStart } from './encoding.js';
import type { Place } from './locate.js';
import { walk } from './walk.js';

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
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  if (stats.isDirectory()) await hashTree(hash.update('directory'), real);
  else if (stats.isSymbolicLink()) hash.update(`link ${await readlink(real)}`);
  else if (stats.isFile() && stats.size <= MAX_HASHED_BYTES) hash.update(await readStart(place, MAX_HASHED_BYTES));
  else hash.update(stampOf(stats));
  return hash.digest('base64url').slice(0, 16);
}

function stampOf({ size, mtimeMs }: Stats): string {
  return `${size} ${mtimeMs}`;
}

function hashTree(hash: Hash, directory: string): Promise<void> {
  return walk(directory, (entry, real, path) => {
    const stats = entry.isDirectory() ? undefined : lstatSync(real, { throwIfNoEntry: false });
    hash.update(`${path}\0${stats ? stampOf(stats) : ''}\0`);
  });
}
