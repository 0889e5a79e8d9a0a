import type { Stats } from 'node:fs';
import { access, constants, lstat, readdir, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { AgentError } from '@x/agent-base';
import { isInside } from '@x/node-kit';
import type { Visibility } from './visibility.js';

/** The directory that paths start from, and the one that confines them. */
export interface Root extends Visibility {
  /** With every link resolved. */
  readonly real: string;
  /** As the application spelled it, which a model may repeat in an absolute path. */
  readonly given: string;
  /** The real directory that no path leaves: `real`, or one above it. */
  readonly boundary: string;
}

/** A path that is inside the root and may be touched. */
export interface Place {
  readonly real: string;
  /** Relative to the root, with `/` between names. */
  readonly path: string;
  /** Absent when nothing is there. */
  readonly stats: Stats | undefined;
}

/** Resolves a path and its links, or refuses it. With `follow` off, a link at the end stands for itself. */
export async function locate(root: Root, asked: string, follow = true): Promise<Place> {
  if (asked.includes('\0')) throw new AgentError('invalid_input', 'A path cannot hold a NUL character.');
  const spelled = fromRoot(root, asked);
  if (spelled === undefined) throw outside(asked);
  await refuseUnexpanded(root, asked);
  refuseHidden(root, spelled, asked);

  const start = join(root.real, spelled);
  const real =
    follow || spelled === '.'
      ? await resolveLinks(start, asked)
      : await asStored(await resolveLinks(dirname(start), asked), basename(start));
  const path = within(root, real);
  if (path === undefined) throw outside(asked);
  refuseHidden(root, path, asked);

  const stats = await lstat(real).catch(unlessMissing);
  if (stats && !stats.isDirectory()) checkExtension(root, path);
  return { real, path, stats };
}

export function existing({ path, stats }: Place): Stats {
  if (stats) return stats;
  throw new AgentError('not_found', `"${path}" does not exist. List its directory to see what does.`);
}

/** Pipes and devices are refused because reading one may never end. */
export function regularFile(place: Place): Stats {
  const stats = existing(place);
  if (stats.isFile()) return stats;
  throw new AgentError('invalid_input', `"${place.path}" is ${stats.isDirectory() ? 'a directory, ' : ''}not a file.`);
}

/** Resolving drops a final slash, which would leave a file under the name that was meant for its directory. */
export function refuseDirectoryName(asked: string): void {
  if (!asked.endsWith('/')) return;
  throw new AgentError('invalid_input', `"${asked}" names a directory. Add the name of the file.`);
}

/** Refuses a new path that has a file above it, or whose nearest directory cannot be written. */
export async function checkCreatable({ real, path }: Place): Promise<void> {
  for (let above = dirname(real); ; above = dirname(above)) {
    const stats = await lstat(above).catch(unlessMissing);
    if (stats?.isDirectory()) return access(above, constants.W_OK);
    if (stats) throw new AgentError('invalid_input', `"${path}" cannot be made, since "${basename(above)}" is a file.`);
  }
}

export function checkExtension(root: Root, path: string): void {
  if (root.hasAllowedExtension(path)) return;
  throw new AgentError(
    'path_refused',
    `"${path}" is off limits: only ${root.extensions?.join(', ')} files are allowed.`,
  );
}

export function refuseHidden(root: Root, path: string, asked = path): void {
  if (root.isHidden(path)) throw new AgentError('path_refused', `"${asked}" is off limits, since it may hold secrets.`);
}

export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
}

/** Like `realpath`, for a path whose last names need not exist yet. */
async function resolveLinks(path: string, asked: string): Promise<string> {
  const real = await realpath(path).catch(unlessMissing);
  if (real !== undefined) return real;
  // Writing through a broken link would create its target, wherever that is.
  if ((await lstat(path).catch(unlessMissing))?.isSymbolicLink()) {
    throw new AgentError(
      'path_refused',
      `"${asked}" leads through a broken link. Delete the link, or use another path.`,
    );
  }
  const parent = await resolveLinks(dirname(path), asked);
  const stored = await asStored(parent, basename(path));
  // The name, or that of a directory above, was stored in another spelling, and may be a link.
  return stored !== path && (await lstat(stored).catch(unlessMissing)) ? resolveLinks(stored, asked) : stored;
}

/** A name as people type it. macOS stores accents apart from their letters, and a narrow space before "PM". */
export function asTyped(name: string): string {
  return /[^!-~]/.test(name) ? name.normalize().replace(/\p{Zs}/gu, ' ') : name;
}

/** The path of the entry that has this name or, failing that, of the only one whose name looks the same. */
async function asStored(directory: string, name: string): Promise<string> {
  const names = /[^!-~]/.test(name) ? await readdir(directory).catch(unlessMissing) : undefined;
  const typed = asTyped(name);
  const twins = names?.filter((other) => asTyped(other) === typed) ?? [];
  if (twins.length <= 1 || twins.includes(name))
    return join(directory, twins.length === 1 ? (twins[0] as string) : name);
  throw new AgentError('invalid_input', `Several names look like "${name}". List the directory, and copy one exactly.`);
}

/** The path from the root, as written, or nothing for one outside it. `~` is the home directory. */
export function fromRoot(root: Root, asked: string): string | undefined {
  const path = asked.replace(/^~(?=$|[/\\])/, homedir);
  const asGiven = { real: root.given, boundary: root.given };
  return within(root, resolve(root.real, path)) ?? within(asGiven, resolve(root.given, path));
}

/** `$HOME/x`, `~bob/x`, `file:///x` or `C:\x` would otherwise make a directory of that name in the root. */
async function refuseUnexpanded(root: Root, asked: string): Promise<void> {
  const [start] = /^(?:~[\w.-]+|\$[A-Z_]{2,}|\$\{\w+\}|%\w+%|[A-Za-z]+:)(?=[/\\])/.exec(asked) ?? [];
  if (!start || isAbsolute(asked) || (await lstat(join(root.real, start)).catch(unlessMissing))) return;
  const advice = 'Give a path relative to the root, with "./" before it if you mean that name.';
  throw new AgentError('path_refused', `"${start}" is not expanded in a path. ${advice}`);
}

/** The path from the root, if it is inside the boundary. */
function within({ real, boundary }: Pick<Root, 'real' | 'boundary'>, path: string): string | undefined {
  return isInside(boundary, path) ? relative(real, path).split(sep).join('/') || '.' : undefined;
}

export function outside(asked: string): AgentError {
  return new AgentError('path_refused', `"${asked}" is outside the root. Give a path relative to the root.`);
}
