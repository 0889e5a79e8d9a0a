// Git knows only files, so the directories that a call makes or removes are followed here.
import { type Dirent, mkdirSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isBehindLink, statsOf } from './versions.js';

/** What one call did to directories. Paths start at the root. */
export interface DirectoryChanges {
  /** New directories, without those inside them. */
  readonly made?: readonly string[];
  readonly removed?: readonly string[];
}

export const isDirectory = (path: string): boolean => statsOf(path)?.isDirectory() === true;

function entriesOf(directory: string): Dirent[] | undefined {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

/** The outermost directory that would be made on the way to `path`, or `path` itself if only that is missing. */
export function firstMissing(path: string): string | undefined {
  return statsOf(path) ? undefined : (firstMissing(dirname(path)) ?? path);
}

/**
 * Notes the directories that hold no saved file, and gives a function that compares them with a later such list.
 * One that holds other files, such as a virtual environment, may be huge and is not entered.
 */
export function watchUntracked(root: string, tops: readonly string[]): (later: readonly string[]) => DirectoryChanges {
  const [known, entered] = [new Set<string>(), new Set<string>()];
  function note(path: string): void {
    known.add(path);
    const entries = entriesOf(join(root, path));
    if (!entries?.every((entry) => entry.isDirectory() && !['.git', 'node_modules'].includes(entry.name))) return;
    entered.add(path);
    for (const { name } of entries) note(`${path}/${name}`);
  }
  function newIn(path: string): string[] {
    if (!known.has(path)) return [path];
    const entries = (entered.has(path) && entriesOf(join(root, path))) || [];
    return entries.flatMap((entry) => (entry.isDirectory() ? newIn(`${path}/${entry.name}`) : []));
  }
  for (const top of tops) note(top);
  return (later) => ({
    made: later.flatMap(newIn),
    removed: [...entered].filter((path) => !isDirectory(join(root, path))),
  });
}

/** The changes of several calls together. A directory that one made and a later one removed does not count. */
export function netChanges(calls: readonly DirectoryChanges[]): Required<DirectoryChanges> {
  const [made, removed] = [new Set<string>(), new Set<string>()];
  for (const call of calls) {
    for (const path of call.removed ?? []) if (!isUnder(made, path)) removed.add(path);
    for (const path of call.made ?? []) made.add(path);
  }
  return { made: [...made], removed: [...removed] };
}

function isUnder(tops: ReadonlySet<string>, path: string): boolean {
  return path !== '.' && (tops.has(path) || isUnder(tops, dirname(path)));
}

/** Removes the directories that were made and now hold no file, also those inside them that held the `deleted` files. */
export function removeMade(root: string, made: readonly string[], deleted: readonly string[]): string[] {
  const tops = new Set(made);
  const emptied = new Set(made);
  for (const file of deleted)
    for (let path = dirname(file); isUnder(tops, path); path = dirname(path)) emptied.add(path);
  return [...emptied].sort().filter((path) => {
    const real = join(root, path);
    const inner = isDirectory(real) && !isBehindLink(real) && filelessTree(real);
    return inner && attempt(() => inner.map((directory) => rmdirSync(directory)));
  });
}

/** Makes directories again, where nothing has taken their place. */
export function remakeRemoved(root: string, removed: readonly string[]): string[] {
  return removed.filter((path) => {
    const real = join(root, path);
    return !statsOf(real) && !isBehindLink(real) && attempt(() => mkdirSync(real, { recursive: true }));
  });
}

/** A directory and all under it, the innermost first, unless any holds a file. */
function filelessTree(directory: string): string[] | undefined {
  const entries = entriesOf(directory);
  if (!entries) return undefined;
  const found: string[] = [];
  for (const entry of entries) {
    const inner = entry.isDirectory() && filelessTree(join(directory, entry.name));
    if (!inner) return undefined;
    found.push(...inner);
  }
  return [...found, directory];
}

/** A file that has just come in the way must not stop the rest of an undo. */
function attempt(change: () => unknown): boolean {
  try {
    change();
    return true;
  } catch {
    return false;
  }
}
