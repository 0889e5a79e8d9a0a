import { existsSync, lstatSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { serial } from '@x/agent-base/kit';
import type { FSWatcher } from 'chokidar';
import type { SkillProblem } from '../skill.js';
import { resolveDirectories, type SkillDirectories } from './directories.js';
import { checkLoadOptions, type LoadedSkills, type LoadSkillsOptions, loadAll, problemOf } from './load.js';
import { isYamlFile } from './parse.js';
import { pathWithin } from './read.js';
import { BUNDLED, MAX_DEPTH, SKILL_FILE, SKIPPED } from './scan.js';

/** Options of `watchSkills`. */
export interface WatchSkillsOptions extends LoadSkillsOptions {
  /** Called when the skills or their problems have changed. */
  readonly onReload?: (loaded: LoadedSkills) => void;
}

/** Skills that follow the disk. `skills` and `problems` are always those of one whole reading. */
export interface SkillWatcher extends LoadedSkills {
  /** Resolves once the changes that the system has reported are read. The middleware calls it before each step. */
  settle(): Promise<void>;
  /** Stops watching, so that the process can exit. The last skills stay usable. */
  close(): Promise<void>;
}

/** How long a save may take: some editors move the old file away before they write the new one. */
const SAVE_MS = 100;
/** A new folder is not watched at once, so for this long after a folder comes or goes, changes may go unreported. */
const UNSURE_MS = 1000;

/** Loads skills as `loadSkills` does, and again when they change. A file that breaks keeps its last valid version. */
export async function watchSkills(given: SkillDirectories, options: WatchSkillsOptions = {}): Promise<SkillWatcher> {
  checkLoadOptions('watchSkills()', options, 'onReload');
  const directories = resolveDirectories(given);
  const roots = directories.map(({ path }) => path);
  const faults = new Map<string, SkillProblem>();
  let loaded: LoadedSkills = { skills: [], problems: [] };
  const inOrder = serial();
  let timer: NodeJS.Timeout | undefined;
  let isStale = false;
  let isOpen = false;
  let unsureUntil = 0;

  const report = (fault: unknown): void => {
    const problem = { ...problemOf(roots.join(', '), fault), code: 'watch-failed' };
    if (!faults.has(problem.code)) loaded = { ...loaded, problems: [...loaded.problems, problem] };
    faults.set(problem.code, problem);
  };

  async function read(): Promise<void> {
    const lastValid = new Map(loaded.skills.map((skill) => [skill.file, skill]));
    const once = (): Promise<LoadedSkills> =>
      loadAll(directories, { ...options, lastValid, problems: [...faults.values()] });
    let next = await once();
    const files = new Set(next.skills.map(({ file }) => file));
    if (loaded.skills.some(({ file }) => !files.has(file))) next = await sleep(SAVE_MS).then(once);
    // What is unchanged keeps its identity, so that no catalogue is rebuilt and no problem is reported twice.
    const { isDeepStrictEqual } = process.getBuiltinModule('node:util');
    const skills = isDeepStrictEqual(next.skills, loaded.skills) ? loaded.skills : next.skills;
    const problems = isDeepStrictEqual(next.problems, loaded.problems) ? loaded.problems : next.problems;
    if (skills !== loaded.skills || problems !== loaded.problems) loaded = { skills, problems };
  }

  function reload(): Promise<void> {
    return inOrder(async () => {
      if (!isStale || !isOpen) return;
      isStale = false;
      const before = loaded;
      await read();
      if (isOpen && loaded !== before) options.onReload?.(loaded);
    }).catch(report);
  }

  function changed(isFolder = false): void {
    isStale = true;
    if (isFolder) unsureUntil = performance.now() + UNSURE_MS;
    clearTimeout(timer);
    if (isOpen) timer = setTimeout(reload, SAVE_MS);
  }

  // Watching begins before the first reading, so that no change falls between them.
  const watcher = await startWatching(roots, changed, report);
  isStale = false;
  await read();
  isOpen = true;
  if (isStale) changed();
  return {
    get skills() {
      return loaded.skills;
    },
    get problems() {
      return loaded.problems;
    },
    async settle() {
      // Two ticks always span the event loop's poll phase, which delivers the events of a write that has just ended.
      await setImmediate();
      await setImmediate();
      isStale ||= performance.now() < unsureUntil;
      await reload();
    },
    async close() {
      isOpen = false;
      clearTimeout(timer);
      await Promise.all([watcher.close(), inOrder(() => {})]);
    },
  };
}

async function startWatching(
  roots: string[],
  changed: (isFolder: boolean) => void,
  report: (fault: unknown) => void,
): Promise<FSWatcher> {
  const { watch } = await import('chokidar');
  const watcher = watch(roots, {
    ignoreInitial: true,
    depth: MAX_DEPTH,
    ignored(path, stats) {
      const name = basename(path);
      if (roots.includes(path) || SKILL_FILE.test(name)) return false;
      if (SKIPPED.has(name) || (stats?.isFile() && !isYamlFile(name))) return true;
      // Bundled files are read when asked for, so they need no watching.
      if (!statsOf(path)?.isDirectory()) return isInSkill(roots, path);
      return BUNDLED.test(name) && isInSkill(roots, path) && existsSync(join(dirname(path), 'SKILL.md'));
    },
  });
  // `raw` comes at once. `all` comes later, but also tells of files in a folder that was not yet watched.
  watcher.on('all', (event) => changed(event.endsWith('Dir'))).on('error', report);
  watcher.on('raw', (event, name, details) => {
    const { watchedPath = '' } = details as { watchedPath?: string };
    if (!name) changed(true);
    else if (holdsSkill(name)) changed(false);
    else if (event !== 'change' && !isBeside(roots, watchedPath, name)) {
      const stats = statsOf(join(watchedPath, name));
      // A watched folder that goes away reports its own name.
      if (!stats?.isFile()) changed(stats !== undefined || name === basename(watchedPath));
    }
  });
  if (roots.length > 0) await new Promise<void>((resolve) => watcher.once('ready', resolve));
  return watcher;
}

function holdsSkill(file: string): boolean {
  return SKILL_FILE.test(basename(file)) || isYamlFile(file);
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

function isInSkill(roots: readonly string[], path: string): boolean {
  const parent = dirname(path);
  if (parent === path || roots.includes(parent) || roots.some((root) => pathWithin(path, root) !== undefined))
    return false;
  return existsSync(join(parent, 'SKILL.md')) || isInSkill(roots, parent);
}

/** A missing directory is watched through its parent, which also reports on its other entries. */
function isBeside(roots: readonly string[], watched: string, name: string): boolean {
  const path = join(watched, name);
  const isAbove = (folder: string): boolean => roots.some((root) => pathWithin(folder, root) !== undefined);
  return isAbove(watched) && !isAbove(path) && roots.every((root) => pathWithin(root, path) === undefined);
}
