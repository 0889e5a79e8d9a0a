import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { AgentError, checkRange } from '@x/agent-base';
import { isInside } from '@x/node-kit';
import { type Change, perform, queued } from './change.js';
import { attempt } from './failures.js';
import { type FileFilter, findFiles, noteLinks } from './find-files.js';
import { existing, locate, type Place, type Root } from './locate.js';
import { type FileOmission, Omissions } from './omissions.js';
import { type FilePage, type FileRange, readPage } from './read.js';
import { type FileMatch, type FileSearch, findText } from './search.js';
import { entriesOf, type FileEntry, makeDirectory, move, remove, typeOf } from './tree.js';
import { DEFAULT_HIDDEN_FILES, visibility } from './visibility.js';
import { append, edit, type FileChange, type WriteOptions, write } from './write.js';

/** Options of `createFiles`. */
export interface FilesOptions {
  /** The directory that no operation leaves. It must exist. */
  readonly root: string;
  /** Where relative paths start, if that is below `root`. `..` then leads up as far as `root`. */
  readonly cwd?: string;
  /** Refuses every change. */
  readonly readOnly?: boolean;
  /** Only files that end in one of these, such as `.md`, can be seen or changed. */
  readonly allowedExtensions?: readonly string[];
  /** Names of files and directories that cannot be seen or changed. Default `DEFAULT_HIDDEN_FILES`. */
  readonly hidden?: readonly string[];
  /** The most characters in a page, a listing or a search. Default 45,000, which the agent does not cut. */
  readonly maxChars?: number;
  /** The most entries or matches in a result. Default 1,000. */
  readonly maxResults?: number;
}

/** Entries or matches, sorted by path. */
export interface FileResults<Item> {
  readonly items: readonly Item[];
  readonly truncated: boolean;
  /** What was left out, and why. */
  readonly omitted: readonly FileOmission[];
  /** How many files a search had to look at. */
  readonly searched?: number;
}

/** File operations under one root. Each rejects with an `AgentError`. */
export interface Files {
  read(path: string, range?: FileRange): Promise<FilePage>;
  /** Lists one directory or, with a `glob`, the matching files at any depth. */
  list(filter?: FileFilter): Promise<FileResults<FileEntry>>;
  search(pattern: string, search?: FileSearch): Promise<FileResults<FileMatch>>;
  stat(path: string): Promise<FileEntry & { readonly bytes: number; readonly modified: string }>;
  /** Creates or replaces a file atomically, with any missing directories. A file keeps its encoding and line ends. */
  write(path: string, content: string, options?: WriteOptions): Promise<FileChange>;
  /** Replaces the one match of `oldText`, or all of them, and keeps every other byte. */
  edit(
    path: string,
    oldText: string,
    newText: string,
    options?: { readonly replaceAll?: boolean },
  ): Promise<FileChange>;
  append(path: string, content: string): Promise<FileChange>;
  /** Never overwrites. Like `delete` and `mkdir`, it gives the path from the root. */
  move(from: string, to: string): Promise<string>;
  delete(path: string, options?: { readonly recursive?: boolean }): Promise<string>;
  mkdir(path: string): Promise<string>;
}

const TIMEOUT_MS = 30_000;

/** The operations behind `fsTools`, under the same rules but with no approval. */
export function createFiles(options: FilesOptions): Files {
  const root = rootOf(options);
  const { readOnly, maxChars = 45_000, maxResults = 1000 } = options;
  checkRange({ maxChars }, 2);
  checkRange({ maxResults }, 1);

  const writing = <T>(work: () => Promise<T>): Promise<T> =>
    readOnly ? Promise.reject(new AgentError('read_only', 'These files are read-only.')) : attempt(root, work);
  const change = <T>(what: Change<T>): Promise<T> => writing(() => perform(root, what));

  /** Takes as many items as fit in a result. */
  function collect<Item extends FileEntry | FileMatch>(
    { path = '.', signal }: FileFilter,
    find: (place: Place, signal: AbortSignal, omissions: Omissions) => AsyncIterable<Item>,
  ): Promise<FileResults<Item>> {
    return attempt(root, async () => {
      const timeout = AbortSignal.timeout(TIMEOUT_MS);
      const omissions = new Omissions();
      const place = await locate(root, path);
      const stop = signal ? AbortSignal.any([signal, timeout]) : timeout;
      const items: Item[] = [];
      let [chars, count, truncated] = [0, 0, false];
      try {
        for await (const item of find(place, stop, omissions)) {
          // Twelve more for a line number and separators.
          chars += item.path.length + ('text' in item ? item.text.length : 0) + 12;
          if (!('isContext' in item)) count++;
          truncated = count > maxResults || chars > maxChars;
          if (truncated) break;
          items.push(item);
        }
        if (items.length === 0) await noteLinks(root, place.path, omissions, stop);
      } catch (error) {
        if (!timeout.aborted) throw error;
        throw new AgentError('timeout', 'The search took over 30 s. Narrow it with a path or a glob.');
      }
      return { items, truncated, omitted: omissions.list(), searched: omissions.searched };
    });
  }

  return {
    read: (path, range = {}) => attempt(root, async () => readPage(await locate(root, path), range, maxChars)),
    list: (filter = {}) =>
      collect<FileEntry>(filter, async function* (place, signal, omissions) {
        if (!existing(place).isDirectory())
          throw new AgentError('invalid_input', `"${place.path}" is not a directory.`);
        if (!filter.glob) return yield* entriesOf(root, place, omissions);
        for (const path of await findFiles(root, place, { ...filter, signal }, omissions)) yield { path, type: 'file' };
      }),
    async search(pattern, search = {}) {
      const found = await collect(search, (place, signal, omissions) =>
        findText(root, place, pattern, { ...search, signal }, omissions),
      );
      // Matches in files of another encoding come last.
      return { ...found, items: found.items.toSorted(byPlace) };
    },
    stat: (path) =>
      attempt(root, async () => {
        const place = await locate(root, path);
        const stats = existing(place);
        return { path: place.path, type: typeOf(stats), bytes: stats.size, modified: stats.mtime.toISOString() };
      }),
    write: (path, content, how) => change(write(root, path, content, how)),
    edit: (path, oldText, newText, how) => change(edit(root, path, { ...how, oldText, newText })),
    append: (path, content) => change(append(root, path, content)),
    move: (from, to) => change(move(root, from, to)),
    delete: (path, { recursive = false } = {}) => change(remove(root, path, recursive)),
    mkdir: (path) => writing(() => queued(root, () => makeDirectory(root, path))),
  };
}

function byPlace(a: FileMatch, b: FileMatch): number {
  if (a.path === b.path) return a.line - b.line;
  return a.path.replaceAll('/', '\0') < b.path.replaceAll('/', '\0') ? -1 : 1;
}

export function rootOf(options: FilesOptions | undefined): Root {
  if (!options?.root || !statSync(options.root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new AgentError('config', `\`root\` must be a directory that exists, not ${JSON.stringify(options?.root)}.`);
  }
  const { root, hidden = DEFAULT_HIDDEN_FILES, allowedExtensions } = options;
  const nested = hidden.find((pattern) => pattern.includes('/'));
  if (nested) throw new AgentError('config', `\`hidden\` takes names, not paths: write "${nested}" without a slash.`);
  const given = resolve(root, options.cwd ?? '.');
  const boundary = realpathSync.native(root);
  const real = statSync(given, { throwIfNoEntry: false })?.isDirectory() && realpathSync.native(given);
  if (!real || !isInside(boundary, real)) {
    throw new AgentError('config', `\`cwd\` must be a directory inside \`root\`, not ${JSON.stringify(options.cwd)}.`);
  }
  return { real, given, boundary, ...visibility(hidden, allowedExtensions) };
}
