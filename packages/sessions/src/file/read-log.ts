import { read, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { promisify } from 'node:util';
import type { Entry } from '@x/agent-base';
import { LogDecoder, parseLine } from './lines.js';
import type { LockedFile } from './lock.js';

export const NEWLINE = 0x0a;
const FIRST_WINDOW_BYTES = 2048;
const MAX_WINDOW_BYTES = 16 * 1024 * 1024;
const CHUNK_BYTES = 1024 * 1024;

/** A whole log. `isTorn` says that its last entry stands for a bad end, and is not yet in the file. */
export interface WholeLog {
  readonly entries: Entry[];
  readonly badLines: readonly number[];
  readonly isTorn: boolean;
}

/** Reads in pieces, since a log can be longer than a string. */
export async function readWhole({ fd, size, path }: LockedFile): Promise<WholeLog> {
  const log = new LogDecoder(path);
  const decoder = new StringDecoder();
  const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
  let rest = '';
  for (let offset = 0; offset < size; offset += CHUNK_BYTES) {
    const { bytesRead } = await promisify(read)(fd, buffer, 0, buffer.length, offset);
    const lines = decoder.write(buffer.subarray(0, bytesRead)).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) log.add(line);
  }
  log.add(rest + decoder.end());
  return { isTorn: log.end(), entries: log.entries, badLines: log.badLines };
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
      yield bytes.toString('utf8', cut + 1, end - start).trim();
      end = start + cut;
    }
  }
}

export function readBytes({ fd }: LockedFile, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
}
