import type { Stats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { decode, HEAD_BYTES, isBinary, mayBeUnmarkedUtf16, readStart } from './encoding.js';
import { excerpt } from './excerpt.js';
import { type FileFilter, findFiles } from './find-files.js';
import type { Place, Root } from './locate.js';
import type { Omissions } from './omissions.js';
import { FIRST_CHUNK_BYTES, lineEndOf } from './read.js';
import { fromBytes, ripgrep, unreadablePath } from './ripgrep.js';
import { scanFiles } from './scan.js';

/** Where to search, how to read the pattern, and what to give back. */
export interface FileSearch extends FileFilter {
  /** Takes the pattern as plain text rather than a regular expression. */
  readonly literal?: boolean;
  readonly ignoreCase?: boolean;
  /** How many lines to give before and after each match. */
  readonly contextLines?: number;
  /** Gives only the first match of each file, without its text. */
  readonly filesOnly?: boolean;
}

/** A line that matched. Of a long one, `text` is the 500 characters around the match, with markers. */
export interface FileMatch {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  /** Set on a line that is only near a match. */
  readonly isContext?: true;
}

/** Runs ripgrep on these files, in their order. */
type Scan = (args: readonly string[], paths: readonly string[]) => AsyncGenerator<string[]>;

const MAX_LINE_BYTES = 64 * 1024 * 1024;
/** Ripgrep holds a whole line in memory, and a run of NULs can make one as long as its file. */
const MAX_BYTES_WITH_NUL = 1024 * 1024 * 1024;
/** A continuation byte with no first byte, a first byte with too few of them, or a byte that UTF-8 never uses. */
const NOT_UTF8 = String.raw`(?-u)(?:^|[\x00-\x7f])[\x80-\xbf]|(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf])(?:[^\x80-\xbf]|$)|[\xc0\xc1\xf5-\xff]`;

export async function* findText(
  root: Root,
  place: Place,
  pattern: string,
  search: FileSearch & { readonly signal: AbortSignal },
  omissions: Omissions,
): AsyncGenerator<FileMatch> {
  const paths = await findFiles(root, place, search, omissions);
  omissions.searched = paths.length;
  const onMessage = (message: string): void => {
    const path = unreadablePath(message);
    if (path) omissions.add('unreadable', path);
  };
  // A mapped file is not checked for NULs throughout.
  const scan: Scan = (options, files) =>
    scanFiles({ cwd: root.real, args: ['--no-mmap', ...options], signal: search.signal, onMessage }, files);
  const args = argumentsOf(pattern, search);
  const placeOf = async (path: string): Promise<Place & { stats: Stats }> => {
    const real = join(root.real, path);
    return { path, real, stats: await lstat(real) };
  };
  const given = new Map<string, Set<number>>();
  const isNew = ({ path, line }: FileMatch): boolean => {
    const lines = given.get(path) ?? new Set<number>();
    return !lines.has(line) && Boolean(given.set(path, lines.add(line)));
  };

  async function* matchesIn(output: AsyncIterable<string[]>): AsyncGenerator<FileMatch> {
    for await (const records of output) {
      for (const record of records) {
        const match = matchOf(record, search);
        if (match && isNew(match)) yield match;
      }
    }
  }

  /** Ripgrep takes a file whose lines end in CR for one line, so it gets the text with LF instead. */
  async function* withLineFeeds(file: Place): AsyncGenerator<string[]> {
    const input = decode(await readStart(file, MAX_LINE_BYTES)).replace(/[\r\n]/g, (end) =>
      end === '\r' ? '\n' : ' ',
    );
    const name = `./${Buffer.from(file.path).toString('latin1')}`;
    for await (const records of ripgrep({
      cwd: root.real,
      args: [...args, '--text', '-'],
      input,
      signal: search.signal,
    }))
      yield records.map((record) => name + record.slice(record.indexOf('\0')));
  }

  let converted: string | undefined;
  for await (const records of scan([...args, '--binary'], paths)) {
    for (const record of records) {
      const match = matchOf(record, search);
      if (match?.line === 1 && !search.filesOnly && /\r./s.test(record)) {
        const file = await placeOf(match.path);
        if (lineEndOf(decode(await readStart(file, FIRST_CHUNK_BYTES))) === '\r') {
          converted = match.path;
          yield* matchesIn(withLineFeeds(file));
        }
      }
      if (match && match.path !== converted && isNew(match)) yield match;
      const name = !match && binaryPathOf(record);
      if (!name) continue;
      // Ripgrep stops printing at a NUL, though `read_file` takes a log with a late one as text.
      const file = await placeOf(name);
      const isSkipped = file.stats.size > MAX_BYTES_WITH_NUL || isBinary(decode(await readStart(file, HEAD_BYTES)));
      if (isSkipped) omissions.add('binary', file.path);
      else yield* matchesIn(scan([...args, '--text'], [file.path]));
    }
  }
  if (mayMatchNonAscii(pattern, search)) {
    // These were searched as UTF-8 first, since a single stray byte puts a file here.
    const others = await notUtf8(scan, paths);
    for (const path of others) omissions.add('encoding', path);
    const unseen = others.filter((path) => !(search.filesOnly && given.has(path)));
    yield* matchesIn(scan([...args, '--binary', '--encoding=windows-1252'], unseen));
  }
  // This opens every file again, so it is done only where the result would say that the text is nowhere.
  if (given.size > 0) return;
  for (const path of await binaryFiles(scan, paths)) {
    const head = await placeOf(path)
      .then(readStart)
      .catch(() => undefined);
    if (!head) omissions.add('unreadable', path);
    else if (mayBeUnmarkedUtf16(head)) omissions.add('utf16', path);
  }
}

function argumentsOf(pattern: string, { literal, ignoreCase, contextLines, filesOnly }: FileSearch): string[] {
  const args = ['--line-number', '--column', '--with-filename', '--no-heading', '--crlf', '--no-context-separator'];
  args.push(`--max-columns=${MAX_LINE_BYTES}`, '--max-columns-preview');
  // An accent is stored with its letter or apart from it. Before a quantifier or in brackets, the two differ in meaning.
  const isPlain = literal || !/[^ -~][*+?{]|\[/.test(pattern);
  const spellings = isPlain ? [pattern, pattern.normalize('NFC'), pattern.normalize('NFD')] : [pattern];
  for (const spelling of new Set(spellings)) args.push(`--regexp=${spelling}`);
  if (literal) args.push('--fixed-strings');
  if (ignoreCase) args.push('--ignore-case');
  if (filesOnly) args.push('--max-count=1');
  else if (contextLines) args.push(`--context=${contextLines}`);
  return args;
}

function matchOf(record: string, { filesOnly }: FileSearch): FileMatch | undefined {
  const [head, name, number, column] = /^\.\/([^\0]+)\0(\d+)(?::(\d+):|-)/.exec(record) ?? [];
  if (!head || !name) return undefined;
  const found = { path: fromBytes(name), line: Number(number) };
  if (filesOnly) return { ...found, text: '' };
  const bytes = record.slice(head.length, record.endsWith('\r') ? -1 : undefined);
  const text = excerpt(fromBytes(bytes), column ? fromBytes(bytes.slice(0, Number(column) - 1)).length : 0);
  return column ? { ...found, text } : { ...found, text, isContext: true };
}

/** A pattern that can only match ASCII finds the same in any common encoding. */
function mayMatchNonAscii(pattern: string, { literal }: FileSearch): boolean {
  if (/[^\t -~]/.test(pattern)) return true;
  return !literal && /\.|\[\^|\\[DPSUWpuwx]/.test(pattern.replace(/\\[^a-zA-Z]/g, ''));
}

async function notUtf8(scan: Scan, paths: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  const args = ['--binary', '--max-count=1', '--line-number', '--with-filename', '--no-heading', '--max-columns=1'];
  for await (const records of scan([...args, `--regexp=${NOT_UTF8}`], paths)) {
    for (const record of records) {
      if (record.includes('\0')) found.push(fromBytes(record.slice(2, record.indexOf('\0'))));
    }
  }
  return found;
}

/** The files with a NUL near their start. Ripgrep stops reading each at its first line. */
async function binaryFiles(scan: Scan, paths: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  const args = ['--binary', '--max-count=1', '--with-filename', '--no-heading', '--max-columns=1', '--regexp=^'];
  for await (const records of scan(args, paths)) {
    for (const record of records) {
      const path = binaryPathOf(record);
      if (path) found.push(path);
    }
  }
  return found;
}

function binaryPathOf(record: string): string | undefined {
  const name = /^\.\/([^\0]*): binary file matches \(/.exec(record)?.[1];
  return name && fromBytes(name);
}
