import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { AgentError } from '@x/agent-base';
import { isYamlFile } from './parse.js';
import { pathWithin } from './read.js';

export const SKILL_FILE = /^skill\.(md|ya?ml)$/i;
export const SKIPPED = new Set(['.git', 'node_modules']);
/** Beside a skill's file, these hold its material: a `SKILL.md` there is a sample. Other folders may hold further skills. */
export const BUNDLED = /^(\..*|(asset|example|fixture|reference|resource|sample|script|template|test)s?|venv)$/i;
export const MAX_DEPTH = 10;

/** A file that may hold a skill. */
export interface Found {
  /** Its path as the user knows it, and the real path of its directory. */
  readonly file: string;
  readonly real: string;
  readonly stem: string;
  /** Whether the directory is the skill's own. */
  readonly hasFolder: boolean;
  /** Set on YAML in a subdirectory, which is as likely to be some tool's settings. */
  readonly isDoubtful?: boolean;
}

export interface Fault {
  readonly file: string;
  readonly fault: unknown;
}

interface Place {
  readonly path: string;
  readonly real: string;
  readonly name: string;
  readonly depth: number;
  readonly isInSkill?: boolean;
}

/** Walks a directory, nearest first and in name order. It yields once for each place, so that callers can pause. */
export function* scan(root: string, maxFolders: number): Generator<Found | Fault | undefined> {
  const places: Place[] = [{ path: root, real: realpathSync.native(root), name: basename(root), depth: 0 }];
  const seen = new Set<string>();
  for (const place of places) {
    if (seen.has(place.real)) continue;
    if (seen.add(place.real).size > maxFolders) {
      const message = `The search stopped after \`maxFolders\` (${maxFolders}). Name a directory nearer to the skills.`;
      return yield { file: root, fault: new AgentError('too-many-folders', message) };
    }
    try {
      yield* visit(place, places);
    } catch (fault) {
      yield { file: place.path, fault };
    }
  }
}

function* visit(place: Place, places: Place[]): Generator<Found | Fault | undefined> {
  const { path, real, name: stem, depth } = place;
  if (depth === 0 && !statSync(real).isDirectory()) {
    const hasFolder = SKILL_FILE.test(stem);
    const folder = realpathSync.native(dirname(path));
    return yield { file: path, real: folder, stem: hasFolder ? basename(dirname(path)) : stemOf(stem), hasFolder };
  }
  const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  // Name order puts `SKILL.md` before `skill.md`, but `SKILL.yaml` too.
  const candidates = entries.filter(({ name }) => SKILL_FILE.test(name));
  const own = candidates.find(({ name }) => !isYamlFile(name)) ?? candidates[0];
  const isAlias = own?.isSymbolicLink() && isAliasIn(places[0] as Place, real, path + sep + own.name, places);
  yield own && !isAlias ? { file: path + sep + own.name, real, stem, hasFolder: true } : undefined;
  const isInSkill = place.isInSkill || (own !== undefined && depth > 0);
  for (const entry of entries) {
    const { name } = entry;
    if (SKIPPED.has(name) || entry === own) continue;
    const file = path + sep + name;
    if (isInSkill) {
      // Links are not followed here, since no read may leave a skill's folder.
      if (entry.isDirectory() && !(own && BUNDLED.test(name)) && depth < MAX_DEPTH) {
        places.push({ path: file, real: real + sep + name, name, depth: depth + 1, isInSkill });
      }
      continue;
    }
    try {
      const target = directoryOf(entry, real);
      if (target && depth >= MAX_DEPTH) throw new AgentError('too-deep', `The path is over ${MAX_DEPTH} folders deep.`);
      if (target) places.push({ path: file, real: target, name, depth: depth + 1 });
      else if (isYamlFile(name) && !name.startsWith('.')) {
        yield { file, real, stem: stemOf(name), hasFolder: false, isDoubtful: depth > 0 || own !== undefined };
      }
    } catch (fault) {
      yield { file, fault };
    }
  }
}

/** Some installers link only the file. If it is that of another folder under the root, that folder is the skill. */
function isAliasIn(root: Place, folder: string, file: string, places: Place[]): boolean {
  if (!existsSync(file)) return false;
  const target = realpathSync.native(file);
  const real = dirname(target);
  const path = pathWithin(root.real, real);
  if (path === undefined || pathWithin(folder, real) !== undefined || !SKILL_FILE.test(basename(target))) return false;
  places.push({ path: join(root.path, path), real, name: basename(real), depth: 1 });
  return true;
}

/** The real path of an entry that is a directory or links to one, as installers of skills make them. */
function directoryOf(entry: Dirent, parent: string): string | undefined {
  const path = parent + sep + entry.name;
  if (entry.isDirectory()) return path;
  return entry.isSymbolicLink() && statSync(path).isDirectory() ? realpathSync.native(path) : undefined;
}

function stemOf(name: string): string {
  return name.replace(/\.\w+$/, '');
}
