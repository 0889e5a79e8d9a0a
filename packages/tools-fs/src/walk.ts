import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/**
 * Visits all under a directory in order of name, a directory before what it holds. Links are not followed. The calls are
 * synchronous, since a trip to the thread pool for each file takes several times as long, so it gives way now and then.
 */
export async function walk(top: string, visit: (entry: Dirent, real: string, path: string) => void): Promise<void> {
  let until = performance.now() + SLICE_MS;
  async function enter(directory: string, prefix: string): Promise<void> {
    for (const entry of readdirSync(directory, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const real = join(directory, entry.name);
      visit(entry, real, prefix + entry.name);
      if (entry.isDirectory()) await enter(real, `${prefix}${entry.name}/`);
      if (performance.now() < until) continue;
      await setImmediate();
      until = performance.now() + SLICE_MS;
    }
  }
  await enter(top, '');
}
