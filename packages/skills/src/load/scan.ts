import { type Dirent, lstatSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { AgentError } from '@x/agent-base';
import { isYamlFile } from './parse.js';

export const SKILL_FILE = /^skill\.(md|ya?ml)$/i;
export const SKIPPED = new Set(['.git', 'node_modules']);
export const MAX_DEPTH = 6;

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
  readonly stats?: Stats;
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
  if (depth > 0) {
    // Most folders are skills, and asking for the file costs less than listing them.
    const file = `${path}${sep}SKILL.md`;
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats) return yield { file, real, stem, hasFolder: true, stats };
  } else if (!statSync(real).isDirectory()) {
    const hasFolder = SKILL_FILE.test(stem);
    const folder = realpathSync.native(dirname(path));
    return yield { file: path, real: folder, stem: hasFolder ? basename(dirname(path)) : stemOf(stem), hasFolder };
  }
  const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  const own = entries.find((entry) => SKILL_FILE.test(entry.name));
  yield own && { file: path + sep + own.name, real, stem, hasFolder: true };
  if (own && depth > 0) return;
  for (const entry of entries) {
    const { name } = entry;
    const file = path + sep + name;
    if (SKIPPED.has(name) || entry === own) continue;
    try {
      const target = directoryOf(entry, real);
      if (target && depth >= MAX_DEPTH) throw new AgentError('too-deep', `It is over ${MAX_DEPTH} folders deep.`);
      if (target) places.push({ path: file, real: target, name, depth: depth + 1 });
      else if (isYamlFile(name) && !name.startsWith('.')) {
        yield { file, real, stem: stemOf(name), hasFolder: false, isDoubtful: depth > 0 || own !== undefined };
      }
    } catch (fault) {
      yield { file, fault };
    }
  }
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
