import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { AgentError } from '@x/agent-base';

export const MAX_FILE_BYTES = 1024 * 1024;

const decoder = new TextDecoder('utf-8', { fatal: true });

/** The path of `file` from `folder`, if it lies inside. */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path;
}

/** Follows links, and refuses a file that turns out to lie outside `folder`, a real path. */
export function realPathWithin(folder: string, file: string): string {
  const real = realpathSync.native(file);
  if (pathWithin(folder, real) !== undefined) return real;
  throw new AgentError('outside-folder', "It links to a file outside the skill's folder. Link the folder instead.");
}

/** Reads a text file that stands directly in `folder`, or whose path is already real. */
export function readText(folder: string, file: string, maxBytes: number): string {
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) return readText(folder, realPathWithin(folder, file), maxBytes);
  // Reading a pipe or a device might never end.
  if (!stats.isFile()) throw new AgentError('not-a-file', 'It is not a regular file.');
  if (stats.size > maxBytes) {
    throw new AgentError('file-too-large', `It has ${stats.size} bytes, and the limit is ${maxBytes}. Split it.`);
  }
  const bytes = readFileSync(file);
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch {
    throw new AgentError('not-utf8', 'It is not UTF-8 text. If it is text, save it as UTF-8.');
  }
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
