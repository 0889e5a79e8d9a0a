import { type Dirent, readFileSync, type Stats, unlinkSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { AgentError } from '@x/agent-base';
import { createRedactor } from '@x/agent-base/kit';
import { isInside } from '@x/node-kit';
import type { Change } from './change.js';
import {
  checkCreatable,
  checkExtension,
  existing,
  locate,
  type Place,
  type Root,
  refuseDirectoryName,
  refuseHidden,
} from './locate.js';
import type { Omissions } from './omissions.js';
import { walk } from './walk.js';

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

export async function* entriesOf(root: Root, place: Place, omissions: Omissions): AsyncGenerator<FileEntry> {
  const entries = await readdir(place.real, { withFileTypes: true });
  const prefix = place.path === '.' ? '' : `${place.path}/`;
  const visible: FileEntry[] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = prefix + entry.name;
    if (root.isHidden(path)) omissions.add('hidden', entry.isDirectory() ? `${path}/` : path);
    else if (entry.isDirectory() || root.hasAllowedExtension(path)) visible.push({ path, type: typeOf(entry) });
    else omissions.add('extension', path);
  }
  yield* visible;
}

/** Finds where a directory would be made, or refuses. */
export async function locateDirectory(root: Root, asked: string): Promise<Place> {
  const place = await locate(root, asked);
  if (!place.stats) await checkCreatable(place);
  else if (!place.stats.isDirectory()) throw new AgentError('invalid_input', `"${place.path}" exists, and is a file.`);
  return place;
}

export async function makeDirectory(root: Root, asked: string): Promise<string> {
  const { real, path } = await locateDirectory(root, asked);
  await mkdir(real, { recursive: true });
  return path;
}

export function move(root: Root, from: string, to: string): Change<string> {
  return {
    locate: () => removable(root, from),
    async plan(source) {
      const destination = await locate(root, to, false);
      const { real, path } = destination;
      if (destination.stats) {
        throw new AgentError('invalid_input', `"${path}" exists. Give the full new path, or delete it first.`);
      }
      if (path.startsWith(`${source.path}/`)) {
        throw new AgentError('invalid_input', `"${source.path}" cannot move into itself.`);
      }
      await checkCreatable(destination);
      if (existing(source).isDirectory()) await checkContents(root, source);
      else {
        refuseDirectoryName(to);
        checkExtension(root, path);
      }
      return {
        destination,
        async apply() {
          await mkdir(dirname(real), { recursive: true });
          await rename(source.real, real);
          return path;
        },
      };
    },
  };
}

export function remove(root: Root, asked: string, recursive: boolean): Change<string> {
  return {
    locate: () => removable(root, asked),
    async plan(place) {
      if (existing(place).isDirectory()) {
        if (!recursive && (await readdir(place.real)).length > 0) {
          throw new AgentError(
            'invalid_input',
            `"${place.path}" is not empty. Set recursive to delete all that it holds.`,
          );
        }
        await checkContents(root, place);
      }
      return { apply: () => removeTree(place) };
    },
  };
}

async function removable(root: Root, asked: string): Promise<Place> {
  const place = await locate(root, asked, false);
  if (isInside(place.real, root.real))
    throw new AgentError('path_refused', 'The root itself cannot be moved or deleted.');
  existing(place);
  return place;
}

async function removeTree(place: Place): Promise<string> {
  // `rm` alone asks the thread pool twice for each file.
  if (existing(place).isDirectory()) await walk(place.real, (entry, real) => entry.isDirectory() || unlinkSync(real));
  await rm(place.real, { recursive: true });
  return place.path;
}

/** A directory must not take along files that could not be touched by name. */
function checkContents(root: Root, directory: Place): Promise<void> {
  return walk(directory.real, (entry, real, path) => {
    const inner = `${directory.path}/${path}`;
    if (!(entry.name === '.npmrc' && entry.isFile() && isPlainNpmrc(real))) refuseHidden(root, inner);
    if (!entry.isDirectory()) checkExtension(root, inner);
  });
}

/** Many packages commit an `.npmrc` that has only settings, or takes its token from the environment. */
function isPlainNpmrc(real: string): boolean {
  const text = readFileSync(real, 'utf8').replace(/^.*=\s*"?\$\{\w+\??\}"?\s*$/gm, '');
  return createRedactor({ guess: true }).find(text).length === 0;
}
