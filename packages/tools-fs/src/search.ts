import { basename, dirname, posix } from 'node:path';
import { AgentError } from '@x/agent-base';
import { existing, type Place, type Root, regularFile } from './locate.js';
import type { FileEntry } from './tree.js';

/** Which files to list or search. */
export interface FileFilter {
  /** Default: the root. */
  readonly path?: string;
  /** As in `.gitignore`, from `path`: `*.ts` matches at any depth. */
  readonly glob?: string;
  /** Also looks at what git ignores. */
  readonly includeIgnored?: boolean;
  readonly signal?: AbortSignal;
}

/** Where to search, and how to read the pattern. */
export interface FileSearch extends FileFilter {
  /** Takes the pattern as plain text rather than a regular expression. */
  readonly literal?: boolean;
  readonly ignoreCase?: boolean;
}

/** A line that matched. One of over 500 bytes is cut, with a marker. */
export interface FileMatch {
  readonly path: string;
  readonly line: number;
  readonly text: string;
}

const TIMEOUT_MS = 30_000;

export async function* findFiles(root: Root, place: Place, filter: FileFilter): AsyncGenerator<FileEntry> {
  for await (const lines of ripgrep(place, ['--files'], filter)) {
    for (const line of lines) {
      const path = visiblePath(root, place, line);
      if (path) yield { path, type: 'file' };
    }
  }
}

export async function* findText(
  root: Root,
  place: Place,
  pattern: string,
  search: FileSearch,
): AsyncGenerator<FileMatch> {
  const args = ['--null', '--line-number', '--with-filename', '--no-heading', '--crlf', `--regexp=${pattern}`];
  args.push('--max-columns=500', '--max-columns-preview');
  if (search.literal) args.push('--fixed-strings');
  if (search.ignoreCase) args.push('--ignore-case');
  for await (const lines of ripgrep(place, args, search)) {
    for (const output of lines) {
      const [, name, line, text = ''] = /^([^\0]+)\0(\d+):(.*?)\r?$/s.exec(output) ?? [];
      const path = name && visiblePath(root, place, name);
      if (path) yield { path, line: Number(line), text };
    }
  }
}

/** Hidden files are dropped here rather than by ripgrep, where the caller's glob could bring them back. */
function visiblePath(root: Root, place: Place, found: string): string | undefined {
  const path = place.stats?.isDirectory() ? posix.join(place.path, found) : place.path;
  return !root.isHidden(path) && root.hasAllowedExtension(path) ? path : undefined;
}

/** Yields ripgrep's output in batches of lines, and ends it when the reader stops. It follows no links. */
async function* ripgrep(place: Place, args: readonly string[], filter: FileFilter): AsyncGenerator<string[]> {
  const isDirectory = existing(place).isDirectory();
  if (!isDirectory) regularFile(place);
  const [{ spawn }, { rgPath }] = await Promise.all([import('node:child_process'), import('@vscode/ripgrep')]);
  const options = ['--no-config', '--no-messages', '--hidden', '--sort=path', '--path-separator=/'];
  if (filter.includeIgnored) options.push('--no-ignore');
  if (filter.glob) options.push(`--glob=${filter.glob.replace(/^\.\//, '/')}`);
  // A name with a line break in it could pose as another file in the output.
  options.push('--glob=!.git', '--glob=!*\n*');
  const child = spawn(rgPath, [...options, ...args, '--', isDirectory ? '.' : `./${basename(place.real)}`], {
    cwd: isDirectory ? place.real : dirname(place.real),
    stdio: ['ignore', 'pipe', 'pipe'],
    signal: filter.signal,
    timeout: TIMEOUT_MS,
  });
  let problem = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (problem += text));
  const ended = new Promise<number | null | Error>((resolve) => child.on('error', resolve).on('close', resolve));
  try {
    let rest = '';
    for await (const chunk of child.stdout.setEncoding('utf8')) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop() ?? '';
      yield lines;
    }
    const code = await ended;
    if (code instanceof Error) throw code;
    if (code === null) throw new AgentError('timeout', 'The search took over 30 s. Narrow it with a path or a glob.');
    // Unreadable files also give code 2, but no message.
    if (code === 2 && problem)
      throw new AgentError('invalid_input', `The pattern or glob is invalid. ${problem.trim()}`);
  } finally {
    child.kill();
  }
}
