import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, linkSync, renameSync, rmSync, type Stats } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Root } from '../locate.js';
import { walk } from '../walk.js';
import { type DirectoryChanges, firstMissing, isDirectory, watchUntracked } from './directories.js';
import { readModes, saveModes } from './modes.js';
import type { ShadowGit } from './shadow.js';
import { idOf, isSame, isSavable, statsOf, type Version, type Versions } from './versions.js';

/** Where files are, and where their versions are kept. */
export interface Store {
  readonly root: Root;
  readonly directory: string;
  readonly versions: Versions;
  readonly git: ShadowGit;
}

/** What one call did to files. Paths start at the root. */
export interface Changes extends DirectoryChanges {
  readonly files: readonly (readonly [path: string, before: Version, after: Version])[];
  /** Files that changed, and whose earlier version was not saved. */
  readonly unsaved: readonly string[];
}

/** Files as they were before a call. */
export interface Watch {
  changes(): Promise<Changes>;
  close?(): void;
}

const MAX_NEW_FILES = 100_000;
const MAX_NEW_BYTES = 1_000_000_000;
/** File times come from a clock that ticks more slowly than `Date.now()`. */
const CLOCK_TICK_MS = 20;

/** Saves these files, and those in these directories. */
export async function watchPaths({ root, versions }: Store, tops: readonly string[]): Promise<Watch> {
  const pathOf = (real: string): string => relative(root.boundary, real).split(sep).join('/');
  async function save(directories: string[] = []): Promise<Map<string, Version | undefined>> {
    const found: string[] = [];
    for (const top of tops) {
      (isDirectory(top) ? directories : found).push(top);
      if (isDirectory(top)) await walk(top, (entry, real) => (entry.isDirectory() ? directories : found).push(real));
    }
    checkSize(found.map(statsOf));
    const saved = (real: string) => (root.isHidden(pathOf(real)) ? undefined : versions.saveFile(real));
    return new Map(found.map((real) => [pathOf(real), saved(real)]));
  }
  const directories: string[] = [];
  const before = await save(directories);
  const missing = tops.flatMap((top) => firstMissing(top) ?? []);
  return {
    async changes() {
      const after = await save();
      const at = (saved: typeof before, path: string) => (saved.has(path) ? saved.get(path) : null);
      const paths = [...new Set([...before.keys(), ...after.keys()])];
      return sorted(
        paths.map((one) => [one, at(before, one), at(after, one)]),
        {
          made: missing.filter(isDirectory).map(pathOf),
          removed: directories.filter((real) => !isDirectory(real)).map(pathOf),
        },
      );
    },
  };
}

/** Saves every file that git would not ignore. After the first time, only those that have changed are read. */
export async function watchTree(store: Store, signal: AbortSignal): Promise<Watch> {
  const { root, directory, versions } = store;
  // Git replaces an index and never writes into one, so a hard link is a private copy, and no lock is needed.
  const [shared, index] = [join(directory, 'index'), join(directory, `index-${randomUUID()}`)];
  const close = (): void => rmSync(index, { force: true });
  const statsAt = (path: string): Stats | undefined => statsOf(join(root.boundary, path));
  if (existsSync(shared)) linkSync(shared, index);
  const prepare = async () => [await updateIndex(store, index, signal), await untracked(store, index, signal)] as const;
  const [skipped, tops] = await prepare().catch((error) => {
    close();
    throw error;
  });
  const compareDirectories = watchUntracked(root.boundary, tops);
  const stamps = new Map(skipped.map((path) => [path, stampOf(statsAt(path))]));
  const startedAt = Date.now() - CLOCK_TICK_MS;
  return {
    close,
    async changes() {
      const [{ changed, added }, later] = await Promise.all([differences(store, index), untracked(store, index)]);
      const fresh = added.filter((path) => !stamps.has(path));
      checkSize(fresh.map(statsAt));
      const now = (path: string) => (root.isHidden(path) ? undefined : versions.saveFile(join(root.boundary, path)));
      for (const version of changed.values()) versions.touch(version);
      const earlier = new Set([...changed.values()].map(idOf));
      const created = fresh.flatMap((path): Change[] => {
        const [stats, after] = [statsAt(path), now(path)];
        if (!stats || (stats.ctimeMs < startedAt && !(after && earlier.has(idOf(after))))) return [];
        // An older file that has only stopped being ignored is not the call's to delete.
        const isNew = (stats.birthtimeMs || stats.ctimeMs) >= startedAt || (after && earlier.has(idOf(after)));
        return [[path, isNew ? null : undefined, after]];
      });
      // Git does not list a directory that has taken a file's place.
      const replaced = [...changed.keys()].filter((path) => isDirectory(join(root.boundary, path)));
      const modes = changed.size > 0 ? readModes(directory) : undefined;
      const withMode = (path: string, before: string): string =>
        `${modes?.get(path) ?? before.slice(0, 6)} ${idOf(before)}`;
      return sorted(
        [
          ...[...changed].map(([path, before]): Change => [path, withMode(path, before), now(path)]),
          ...created,
          ...[...stamps].flatMap(([path, stamp]): Change[] => (stamp === stampOf(statsAt(path)) ? [] : [[path]])),
        ],
        compareDirectories([...new Set([...later, ...replaced])]),
      );
    },
  };
}

type Change = readonly [path: string, before?: Version, after?: Version];

function sorted(changes: readonly Change[], { made, removed }: DirectoryChanges): Changes {
  const files: [string, Version, Version][] = [];
  const unsaved: string[] = [];
  for (const [path, before, after] of changes) {
    if (before === undefined || after === undefined) unsaved.push(path);
    else if (!isSame(before, after)) files.push([path, before, after]);
  }
  return { files, unsaved, ...(made?.length && { made }), ...(removed?.length && { removed }) };
}

/** Brings an index up to date, and gives the files that it leaves out. */
async function updateIndex(store: Store, index: string, signal: AbortSignal): Promise<string[]> {
  const { root, directory, git } = store;
  const { changed, added, deleted } = await differences(store, index, signal);
  const present = [...changed.keys(), ...added].filter((path) => !deleted.has(path));
  const saved = new Set(present.filter((path) => !root.isHidden(path) && canSave(join(root.boundary, path))));
  const stats = new Map([...saved].map((path) => [path, statsOf(join(root.boundary, path))]));
  checkSize([...stats.values()]);
  const dropped = [...changed.keys()].filter((path) => !saved.has(path));
  const update = (flags: string[], input: string[]) =>
    input.length > 0 && git(['update-index', ...flags, '-z', '--stdin'], { index, input, signal });
  await update(['--force-remove'], dropped);
  await update(['--add', '--remove', '--replace'], [...saved]);
  if (dropped.length + saved.size > 0) {
    saveModes(
      directory,
      [...dropped, ...saved].map((path) => [path, stats.get(path)?.mode]),
    );
    linkSync(index, `${index}.shared`);
    renameSync(`${index}.shared`, join(directory, 'index'));
    // A rename between two links of one file leaves both.
    rmSync(`${index}.shared`, { force: true });
  }
  return present.filter((path) => !saved.has(path));
}

/** The arguments with which git lists what an index lacks, less what is ignored. */
function listOthers({ root, directory }: Store): string[] {
  const excludes = join(root.boundary, '.git/info/exclude');
  const own = relative(root.boundary, directory).replace(/[*?[\\]/g, '\\$&');
  const ignored = ['--exclude-standard', '--exclude=node_modules', `--exclude=/${own}`];
  if (existsSync(excludes)) ignored.push(`--exclude-from=${excludes}`);
  return ['ls-files', '--others', '-z', ...ignored];
}

/** The outermost directories of which an index has no file. */
async function untracked(store: Store, index: string, signal?: AbortSignal): Promise<string[]> {
  const paths = await store.git([...listOthers(store), '--directory'], { index, signal });
  return paths.flatMap((path) => (path.endsWith('/') ? path.slice(0, -1) : []));
}

/** The files that differ from an index, each with its version there, and those that the index lacks. */
async function differences(store: Store, index: string, signal?: AbortSignal) {
  const [raw, others] = await Promise.all([
    store.git(['diff-files', '--raw', '-z'], { index, signal }),
    store.git(listOthers(store), { index, signal }),
  ]);
  const changed = new Map<string, string>();
  const deleted = new Set<string>();
  for (let at = 0; at < raw.length; at += 2) {
    const [mode, , id, , status] = (raw[at] as string).slice(1).split(' ');
    changed.set(raw[at + 1] as string, `${mode} ${id}`);
    if (status === 'D') deleted.add(raw[at + 1] as string);
  }
  // A name that ends in a slash is another repository.
  return { changed, deleted, added: others.filter((path) => !path.endsWith('/')) };
}

function canSave(path: string): boolean {
  const stats = statsOf(path);
  try {
    if (stats?.isFile()) accessSync(path, constants.R_OK);
    return stats !== undefined && isSavable(stats);
  } catch {
    return false;
  }
}

function stampOf(stats: Stats | undefined): string {
  return `${stats?.size} ${stats?.mtimeMs}`;
}

function checkSize(files: readonly (Stats | undefined)[]): void {
  const bytes = files.reduce((sum, stats) => sum + (stats && isSavable(stats) ? stats.size : 0), 0);
  if (files.length <= MAX_NEW_FILES && bytes <= MAX_NEW_BYTES) return;
  throw new Error('There are over 100,000 files, or 1 GB, to save. List some in .gitignore.');
}
