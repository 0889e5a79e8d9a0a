import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Root } from '../locate.js';
import { shadowGit } from './shadow.js';
import { statsOf, Versions } from './versions.js';
import type { Store } from './watch.js';

export { restore, reversalsOf } from './undo.js';
export { watchPaths, watchTree } from './watch.js';

/** `directory` has a part for each version of the format. */
export function openStore(root: Root, directory: string): Store {
  const own = join(directory, 'v1');
  return { root, directory: own, versions: new Versions(own), git: shadowGit(root.boundary, own) };
}

/** Deletes what was last used before a time, except the versions that the next command is compared with. */
export async function prune({ directory, versions, git }: Store, before: number): Promise<void> {
  const namesIn = (path: string): string[] => (existsSync(path) ? readdirSync(path) : []);
  const index = join(directory, 'index');
  const staged = existsSync(index) ? await git(['ls-files', '--stage', '-z'], { index }) : [];
  const current = new Set(staged.map((line) => line.split(' ')[1]));
  const paths = [
    ...namesIn(versions.objects).flatMap((start) =>
      namesIn(join(versions.objects, start)).flatMap((rest) =>
        current.has(start + rest) ? [] : `objects/${start}/${rest}`,
      ),
    ),
    ...namesIn(join(directory, 'undone')).map((name) => `undone/${name}`),
    ...namesIn(directory).filter((name) => /^(?:index|merge)-/.test(name)),
  ];
  for (const path of paths.map((one) => join(directory, one))) {
    if ((statsOf(path)?.ctimeMs ?? before) < before) rmSync(path, { recursive: true, force: true });
  }
}
