// A process that is killed can leave part of a write. That part was never acknowledged, so it is no damage. But it would
// look like a file that was cut short, which may have lost the record of a payment. So an append first puts a mark
// where its last byte will go, and only a finished write replaces the mark.
import fs from 'node:fs';
import { appendLines, appendLinesDurably, type LockedFile, readBytes, readLinesBackwards } from '@x/node-kit';
import { parseLine } from './lines.js';

/** ASCII's "cancel", which JSON never holds unescaped. */
const MARK = Buffer.of(0x18);

/** Appends lines so that a torn write is known for one, and gives the new size. With `alsoFlush`, it flushes them. */
export async function appendMarked(file: LockedFile, text: string, alsoFlush?: () => Promise<void>): Promise<number> {
  // A missing line break is written first, or the last line would be taken for a part of the torn write.
  const ended = file.isEnded ? file : { ...file, size: appendLines(file, ''), isEnded: true };
  const size = ended.size + Buffer.byteLength(text);
  try {
    if (text) fs.writeSync(file.fd, MARK, 0, 1, size - 1);
    if (alsoFlush) await appendLinesDurably(ended, text, alsoFlush);
    else appendLines(ended, text);
    return size;
  } catch (thrown) {
    fs.ftruncateSync(file.fd, file.size);
    throw thrown;
  }
}

/** A log's size without a last append that its writer did not live to finish. */
export function sizeWithoutTornAppend(file: LockedFile): number {
  const [last, before] = readBytes(file, Math.max(0, file.size - 2), file.size).reverse();
  if (last !== MARK[0]) return file.size;
  // Only the line break is missing. The append counts, since one changed byte in an acknowledged one looks the same.
  if (before !== 0) return file.size - 1;
  let size = file.size;
  for (const { text, start } of readLinesBackwards(file)) {
    if (size < file.size && !parseLine(text, file.path)?.more) break;
    size = start;
  }
  return size;
}
