import { access, appendFile, constants, lstat, mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { AgentError } from '@x/agent-base';
import { replaceOnce } from './edit.js';
import { encode, readHead, reading, refuseBinary, UTF8 } from './encoding.js';
import {
  checkExtension,
  locate,
  type Place,
  type Root,
  refuseDirectoryName,
  regularFile,
  unlessMissing,
} from './locate.js';
import { locked } from './lock.js';

/** What a write, an edit or an append left behind. */
export interface FileChange {
  readonly path: string;
  /** The size of the file now. */
  readonly bytes: number;
  readonly created: boolean;
}

const MAX_EDIT_BYTES = 64 * 1024 * 1024;

export function write(root: Root, path: string, content: string): Promise<FileChange> {
  return changeFile(root, path, async (place) => {
    // Reading leaves the byte-order mark out, so writing puts it back.
    const { encoding } = place.stats ? await readHead(place) : { encoding: UTF8 };
    const text = encoding === UTF8 ? content : content.replace(/^\ufeff/, '');
    return replace(place, [encoding.mark, encode(text, encoding)]);
  });
}

export async function edit(root: Root, path: string, oldText: string, newText: string): Promise<FileChange> {
  regularFile(await locate(root, path));
  return changeFile(root, path, async (place) =>
    replace(place, replaceOnce(await readWhole(place), oldText, newText, place)),
  );
}

export function append(root: Root, path: string, content: string): Promise<FileChange> {
  return changeFile(root, path, async (place) => {
    if (!place.stats) return replace(place, [encode(content, UTF8)]);
    const { encoding, text } = await readHead(place);
    refuseBinary(text, place);
    const added = encode(/^[^\n]*\r\n/.test(text) ? content.replace(/\r?\n/g, '\r\n') : content, encoding);
    // Its other hard links may be outside the root, and must not change.
    if (place.stats.nlink > 1) return replace(place, [await readWhole(place), added]);
    await appendFile(place.real, added, { flag: constants.O_WRONLY | constants.O_APPEND | constants.O_NOFOLLOW });
    return place.stats.size + added.length;
  });
}

async function changeFile(root: Root, asked: string, change: (place: Place) => Promise<number>): Promise<FileChange> {
  const found = await locate(root, asked);
  refuseDirectoryName(asked);
  const { real, path } = found;
  if (found.stats) {
    regularFile(found);
    // A rename would replace even a file that is marked read-only.
    await access(real, constants.W_OK);
  } else {
    checkExtension(root, path);
    await mkdir(dirname(real), { recursive: true });
  }
  return locked(real, async () => {
    const stats = await lstat(real).catch(unlessMissing);
    return { path, bytes: await change({ real, path, stats }), created: !stats };
  });
}

async function readWhole(place: Place): Promise<Buffer> {
  const { size } = regularFile(place);
  if (size <= MAX_EDIT_BYTES) return reading(place, (file) => file.readFile());
  throw new AgentError(
    'too_large',
    `"${place.path}" has ${size} bytes. Files over 64 MiB can be read, but not edited.`,
  );
}

/** Writes beside the file and renames, so that a crash or a full disk leaves the old content whole. */
async function replace({ real, path, stats }: Place, parts: readonly Buffer[]): Promise<number> {
  const temporary = join(dirname(real), `.agent-works-${Math.random().toString(36).slice(2)}.tmp`);
  const file = await open(temporary, 'wx', stats?.mode);
  try {
    try {
      await writeFile(file, parts);
      if (stats) {
        // Only root may give a file away; anyone else becomes its owner, as with any editor.
        await file.chown(stats.uid, stats.gid).catch(() => {});
        await file.chmod(stats.mode);
      }
      await file.datasync();
    } finally {
      await file.close();
    }
    const now = await lstat(real).catch(unlessMissing);
    if (now?.ino !== stats?.ino || now?.mtimeMs !== stats?.mtimeMs || now?.size !== stats?.size) {
      throw new AgentError(
        'busy',
        `Another program changed "${path}" meanwhile, so nothing was written. Read it again.`,
      );
    }
    await rename(temporary, real);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  return parts.reduce((sum, part) => sum + part.length, 0);
}
