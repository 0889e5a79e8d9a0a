import fs from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@x/node-kit';

/** The extensions of a session's files. */
export const LOG = '.ndjson';
export const LOCK = '.lock';
export const ID = '.id';

/** Leaves room for an extension within 255 bytes, and for a directory within Windows' 260 characters. */
const MAX_NAME_LENGTH = 150;
/** Capitals are escaped because some file systems ignore case, and `con` and its like are devices on Windows. */
const UNSAFE = /[^a-z0-9_-]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)./gu;

/** A file name, without extension, that no other id has on any file system. */
export function nameOf(session: string): string {
  const name = session.replace(UNSAFE, (character) => Buffer.from(character).toString('hex').replace(/../g, '%$&'));
  if (name.length <= MAX_NAME_LENGTH) return name;
  return `${name.slice(0, 60)}~${sha256(session)}`;
}

/** Whether the id was too long to be read back from this name, and is kept in a file of its own. */
export function isHashed(name: string): boolean {
  return name.includes('~');
}

/** The id of the session with this name, if it is a session's name. */
export function idOf(root: string, name: string): string | undefined {
  let id: string | undefined;
  try {
    id = isHashed(name) ? fs.readFileSync(join(root, name + ID), 'utf8') : decodeURIComponent(name);
  } catch (thrown) {
    if (!(thrown instanceof URIError)) unlessMissing(thrown);
  }
  return id && nameOf(id) === name ? id : undefined;
}

/** In ascending order. */
export function idsOf(root: string, names: readonly string[]): string[] {
  return names.flatMap((name) => idOf(root, name) ?? []).sort();
}

/** The names of the logs in a directory, without their extension. */
export async function logNames(root: string): Promise<string[]> {
  const files = (await fs.promises.readdir(root).catch(unlessMissing)) ?? [];
  return files.filter((file) => file.endsWith(LOG)).map((file) => file.slice(0, -LOG.length));
}

/** A place that cannot be read must not pass for one with no sessions. */
function unlessMissing(thrown: unknown): undefined {
  if ((thrown as NodeJS.ErrnoException).code !== 'ENOENT') throw thrown;
}

/** What `work` gives, or nothing if a file that it needs is missing. */
export function ifPresent<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    return unlessMissing(thrown);
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // It is still in use, or already gone.
  }
}
