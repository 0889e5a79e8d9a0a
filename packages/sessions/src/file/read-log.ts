import { isUtf8 } from 'node:buffer';
import { read, readSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Entry } from '@x/agent-base';
import { LogDecoder, parseLine } from './lines.js';
import type { LockedFile } from './lock.js';

export const NEWLINE = 0x0a;
const FIRST_WINDOW_BYTES = 2048;
const MAX_WINDOW_BYTES = 16 * 1024 * 1024;
const CHUNK_BYTES = 1024 * 1024;

export interface WholeLog {
  readonly entries: Entry[];
  readonly badLines: readonly number[];
  /** Whether its last entry stands for a bad end, and is not yet in the file. */
  readonly isTorn: boolean;
  readonly isReformatted: boolean;
}

/** Reads in pieces, since a log can be longer than a string. */
export async function readWhole({ fd, size, path }: LockedFile): Promise<WholeLog> {
  const log = new LogDecoder(path);
  let rest: Buffer[] = [];
  for (let offset = 0; offset < size; offset += CHUNK_BYTES) {
    const buffer = Buffer.allocUnsafe(Math.min(size - offset, CHUNK_BYTES));
    const { bytesRead } = await promisify(read)(fd, buffer, 0, buffer.length, offset);
    const bytes = buffer.subarray(0, bytesRead);
    const cut = bytes.lastIndexOf(NEWLINE);
    if (cut !== -1) {
      for (const line of linesOf(Buffer.concat([...rest, bytes.subarray(0, cut)]))) log.add(line);
      rest = [];
    }
    rest.push(bytes.subarray(cut + 1));
  }
  log.add(decodeLine(Buffer.concat(rest)));
  const { entries, badLines, isReformatted } = log;
  return { isTorn: log.end(), entries, badLines, isReformatted };
}

function linesOf(bytes: Buffer): string[] {
  if (isUtf8(bytes)) return bytes.toString().split('\n');
  // Latin-1 gives every byte back as it was.
  const lines = bytes.toString('latin1').split('\n');
  return lines.map((line) => decodeLine(Buffer.from(line, 'latin1')));
}

/** Marks a line that is not UTF-8 so that it cannot parse, or a call could run with other arguments than it had. */
function decodeLine(bytes: Buffer): string {
  return (isUtf8(bytes) ? '' : '\ufffd') + bytes.toString();
}

/**
 * The entries from position `from` on, read backwards so that the cost does not depend on what lies before.
 * Gives nothing unless that entry exists and all after it are in order; then only the whole log can tell.
 */
export function readEnd(file: LockedFile, from: number): Entry[] | undefined {
  const entries: Entry[] = [];
  let expected: number | undefined;
  for (const text of linesBackwards(file)) {
    if (text === '') continue;
    const line = parseLine(text, file.path);
    if (!line || line.n < from || (expected === undefined ? line.more : line.n !== expected)) return undefined;
    entries.push(line.entry);
    if (line.n === from) return entries.reverse();
    expected = line.n - 1;
  }
}

function* linesBackwards(file: LockedFile): Generator<string> {
  let end = file.size;
  for (let window = FIRST_WINDOW_BYTES; end > 0 && window <= MAX_WINDOW_BYTES; window *= 2) {
    const start = Math.max(0, end - window);
    const bytes = readBytes(file, start, end);
    while (end > start) {
      const cut = bytes.lastIndexOf(NEWLINE, end - start - 1);
      if (cut === -1 && start > 0) break;
      yield decodeLine(bytes.subarray(cut + 1, end - start)).trim();
      end = start + cut;
    }
  }
}

export function readBytes({ fd }: LockedFile, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
}
