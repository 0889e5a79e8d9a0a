import { createHash } from 'node:crypto';

/** Leaves room for an extension within 255 bytes, and for a directory within Windows' 260 characters. */
const MAX_NAME_LENGTH = 150;
/** Capitals are escaped because some file systems ignore case, and `con` and its like are devices on Windows. */
const UNSAFE = /[^a-z0-9_-]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)./gu;

/** A file name, without extension, that no other id has on any file system. */
export function nameOf(session: string): string {
  const name = session.replace(UNSAFE, (character) => Buffer.from(character).toString('hex').replace(/../g, '%$&'));
  if (name.length <= MAX_NAME_LENGTH) return name;
  return `${name.slice(0, 60)}~${createHash('sha256').update(session).digest('hex')}`;
}

/** Whether the id was too long to be read back from this name, and is kept in a file of its own. */
export function isHashed(name: string): boolean {
  return name.includes('~');
}

/** The id that a name spells, if it spells one. */
export function idOf(name: string): string | undefined {
  try {
    return decodeURIComponent(name);
  } catch {
    return undefined;
  }
}
