// Files of one record a line, such as JSONL. A writer that is killed can leave half a line at the end.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { flush } from './directory.js';

/** A file's descriptor, and its size when it was opened or locked. Nothing past that size is read. */
export interface OpenFile {
  readonly fd: number;
  readonly size: number;
  /** Whether it was opened in append mode, where the operating system chooses the place of each write. */
  readonly appends?: boolean;
  /** Set when it is known to end with a line break, which saves a look. */
  readonly isEnded?: boolean;
}

/** A line that is not blank. LF, CRLF and CR all end a line. */
export interface Line {
  /** Without the white space or byte-order mark around it. */
  readonly text: string;
  /** The offset in bytes at which the line starts. */
  readonly start: number;
  /** The offset of its line break, or of the end of the file. */
  readonly end: number;
  /** Whether a line break follows. Without one, the line may be torn. */
  readonly isEnded: boolean;
  /** Whether its bytes are valid UTF-8. If they are not, `text` is not what was written. */
  readonly isUtf8: boolean;
}

/** A line, with its number from 1. Blank lines are counted. */
export interface NumberedLine extends Line {
  readonly number: number;
}

const LF = 0x0a;
const CR = 0x0d;
const CHUNK_BYTES = 1024 * 1024;
/** Only a longer line makes the window grow past this. */
const USUAL_WINDOW_BYTES = 4 * 1024 * 1024;
const FIRST_WINDOW_BYTES = 2048;

/**
 * Appends `text`, which ends in a line break, after ending any torn last line. It writes all or, as when the disk
 * fills up, nothing, so that a retry repeats nothing. Gives the file's new size.
 */
export function appendLines(file: OpenFile, text: string): number {
  const { fd, size, appends, isEnded = size === 0 || readBytes(file, size - 1, size)[0] === LF } = file;
  const bytes = Buffer.from(isEnded ? text : `\n${text}`);
  let done = 0;
  try {
    // A write can stop short, as it does just before the disk is full.
    while (done < bytes.length)
      done += fs.writeSync(fd, bytes, done, bytes.length - done, appends ? null : size + done);
  } catch (thrown) {
    if (done > 0) fs.ftruncateSync(fd, size);
    throw thrown;
  }
  return size + done;
}

/** `appendLines`, then a flush to the disk, then `alsoFlush`. If either flush fails, the lines are taken back. */
export async function appendLinesDurably(file: OpenFile, text: string, alsoFlush?: () => Promise<void>): Promise<void> {
  appendLines(file, text);
  try {
    await flush(file.fd, 'fdatasync');
    await alsoFlush?.();
  } catch (thrown) {
    fs.ftruncateSync(file.fd, file.size);
    throw thrown;
  }
}

/** A file's lines from the first, in batches of about a megabyte, since a file can be longer than a string. */
export async function* readLines({ fd, size }: OpenFile): AsyncGenerator<NumberedLine[]> {
  const read = process.getBuiltinModule('node:util').promisify(fs.read);
  const next = { start: 0, number: 1 };
  let rest: Buffer[] = [];
  for (let offset = 0; offset < size; offset += CHUNK_BYTES) {
    const buffer = Buffer.allocUnsafe(Math.min(size - offset, CHUNK_BYTES));
    const { bytesRead } = await read(fd, buffer, 0, buffer.length, offset);
    const bytes = buffer.subarray(0, bytesRead);
    // A CR at the very end may be half of a CRLF.
    const cut = Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR, -2)) + 1;
    if (cut > 0) {
      yield split(Buffer.concat([...rest, bytes.subarray(0, cut)]), next);
      rest = [];
    }
    rest.push(bytes.subarray(cut));
  }
  yield split(Buffer.concat(rest), next);
}

/** The lines in `bytes`. `next` is the offset and the number of the first, and is moved past the last. */
function split(bytes: Buffer, next: { start: number; number: number }): NumberedLine[] {
  const lines: NumberedLine[] = [];
  const isAllUtf8 = isUtf8(bytes);
  const find = (byte: number, from: number): number => {
    const at = bytes.indexOf(byte, from);
    return at === -1 ? bytes.length : at;
  };
  for (let from = 0, lf = -1, cr = -1; from < bytes.length; next.number++) {
    if (lf < from) lf = find(LF, from);
    if (cr < from) cr = find(CR, from);
    const to = Math.min(lf, cr);
    const text = bytes.toString('utf8', from, to).trim();
    if (text) {
      lines.push({
        text,
        number: next.number,
        start: next.start + from,
        end: next.start + to,
        isEnded: to < bytes.length,
        isUtf8: isAllUtf8 || isUtf8(bytes.subarray(from, to)),
      });
    }
    from = to + (lf === to + 1 ? 2 : 1);
  }
  next.start += bytes.length;
  return lines;
}

/** A file's lines from the last, at a cost that does not depend on what lies before them. It blocks while it reads. */
export function* readLinesBackwards(file: OpenFile): Generator<Line> {
  let end = file.size;
  for (let window = FIRST_WINDOW_BYTES; end > 0; ) {
    const endBefore = end;
    const offset = Math.max(0, end - window);
    const bytes = readBytes(file, offset, end);
    for (let lf = bytes.length; end > offset; ) {
      const to = end - offset;
      if (lf >= to) lf = bytes.lastIndexOf(LF, to - 1);
      const from = lf + 1 + bytes.subarray(lf + 1, to).lastIndexOf(CR) + 1;
      if (from === 0 && offset > 0) break;
      const line = bytes.subarray(from, to);
      const text = line.toString().trim();
      if (text) yield { text, start: offset + from, end, isEnded: end < file.size, isUtf8: isUtf8(line) };
      end = offset + from - 1;
    }
    if (window < USUAL_WINDOW_BYTES || end === endBefore) window *= 2;
  }
}

/** The bytes from offset `start` up to `end`. */
export function readBytes({ fd }: Pick<OpenFile, 'fd'>, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, fs.readSync(fd, bytes, 0, bytes.length, start));
}
