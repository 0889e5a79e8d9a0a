import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRIVATE_FILE } from '@x/node-kit';

/** Git's index says of a file only whether it is a program, and a private file must not come back open to all. */
const GIT_MODES = /^(?:100644|100755|120...)$/;

/** The modes that the index does not tell, in octal, by path. */
export function readModes(directory: string): Map<string, string> {
  const file = join(directory, 'modes.json');
  return new Map(existsSync(file) ? JSON.parse(readFileSync(file, 'utf8') || '[]') : []);
}

/** Notes the present mode of each of these files. One that is gone has none. */
export function saveModes(directory: string, files: readonly (readonly [path: string, mode?: number])[]): void {
  const modes = readModes(directory);
  let hasChanged = false;
  for (const [path, mode] of files) {
    const octal = mode?.toString(8);
    const own = octal === undefined || GIT_MODES.test(octal) ? undefined : octal;
    hasChanged ||= modes.get(path) !== own;
    if (own) modes.set(path, own);
    else modes.delete(path);
  }
  if (!hasChanged) return;
  const draft = join(directory, `index-${randomUUID()}`);
  writeFileSync(draft, JSON.stringify([...modes]), { mode: PRIVATE_FILE });
  renameSync(draft, join(directory, 'modes.json'));
}
