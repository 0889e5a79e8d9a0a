import type { FileHandle } from 'node:fs/promises';
import { StringDecoder } from 'node:string_decoder';
import { AgentError, headOf } from '@x/agent-base';
import { type Encoding, encodingOf, reading, refuseBinary, swapped } from './encoding.js';
import { type Place, regularFile } from './locate.js';

/** Which part of a file to read. Lines and columns count from 1, and `endLine` is included. */
export interface FileRange {
  readonly startLine?: number;
  readonly endLine?: number;
  /** For a line that is longer than a page. */
  readonly startColumn?: number;
  readonly signal?: AbortSignal;
}

/** A part of a file's text, exactly as stored but for the byte-order mark. */
export interface FilePage {
  readonly path: string;
  readonly text: string;
  readonly startLine: number;
  readonly endLine: number;
  /** The size of the whole file. */
  readonly bytes: number;
  /** Where to go on. Absent at the end of the file. */
  readonly next?: { readonly startLine: number; readonly startColumn: number };
}

/** The first chunk fills most pages. The later ones are for skipping far into a file. */
export const FIRST_CHUNK_BYTES = 64 * 1024;
const CHUNK_BYTES = 256 * 1024;

/** Holds one page and one chunk in memory, whatever the size of the file or of its lines. */
export async function readPage(place: Place, range: FileRange, maxChars: number): Promise<FilePage> {
  const { startLine = 1, endLine = Infinity, startColumn = 1, signal } = range;
  const { size: bytes } = regularFile(place);
  if (endLine < startLine)
    throw new AgentError('invalid_input', `The range ends at line ${endLine}, before it starts.`);

  let line = 1;
  let columnsLeft = startColumn - 1;
  let text = '';
  let endsInNewline = true;
  let lineEnd: string | undefined;
  await reading(place, async (file) => {
    for await (const chunk of chunksOf(file, place)) {
      signal?.throwIfAborted();
      lineEnd ??= lineEndOf(chunk);
      if (chunk) endsInNewline = chunk.endsWith(lineEnd);
      const { count, end } = passLines(chunk, startLine - line, lineEnd);
      line += count;
      if (line < startLine) continue;
      const passed = chunk.slice(end, end + columnsLeft);
      if (passed.includes(lineEnd)) throw new AgentError('invalid_input', `Line ${line} has no column ${startColumn}.`);
      columnsLeft -= passed.length;
      text += chunk.slice(end + passed.length);
      if (text.length > maxChars) break;
    }
  });
  if (text === '' && (startLine > 1 || startColumn > 1)) {
    const lines = endsInNewline ? line - 1 : line;
    throw new AgentError(
      'invalid_input',
      `The range starts past the end of "${place.path}", which has ${lines} lines.`,
    );
  }

  const page = { path: place.path, startLine, bytes };
  const wanted = endLine - startLine + 1;
  const { count, end } = passLines(text.slice(0, maxChars), wanted, lineEnd);
  if (text.length <= maxChars && (count < wanted || end === text.length)) {
    return { ...page, text, endLine: startLine + count - (end === text.length ? 1 : 0) };
  }
  if (count > 0) {
    const next = { startLine: startLine + count, startColumn: 1 };
    return { ...page, text: text.slice(0, end), endLine: next.startLine - 1, next };
  }
  const part = headOf(text, maxChars);
  return { ...page, text: part, endLine: startLine, next: { startLine, startColumn: startColumn + part.length } };
}

/** What ends the lines of a file that begins so. Beside LF, a lone CR is a progress bar's and ends no line. */
export function lineEndOf(start: string): string {
  return !start.includes('\n') && /\r./s.test(start) ? '\r' : '\n';
}

/** Counts up to `most` whole lines, and says where the last one ends. */
function passLines(text: string, most: number, lineEnd = '\n'): { count: number; end: number } {
  let count = 0;
  let end = 0;
  for (; count < most; count++) {
    const newline = text.indexOf(lineEnd, end);
    if (newline < 0) break;
    end = newline + 1;
  }
  return { count, end };
}

async function* chunksOf(file: FileHandle, place: Place): AsyncGenerator<string> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const read = async (size = CHUNK_BYTES): Promise<Buffer> =>
    buffer.subarray(0, (await file.read(buffer, 0, size)).bytesRead);
  const head = await read(FIRST_CHUNK_BYTES);
  const encoding: Encoding = encodingOf(head);
  const decoder = new StringDecoder(encoding.name);
  const first = decoder.write(swapped(head.subarray(encoding.mark.length), encoding));
  refuseBinary(first, place);
  yield first;
  for (let bytes = await read(); bytes.length > 0; bytes = await read()) yield decoder.write(swapped(bytes, encoding));
  yield decoder.end();
}
