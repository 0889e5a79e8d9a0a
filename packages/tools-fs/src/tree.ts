import type { Dirent, Stats } from 'node:fs';
import { mkdir, opendir, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { AgentError } from '@x/agent-base';
import {
  checkExtension,
  existing,
  locate,
  type Place,
  type Root,
  refuseDirectoryName,
  refuseHidden,
} from './locate.js';

/** A file, directory or link, by its path from the root. */
export interface FileEntry {
  readonly path: string;
  readonly type: 'file' | 'directory' | 'link' | 'other';
}

export function typeOf(entry: Dirent | Stats): FileEntry['type'] {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

export async function* entriesOf(root: Root, place: Place): AsyncGenerator<FileEntry> {
  const entries = await readdir(place.real, { withFileTypes: true });
  const prefix = place.path === '.' ? '' : `${place.path}/`;
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (root.isHidden(entry.name) || !(entry.isDirectory() || root.hasAllowedExtension(entry.name))) continue;
    yield { path: prefix + entry.name, type: typeOf(entry) };
  }
}

export async function makeDirectory(root: Root, asked: string): Promise<string> {
  const { real, path } = await locate(root, asked);
  await mkdir(real, { recursive: true });
  return path;
}

export async function move(root: Root, from: string, to: string): Promise<string> {
  const source = await removable(root, from);
  const target = await locate(root, to, false);
  if (target.stats) {
    throw new AgentError('invalid_input', `"${target.path}" exists. Give the full new path, or delete it first.`);
  }
  if (target.path.startsWith(`${source.path}/`)) {
    throw new AgentError('invalid_input', `"${source.path}" cannot move into itself.`);
  }
  if (existing(source).isDirectory()) await checkContents(root, source.real, source.path);
  else {
    refuseDirectoryName(to);
    checkExtension(root, target.path);
  }
  await mkdir(dirname(target.real), { recursive: true });
  await rename(source.real, target.real);
  return target.path;
}

export async function remove(root: Root, asked: string, recursive: boolean): Promise<string> {
  const place = await removable(root, asked);
  if (existing(place).isDirectory()) {
    if (!recursive && (await readdir(place.real)).length > 0) {
      throw new AgentError('invalid_input', `"${place.path}" is not empty. Set recursive to delete all that it holds.`);
    }
    await checkContents(root, place.real, place.path);
  }
  await rm(place.real, { recursive: true });
  return place.path;
}

async function removable(root: Root, asked: string): Promise<Place> {
  const place = await locate(root, asked, false);
  if (place.path === '.') throw new AgentError('path_refused', 'The root itself cannot be moved or deleted.');
  existing(place);
  return place;
}

/** A directory must not take along files that could not be touched by name. */
async function checkContents(root: Root, real: string, path: string): Promise<void> {
  for await (const entry of await opendir(real)) {
    const inner = posix.join(path, entry.name);
    refuseHidden(root, inner);
    if (entry.isDirectory()) await checkContents(root, join(real, entry.name), inner);
    else checkExtension(root, inner);
  }
}
