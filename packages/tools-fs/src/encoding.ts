import { isUtf8 } from 'node:buffer';
import { constants, type FileHandle, open } from 'node:fs/promises';
import { AgentError } from '@x/agent-base';
import type { Place } from './locate.js';

/** How a file's text is stored, as its byte-order mark declares. */
export interface Encoding {
  readonly mark: Buffer;
  readonly name: 'utf8' | 'utf16le';
  readonly bigEndian?: boolean;
}

const UTF8: Encoding = { mark: Buffer.alloc(0), name: 'utf8' };
const MARKED: readonly Encoding[] = [
  { mark: Buffer.of(0xef, 0xbb, 0xbf), name: 'utf8' },
  { mark: Buffer.of(0xff, 0xfe), name: 'utf16le' },
  { mark: Buffer.of(0xfe, 0xff), name: 'utf16le', bigEndian: true },
];
export const HEAD_BYTES = 8192;
const CHUNK_BYTES = 1024 * 1024;

export function encodingOf(head: Buffer): Encoding {
  return MARKED.find(({ mark }) => mark.equals(head.subarray(0, mark.length))) ?? UTF8;
}

/** Turns big-endian bytes little-endian, the only order that Node decodes, or back. It works in place. */
export function swapped(bytes: Buffer, { bigEndian }: Encoding): Buffer {
  if (bigEndian) bytes.subarray(0, bytes.length & ~1).swap16();
  return bytes;
}

export function encode(text: string, encoding: Encoding): Buffer {
  return swapped(Buffer.from(text, encoding.name), encoding);
}

/** A file's text without its byte-order mark, with U+FFFD for bytes that are not valid. */
export function decode(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  const body = bytes.subarray(encoding.mark.length);
  return swapped(encoding.bigEndian ? Buffer.from(body) : body, encoding).toString(encoding.name);
}

/** Whether the bytes would survive being decoded and encoded again. */
export function isValidText(bytes: Buffer): boolean {
  return encodingOf(bytes).name === 'utf8' ? isUtf8(bytes) : bytes.length % 2 === 0 && decode(bytes).isWellFormed();
}

/** The same for a file of any size, in bounded memory. `start` holds its first bytes. */
export async function isValidFile(place: Place, start: Buffer): Promise<boolean> {
  if (start.length >= (place.stats?.size ?? 0)) return isValidText(start);
  const encoding = encodingOf(start);
  const decoder = new TextDecoder(encoding.name === 'utf8' ? 'utf-8' : 'utf-16le', { fatal: true });
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  return reading(place, async (file) => {
    for (;;) {
      const { bytesRead } = await file.read(buffer);
      try {
        decoder.decode(swapped(buffer.subarray(0, bytesRead), encoding), { stream: bytesRead > 0 });
      } catch {
        return false;
      }
      if (bytesRead === 0) return true;
    }
  });
}

/** For a file whose encoding is unknown. ASCII is the same in all the common ones. */
export function refuseNonAscii(text: string, { path }: Place): void {
  if (Buffer.byteLength(text) === text.length) return;
  const advice = 'Leave its other characters out of the change, or convert the file first, as with iconv.';
  throw new AgentError('not_utf8', `"${path}" is not UTF-8, so only ASCII text in it can be changed. ${advice}`);
}

/** Whether a text has a NUL near its start, which is how git tells binary from text. */
export function isBinary(text: string): boolean {
  return text.slice(0, HEAD_BYTES).includes('\0');
}

/** UTF-16 text has NUL bytes but no NUL character, which nearly every binary format has near its start. */
export function mayBeUnmarkedUtf16(head: Buffer): boolean {
  return head.includes(0) && !head.toString('utf16le').includes('\0');
}

export function refuseBinary(text: string, { path, stats }: Place): void {
  if (!isBinary(text)) return;
  throw new AgentError(
    'binary_file',
    `"${path}" is a binary file of ${stats?.size} bytes. These tools handle only text in UTF-8, or in UTF-16 with a byte-order mark.`,
  );
}

/** Does not follow a link, nor wait on a pipe, that has taken the file's place since it was located. */
export async function reading<T>({ real }: Place, use: (file: FileHandle) => Promise<T>): Promise<T> {
  const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/** The start of a file, or all of a shorter one. */
export function readStart(place: Place, most = HEAD_BYTES): Promise<Buffer> {
  return reading(place, async (file) => {
    if ((place.stats?.size ?? Infinity) <= most) return file.readFile();
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(most));
    return buffer.subarray(0, bytesRead);
  });
}
