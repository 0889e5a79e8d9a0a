import { createHash, randomUUID } from 'node:crypto';
import {
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  type Stats,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { PRIVATE_DIRECTORY, PRIVATE_FILE } from '@x/node-kit';

/** A file's mode in octal and the id of its bytes, as in `100644 e69de2…`. `null` stands for no file. */
export type Version = string | null;

/** A larger file is not saved. */
const MAX_SAVED_BYTES = 10_000_000;
const LINK = '120000';

/** The status of a path, or nothing if it is missing or cannot be looked at. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A write there would land somewhere else. */
export function isBehindLink(file: string): boolean {
  for (let above = dirname(file); above !== dirname(above); above = dirname(above)) {
    if (statsOf(above)?.isSymbolicLink()) return true;
  }
  return false;
}

export function isSavable(stats: Stats): boolean {
  return stats.isSymbolicLink() || (stats.isFile() && stats.size <= MAX_SAVED_BYTES);
}

export const isLink = (version: string): boolean => version.startsWith(LINK);
export const modeOf = (version: string): number => Number.parseInt(version, 8) & 0o777;
export const idOf = (version: string): string => version.slice(-40);

/** Git knows of a mode only whether it is a link or a program, so only that is compared. */
export function isSame(a: Version, b: Version): boolean {
  if (a === null || b === null) return a === b;
  return idOf(a) === idOf(b) && isLink(a) === isLink(b) && (isLink(a) || ((modeOf(a) ^ modeOf(b)) & 0o100) === 0);
}

/** Saved contents, as git's loose objects, so that git can add a whole tree to them quickly. */
export class Versions {
  readonly objects: string;

  constructor(directory: string) {
    this.objects = join(directory, 'objects');
  }

  /** Saves what is at a path. Gives `undefined` for what cannot be saved. */
  saveFile(path: string): Version | undefined {
    const stats = statsOf(path);
    if (!stats || stats.isDirectory()) return null;
    if (!isSavable(stats)) return undefined;
    if (stats.isSymbolicLink()) return this.save(LINK, readlinkSync(path, 'buffer'));
    try {
      return this.save(stats.mode.toString(8), readFileSync(path));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).path !== path) throw error;
    }
  }

  save(mode: string, bytes: Buffer): string {
    const object = Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]);
    const version = `${mode} ${createHash('sha1').update(object).digest('hex')}`;
    if (this.touch(version)) return version;
    const file = this.#fileOf(version);
    const draft = join(dirname(file), `tmp_${randomUUID()}`);
    mkdirSync(dirname(file), { recursive: true, mode: PRIVATE_DIRECTORY });
    writeFileSync(draft, deflateSync(object, { level: 1 }), { mode: PRIVATE_FILE });
    renameSync(draft, file);
    return version;
  }

  /** Marks a version as in use now, which keeps it from being pruned. Gives whether it is there. */
  touch(version: string): boolean {
    const file = this.#fileOf(version);
    // A power cut can leave an empty one.
    if (!statsOf(file)?.size) return false;
    utimesSync(file, new Date(), new Date());
    return true;
  }

  /** Gives nothing if the version was pruned. */
  read(version: string): Buffer | undefined {
    const file = this.#fileOf(version);
    if (!statsOf(file)?.size) return undefined;
    const object = inflateSync(readFileSync(file));
    return object.subarray(object.indexOf(0) + 1);
  }

  #fileOf(version: string): string {
    const id = idOf(version);
    return join(this.objects, id.slice(0, 2), id.slice(2));
  }
}
