import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { AgentError, checkRange } from '@x/agent-base';
import { existing, locate, type Root } from './locate.js';
import { inTurn } from './lock.js';
import { type FilePage, type FileRange, readPage } from './read.js';
import { type FileFilter, type FileMatch, type FileSearch, findFiles, findText } from './search.js';
import { entriesOf, type FileEntry, makeDirectory, move, remove, typeOf } from './tree.js';
import { DEFAULT_HIDDEN_FILES, visibility } from './visibility.js';
import { append, edit, type FileChange, write } from './write.js';

/** Options of `createFiles`. */
export interface FilesOptions {
  /** The directory that no operation leaves. It must exist. */
  readonly root: string;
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
}

/** File operations under one root. Each rejects with an `AgentError`. */
export interface Files {
  read(path: string, range?: FileRange): Promise<FilePage>;
  /** Lists one directory or, with a `glob`, the matching files at any depth. */
  list(filter?: FileFilter): Promise<FileResults<FileEntry>>;
  search(pattern: string, search?: FileSearch): Promise<FileResults<FileMatch>>;
  stat(path: string): Promise<FileEntry & { readonly bytes: number; readonly modified: string }>;
  /** Creates or replaces a file atomically, with any missing directories. */
  write(path: string, content: string): Promise<FileChange>;
  /** Replaces the one match of `oldText`, and keeps every other byte. */
  edit(path: string, oldText: string, newText: string): Promise<FileChange>;
  append(path: string, content: string): Promise<FileChange>;
  /** Never overwrites. Like `delete` and `mkdir`, it gives the path from the root. */
  move(from: string, to: string): Promise<string>;
  delete(path: string, options?: { readonly recursive?: boolean }): Promise<string>;
  mkdir(path: string): Promise<string>;
}

/** The operations behind `fsTools`, under the same rules but with no approval. */
export function createFiles(options: FilesOptions): Files {
  const root = rootOf(options);
  const { readOnly, maxChars = 45_000, maxResults = 1000 } = options;
  checkRange({ maxChars }, 2);
  checkRange({ maxResults }, 1);

  const attempt = <T>(work: () => Promise<T>): Promise<T> =>
    work().catch((error: Error) => {
      if (error instanceof AgentError || error.name === 'AbortError') throw error;
      // The model has no use for the host's own paths.
      throw new AgentError('file_system', error.message.replaceAll(`'${root.real}`, "'."));
    });
  const change = <T>(work: () => Promise<T>): Promise<T> =>
    readOnly
      ? Promise.reject(new AgentError('read_only', 'These files are read-only.'))
      : attempt(() => inTurn(root.real, work));

  async function take<Item extends FileEntry | FileMatch>(found: AsyncIterable<Item>): Promise<FileResults<Item>> {
    const items: Item[] = [];
    let chars = 0;
    for await (const item of found) {
      // Twelve more for a line number and separators.
      chars += item.path.length + ('text' in item ? item.text.length : 0) + 12;
      if (items.length >= maxResults || chars > maxChars) return { items, truncated: true };
      items.push(item);
    }
    return { items, truncated: false };
  }

  return {
    read: (path, range = {}) => attempt(async () => readPage(await locate(root, path), range, maxChars)),
    list: (filter = {}) =>
      attempt(async () => {
        const place = await locate(root, filter.path ?? '.');
        if (!existing(place).isDirectory())
          throw new AgentError('invalid_input', `"${place.path}" is not a directory.`);
        return take(filter.glob ? findFiles(root, place, filter) : entriesOf(root, place));
      }),
    search: (pattern, search = {}) =>
      attempt(async () => take(findText(root, await locate(root, search.path ?? '.'), pattern, search))),
    stat: (path) =>
      attempt(async () => {
        const place = await locate(root, path);
        const stats = existing(place);
        return { path: place.path, type: typeOf(stats), bytes: stats.size, modified: stats.mtime.toISOString() };
      }),
    write: (path, content) => change(() => write(root, path, content)),
    edit: (path, oldText, newText) => change(() => edit(root, path, oldText, newText)),
    append: (path, content) => change(() => append(root, path, content)),
    move: (from, to) => change(() => move(root, from, to)),
    delete: (path, { recursive = false } = {}) => change(() => remove(root, path, recursive)),
    mkdir: (path) => change(() => makeDirectory(root, path)),
  };
}

function rootOf(options: FilesOptions | undefined): Root {
  if (!options?.root || !statSync(options.root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new AgentError('config', `\`root\` must be a directory that exists, not ${JSON.stringify(options?.root)}.`);
  }
  const { root, hidden = DEFAULT_HIDDEN_FILES, allowedExtensions } = options;
  const nested = hidden.find((pattern) => pattern.includes('/'));
  if (nested) throw new AgentError('config', `\`hidden\` takes names, not paths: write "${nested}" without a slash.`);
  return { real: realpathSync.native(root), given: resolve(root), ...visibility(hidden, allowedExtensions) };
}
