import { access, appendFile, constants, lstat, mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { AgentError } from '@x/agent-base';
import type { Change, Plan } from './change.js';
import { editBytes, type Replacement } from './edit.js';
import { decode, encode, encodingOf, isValidFile, readStart, refuseBinary, refuseNonAscii } from './encoding.js';
import { keepLineEnds, usualLineEnd, withLineEnd } from './line-ends.js';
import {
  checkCreatable,
  checkExtension,
  locate,
  type Place,
  type Root,
  refuseDirectoryName,
  regularFile,
  unlessMissing,
} from './locate.js';

/** What a write, an edit or an append left behind. */
export interface FileChange {
  readonly path: string;
  /** The size of the file now. */
  readonly bytes: number;
  readonly created: boolean;
  /** How many matches an edit replaced. */
  readonly replacements?: number;
  /** How many other hard links the file had. They keep the old content, since they may be outside the root. */
  readonly separatedLinks?: number;
}

/** Options of `write`. */
export interface WriteOptions {
  /** Converts the line ends. By default a file keeps those that it has, and a new one gets those of the content. */
  readonly lineEnds?: 'lf' | 'crlf';
}

const MAX_EDIT_BYTES = 64 * 1024 * 1024;

/** The text of a file after `content` replaces it. */
export function writtenText(before: string, content: string, { lineEnds }: WriteOptions): string {
  return lineEnds ? withLineEnd(content, lineEnds === 'crlf' ? '\r\n' : '\n') : keepLineEnds(before, content);
}

/** The text that an append adds to a file that begins with `start`. */
export function appendedText(start: string, content: string): string {
  return start === '' ? content : withLineEnd(withoutMark(content), usualLineEnd(start));
}

export function write(root: Root, path: string, content: string, options: WriteOptions = {}): Change<FileChange> {
  return {
    locate: () => writable(root, path, content),
    async plan(place) {
      const bytes = await present(place, MAX_EDIT_BYTES);
      const before = decode(bytes);
      refuseBinary(before, place);
      if (!(await isValidFile(place, bytes))) {
        const problem = `"${place.path}" is not UTF-8, and writing it anew would destroy the characters that read as \ufffd.`;
        throw new AgentError('not_utf8', `${problem} Edit around them, or convert the file first, as with iconv.`);
      }
      // Reading leaves the byte-order mark out, so writing puts it back.
      const encoding = encodingOf(bytes);
      const text = encoding.mark.length > 0 ? withoutMark(content) : content;
      return { apply: () => replace(place, [encoding.mark, encode(writtenText(before, text, options), encoding)]) };
    },
  };
}

export function edit(root: Root, path: string, replacement: Replacement): Change<FileChange> {
  return {
    async locate() {
      const place = await writable(root, path, replacement.oldText, replacement.newText);
      regularFile(place);
      return place;
    },
    async plan(place) {
      const { bytes, replacements } = editBytes(await readWhole(place), replacement, place);
      return { apply: async () => ({ ...(await replace(place, [bytes])), replacements }) };
    },
  };
}

export function append(root: Root, path: string, content: string): Change<FileChange> {
  return { locate: () => writable(root, path, content), plan: (place) => planAppend(place, content) };
}

async function planAppend(place: Place, content: string): Promise<Plan<FileChange>> {
  const { real, path, stats } = place;
  const head = await present(place, 64 * 1024);
  const start = decode(head);
  refuseBinary(start, place);
  const text = head.length > 0 ? appendedText(start || ' ', content) : content;
  const added = encode(text, encodingOf(head));
  // ASCII is safe in any file, which spares a long log from being read.
  if (Buffer.byteLength(text) > text.length && !(await isValidFile(place, head))) refuseNonAscii(text, place);
  if (!stats || stats.nlink > 1) {
    const kept = stats ? await readWhole(place) : head;
    return { apply: () => replace(place, [kept, added]) };
  }
  return {
    async apply() {
      await appendFile(real, added, { flag: constants.O_WRONLY | constants.O_APPEND | constants.O_NOFOLLOW });
      return { path, bytes: stats.size + added.length, created: false };
    },
  };
}

/** Locates a file that may be written, with these texts. */
async function writable(root: Root, asked: string, ...texts: string[]): Promise<Place> {
  const place = await locate(root, asked);
  refuseDirectoryName(asked);
  if (!texts.every((text) => text.isWellFormed())) {
    throw new AgentError('invalid_input', 'The text holds half of a surrogate pair, which no file can store.');
  }
  if (place.stats) {
    regularFile(place);
    // A rename would replace even a file that is marked read-only.
    await access(place.real, constants.W_OK);
  } else {
    checkExtension(root, place.path);
    await checkCreatable(place);
  }
  return place;
}

function withoutMark(text: string): string {
  return text.replace(/^\ufeff/, '');
}

async function present(place: Place, most: number): Promise<Buffer> {
  return place.stats ? readStart(place, most) : Buffer.alloc(0);
}

async function readWhole(place: Place): Promise<Buffer> {
  const { size } = regularFile(place);
  if (size <= MAX_EDIT_BYTES) return readStart(place, MAX_EDIT_BYTES);
  throw new AgentError(
    'too_large',
    `"${place.path}" has ${size} bytes. Files over 64 MiB can be read, but not edited.`,
  );
}

/** Writes beside the file and renames, so that a crash or a full disk leaves the old content whole. */
async function replace({ real, path, stats }: Place, parts: readonly Buffer[]): Promise<FileChange> {
  if (!stats) await mkdir(dirname(real), { recursive: true });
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
        'changed',
        `Another program changed "${path}" meanwhile, so nothing was written. Read it again.`,
      );
    }
    await rename(temporary, real);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  const bytes = parts.reduce((sum, part) => sum + part.length, 0);
  return { path, bytes, created: !stats, ...(stats && stats.nlink > 1 && { separatedLinks: stats.nlink - 1 }) };
}
