import { lstatSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { globFilter } from './glob.js';
import { existing, type Place, type Root, regularFile } from './locate.js';
import type { Omissions } from './omissions.js';
import { fromBytes, ripgrep, unreadablePath } from './ripgrep.js';

/** Which files to list or search. */
export interface FileFilter {
  /** Default: the root. */
  readonly path?: string;
  /** `*.ts` matches at any depth, and `src/*.ts` from `path` or the root. Commas make a list, and `!` leaves out. */
  readonly glob?: string;
  /** Also looks at what git ignores. */
  readonly includeIgnored?: boolean;
  readonly signal?: AbortSignal;
}

/** How `--debug` reports what the walk passes over. */
const SKIPPED =
  /^rg: DEBUG\|[^ ]+ ignoring \.\/(.*?): (?:(Ignore\(IgnoreMatch\(Gitignore)|failed to pass .*is_symlink: true)/;

/**
 * The sorted paths of the visible files that pass a filter. Links are not followed. The glob is applied here, since
 * one that is given to ripgrep overrides the ignore rules.
 */
export async function findFiles(
  root: Root,
  place: Place,
  { glob, includeIgnored, signal }: FileFilter & { readonly signal: AbortSignal },
  omissions: Omissions,
): Promise<string[]> {
  const isWanted = await globFilter(root, place, glob);
  if (!existing(place).isDirectory()) {
    regularFile(place);
    return [place.path].filter(isWanted);
  }
  const prefix = place.path === '.' ? '' : `${place.path}/`;

  function onMessage(message: string): void {
    const unreadable = unreadablePath(message);
    if (unreadable) omissions.add('unreadable', prefix + unreadable);
    const [, name, isIgnored] = SKIPPED.exec(message) ?? [];
    if (!name) return;
    const path = prefix + name;
    // Any directory may hold a file that the glob wants.
    const mayHoldFiles = !isIgnored || lstatSync(join(root.real, path), { throwIfNoEntry: false })?.isDirectory();
    if (!mayHoldFiles && !isWanted(path)) return;
    if (root.isHidden(path)) omissions.add('hidden', outermostHidden(root, path));
    else omissions.add(isIgnored ? 'ignored' : 'link', path);
  }

  const args = ['--files', '--hidden', '--debug', ...(includeIgnored ? ['--no-ignore'] : []), '--glob=!.git', '.'];
  const keys: string[] = [];
  for await (const records of ripgrep({ cwd: place.real, args, signal, separator: '\0', onMessage })) {
    for (const record of records) {
      const path = prefix + fromBytes(record).slice(2);
      if (!isWanted(path)) continue;
      if (root.isHidden(path)) omissions.add('hidden', outermostHidden(root, path));
      else if (!root.hasAllowedExtension(path)) omissions.add('extension', path);
      // A name with a line break in it could pose as another file in the output.
      else if (path.includes('\n')) omissions.add('unreadable', path);
      // NUL sorts first, which keeps the files of a directory together.
      else keys.push(path.replaceAll('/', '\0'));
    }
  }
  return keys.sort().map((key) => key.replaceAll('\0', '/'));
}

/** Ripgrep passes over a link to a directory without a word. This second walk is for a result that needs explaining. */
export async function noteLinks(
  root: Root,
  directory: string,
  omissions: Omissions,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  // Ripgrep has already reported a directory that cannot be read.
  const entries = await readdir(join(root.real, directory), { withFileTypes: true }).catch(() => []);
  const walks = entries
    .filter((entry) => !entry.isFile())
    .map(async (entry) => {
      const path = posix.join(directory, entry.name);
      if (entry.name === '.git' || omissions.has('ignored', path) || root.isHidden(path)) return;
      if (entry.isSymbolicLink()) omissions.add('link', path);
      else if (entry.isDirectory()) await noteLinks(root, path, omissions, signal);
    });
  await Promise.all(walks);
}

/** The names inside a hidden directory stay hidden. */
function outermostHidden(root: Root, path: string): string {
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
    if (root.isHidden(path.slice(0, end))) return path.slice(0, end + 1);
  }
  return path;
}
