import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { AgentError } from '@x/agent-base';
import { isSecretFile } from '@x/agent-base/kit';

export const MAX_FILE_BYTES = 1024 * 1024;

const decoder = new TextDecoder('utf-8', { fatal: true });

/** The path of `file` from `folder`, if it lies inside. */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path;
}

/** The real path of a file that has to lie within one of `folders`, which are real paths. */
export function realPathWithin(folders: readonly string[], file: string): string {
  const real = realpathSync.native(file);
  if (folders.some((folder) => pathWithin(folder, real) !== undefined)) return real;
  const fix = 'Link the folder instead or, for a SKILL.md, trust its directory.';
  throw new AgentError('outside-folder', `The path links to a file outside the skill's folder. ${fix}`);
}

/** The model can read all of a skill's folder, so that must not be the whole repository, or a part that holds secrets. */
export function checkLinksStayIn(directory: string, file: string, folder: string | undefined): void {
  const top = realpathSync.native(directory);
  const paths = [realpathSync.native(file), ...(folder ? [folder] : [])].map((real) => pathWithin(top, real));
  if (paths.every((path) => path && !isSecretFile(path) && !path.toLowerCase().split(sep).includes('.git'))) return;
  throw new AgentError(
    'outside-folder',
    `The skill links out of ${top}, or to secrets, and its directory is not trusted.`,
  );
}

/** Reads a skill's own file, which stands directly in `folder`. Only in a trusted directory may it link elsewhere. */
export function readSkillFile(folder: string, file: string, trusted: boolean, maxBytes: number): string {
  const stats = lstatSync(file);
  if (!stats.isSymbolicLink()) return readText(file, maxBytes, stats);
  return readText(trusted ? realpathSync.native(file) : realPathWithin([folder], file), maxBytes);
}

/** Reads a text file by its real path. */
export function readText(file: string, maxBytes: number, stats = lstatSync(file)): string {
  // Reading a pipe or a device might never end.
  if (!stats.isFile()) throw new AgentError('not-a-file', 'The path is not a regular file.');
  if (stats.size > maxBytes) {
    throw new AgentError('file-too-large', `The file has ${stats.size} bytes, and the limit is ${maxBytes}. Split it.`);
  }
  const bytes = readFileSync(file);
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch {
    throw new AgentError('not-utf8', 'The file is not UTF-8 text. If it is text, save it as UTF-8.');
  }
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
