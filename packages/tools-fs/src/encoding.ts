import { constants, type FileHandle, open } from 'node:fs/promises';
import { AgentError } from '@x/agent-base';
import type { Place } from './locate.js';

/** How a file's text is stored, as its byte-order mark declares. */
export interface Encoding {
  readonly mark: Buffer;
  readonly name: 'utf8' | 'utf16le';
  readonly bigEndian?: boolean;
}

export const UTF8: Encoding = { mark: Buffer.alloc(0), name: 'utf8' };
const MARKED: readonly Encoding[] = [
  { mark: Buffer.of(0xef, 0xbb, 0xbf), name: 'utf8' },
  { mark: Buffer.of(0xff, 0xfe), name: 'utf16le' },
  { mark: Buffer.of(0xfe, 0xff), name: 'utf16le', bigEndian: true },
];
const HEAD_BYTES = 8192;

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

/** Refuses a file with a NUL near its start, which is how git tells binary from text. */
export function refuseBinary(text: string, { path, stats }: Place): void {
  if (!text.slice(0, HEAD_BYTES).includes('\0')) return;
  throw new AgentError(
    'binary_file',
    `"${path}" is a binary file of ${stats?.size} bytes. These tools handle only text.`,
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

/** A file's encoding and the start of its text. */
export function readHead(place: Place): Promise<{ encoding: Encoding; text: string }> {
  return reading(place, async (file) => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES));
    const encoding = encodingOf(buffer.subarray(0, bytesRead));
    return {
      encoding,
      text: swapped(buffer.subarray(encoding.mark.length, bytesRead), encoding).toString(encoding.name),
    };
  });
}
