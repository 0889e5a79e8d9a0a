import { closeSync, fstatSync, mkdirSync, openSync, type Stats } from 'node:fs';
import { rename, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import {
  appendLines,
  type NumberedLine,
  type OpenFile,
  PRIVATE_DIRECTORY,
  PRIVATE_FILE,
  readLines,
  withLockedFile,
} from '@x/node-kit';
import { isMissing, parseLine } from '../files.js';

/** A JSONL file and the one before it, which any number of processes may share. */
export class HistoryFile {
  readonly path: string;
  readonly #rotateAt: number;
  /** The file as this process left it, which saves counting its lines again. */
  #left = { stamp: '', count: 0 };
  #tail = { stamp: '', lines: [] as string[] };

  constructor(path: string, rotateAt: number) {
    this.path = path;
    this.#rotateAt = rotateAt;
  }

  /** Takes lines out of `lines` as it writes them, so that after a failure the rest are still there. */
  async drain(lines: string[]): Promise<void> {
    // The lock has a file of its own, because rotation renames the other.
    await withLockedFile(`${this.path}.lock`, async () => {
      while (lines.length > 0) if (!(await this.#fill(lines))) await rename(this.path, `${this.path}.1`);
    });
  }

  /** Appends without waiting for the lock. One write keeps the lines whole, and the next writer rotates the file. */
  appendUnlocked(lines: readonly string[]): void {
    if (lines.length === 0) return;
    mkdirSync(dirname(this.path), { recursive: true, mode: PRIVATE_DIRECTORY });
    const fd = openSync(this.path, 'a+', PRIVATE_FILE);
    try {
      const stats = fstatSync(fd);
      checkRegular(stats);
      appendLines({ fd, size: stats.size, appends: true }, `${lines.join('\n')}\n`);
    } finally {
      closeSync(fd);
    }
  }

  /** Appends as many lines as fit. Gives whether any did. */
  async #fill(lines: string[]): Promise<boolean> {
    const fd = openSync(this.path, 'a+', PRIVATE_FILE);
    try {
      const stats = fstatSync(fd);
      checkRegular(stats);
      const file = { fd, size: stats.size, appends: true };
      const count = stampOf(stats) === this.#left.stamp ? this.#left.count : await countLines(file);
      if (count >= this.#rotateAt) return false;
      const batch = lines.slice(0, this.#rotateAt - count);
      appendLines(file, `${batch.join('\n')}\n`);
      lines.splice(0, batch.length);
      this.#left = { stamp: stampOf(fstatSync(fd)), count: count + batch.length };
      return true;
    } finally {
      closeSync(fd);
    }
  }

  /** The last `count` readable lines. It takes no lock, so it also works on a read-only disk. */
  async tail(count: number, onDamage: (where: string) => void): Promise<readonly string[]> {
    for (;;) {
      const before = await stat(this.path).catch(unlessMissing);
      if (before) checkRegular(before);
      const stamp = before ? stampOf(before) : 'missing';
      if (stamp === this.#tail.stamp) return this.#tail.lines;
      const lines: string[] = [];
      const damaged: string[] = [];
      for (const path of [this.path, `${this.path}.1`]) {
        const all = (lines.length < count && (await allLines(path).catch(unlessMissing))) || [];
        for (const { text, number } of all.reverse()) {
          if (lines.length === count) break;
          if (typeof parseLine<{ at?: unknown }>(text, path)?.at === 'number') lines.push(text);
          else damaged.push(`line ${number} of ${path}`);
        }
      }
      const after = await stat(this.path).catch(unlessMissing);
      // After a rotation between the two reads, the same lines were read twice.
      if (after?.ino !== before?.ino) continue;
      if (lines.length === 0 && before?.size) throw new Error('no line of it is a JSON record with "v": 1');
      // While the file grows, an unfinished line is only a write under way.
      if (damaged.length > 0 && after?.size === before?.size) {
        onDamage(`${damaged[0]}${damaged.length > 1 ? ` and ${damaged.length - 1} before it` : ''}`);
      }
      this.#tail = { stamp, lines: lines.reverse() };
      return lines;
    }
  }
}

/** Reading a pipe would wait for ever, and rotation would rename a device. */
function checkRegular(stats: Stats): void {
  if (!stats.isFile()) throw new Error('it is not a regular file');
}

function stampOf({ ino, size, mtimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs}`;
}

async function countLines(file: OpenFile): Promise<number> {
  let count = 0;
  for await (const lines of readLines(file)) count += lines.length;
  return count;
}

async function allLines(path: string): Promise<NumberedLine[]> {
  const fd = openSync(path, 'r');
  try {
    const batches: NumberedLine[][] = [];
    for await (const lines of readLines({ fd, size: fstatSync(fd).size })) batches.push(lines);
    return batches.flat();
  } finally {
    closeSync(fd);
  }
}

function unlessMissing(thrown: unknown): undefined {
  if (!isMissing(thrown)) throw thrown;
}
