import { existsSync } from 'node:fs';
import { basename, dirname, parse, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { AgentError, checkRange, messageOf } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import type { Skill, SkillProblem, Warn } from '../skill.js';
import { resolveDirectories, type SkillDirectories, type SkillDirectory } from './directories.js';
import { importYaml } from './js-yaml.js';
import { parseSkill } from './parse.js';
import { checkLinksStayIn, MAX_FILE_BYTES, readSkillFile } from './read.js';
import { type Found, scan } from './scan.js';

/** Options of `loadSkills` and `validateSkills`. */
export interface LoadSkillsOptions {
  /** A larger skill file is refused. Default 1 MiB. */
  readonly maxFileBytes?: number;
  /** Folders to look at under each directory. Default 100,000. */
  readonly maxFolders?: number;
}

/** The skills that loaded, and what was wrong with any file. */
export interface LoadedSkills {
  readonly skills: readonly Skill[];
  readonly problems: readonly SkillProblem[];
}

interface Loading extends LoadSkillsOptions {
  readonly problems: SkillProblem[];
  /** By file: what to keep of one that no longer loads. */
  readonly lastValid?: ReadonlyMap<string | undefined, Skill>;
}

// Small files are read several times faster without the thread pool, so the loader blocks, in short bursts.
const FOLDERS_A_TURN = 128;

/** Loads every skill under the directories; later ones override earlier ones. No file makes it throw. */
export async function loadSkills(directories: SkillDirectories, options?: LoadSkillsOptions): Promise<LoadedSkills> {
  checkLoadOptions('loadSkills()', options);
  return loadAll(resolveDirectories(directories), { ...options, problems: [] });
}

/** `others` names the options that the caller takes besides the loader's. */
export function checkLoadOptions(what: string, options: LoadSkillsOptions | undefined, ...others: string[]): void {
  checkOptions(what, options, ['maxFileBytes', 'maxFolders', ...others]);
  checkRange({ maxFileBytes: options?.maxFileBytes, maxFolders: options?.maxFolders }, 1);
}

export async function loadAll(directories: readonly SkillDirectory[], loading: Loading): Promise<LoadedSkills> {
  await importYaml();
  const skills = new Map<string, Skill>();
  for (const directory of directories) {
    for (const skill of await loadDirectory(directory, loading)) {
      const earlier = skills.get(skill.name);
      // One folder is often linked into several directories.
      if (earlier && (earlier.folder ?? earlier.file) !== (skill.folder ?? skill.file)) {
        warner(earlier.file, loading)('overridden', `${skill.file} has the same name, and takes its place.`);
      }
      skills.set(skill.name, skill);
    }
  }
  return { skills: [...skills.values()], problems: loading.problems };
}

async function loadDirectory(directory: SkillDirectory, loading: Loading): Promise<Iterable<Skill>> {
  const { path, optional } = directory;
  const skills = new Map<string, Skill>();
  let count = 0;
  try {
    for (const found of scan(path, loading.maxFolders ?? 100_000)) {
      if (++count % FOLDERS_A_TURN === 0) await setImmediate();
      if (found && 'fault' in found) loading.problems.push(problemOf(found.file, found.fault));
      else if (found) {
        const skill = loadFile(found, directory, loading);
        if (skill) place(skill, skills, path, loading);
      }
    }
  } catch (fault) {
    if (existsSync(path)) loading.problems.push(problemOf(path, fault));
    else if (!optional) loading.problems.push(problemOf(path, new AgentError('not-found', 'The path does not exist.')));
  }
  return skills.values();
}

function loadFile(found: Found, { trusted = false, within }: SkillDirectory, loading: Loading): Skill | undefined {
  const { file, real, stem } = found;
  try {
    if (within && !trusted) checkLinksStayIn(within, file, found.hasFolder ? real : undefined);
    const text = readSkillFile(real, file, trusted || !!within, loading.maxFileBytes ?? MAX_FILE_BYTES);
    if (found.isDoubtful && !/^["']?phases["']? *:/im.test(text) && !loading.lastValid?.has(file)) return undefined;
    return parseSkill(text, { file, folder: found.hasFolder ? real : undefined, stem, trusted }, warner(file, loading));
  } catch (fault) {
    loading.problems.push(problemOf(file, fault));
    return loading.lastValid?.get(file);
  }
}

/** Copies of a template often share its name. In one directory neither overrides, so one is named after its path. */
function place(skill: Skill, skills: Map<string, Skill>, root: string, loading: Loading): void {
  const holder = skills.get(skill.name);
  const [keeper, moved] =
    holder && (matchesFolderName(holder) || !matchesFolderName(skill)) ? [holder, skill] : [skill, holder];
  skills.set(skill.name, keeper);
  if (!moved?.file) return;
  const path = relative(root, moved.folder ? dirname(moved.file) : moved.file).replaceAll(sep, ':') || skill.name;
  let name = path;
  for (let copy = 2; skills.has(name); copy++) name = `${path}-${copy}`;
  warner(moved.file, loading)('name-taken', `${keeper.file} has the same name, so this one is called "${name}".`);
  skills.set(name, { ...moved, name });
}

function matchesFolderName({ name, file = '', folder }: Skill): boolean {
  return name === (folder ? basename(dirname(file)) : parse(file).name);
}

function warner(file: string | undefined, { problems }: Loading): Warn {
  return (code, message) => problems.push({ file: file ?? '', severity: 'warning', code, message });
}

export function problemOf(file: string, fault: unknown): SkillProblem {
  return {
    file,
    severity: 'error',
    code: fault instanceof AgentError ? fault.code : 'unreadable',
    message: messageOf(fault),
  };
}
