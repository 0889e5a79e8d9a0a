import type { Stats } from 'node:fs';
import { readFile, rename, stat } from 'node:fs/promises';
import { appendWhole, isMissing, locked, NEWLINE, openToAppend, parseLine } from '../files.js';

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
    await locked(await openToAppend(`${this.path}.lock`), 'write', async () => {
      while (lines.length > 0) if (!(await this.#fill(lines))) await rename(this.path, `${this.path}.1`);
    });
  }

  /** Appends as many lines as fit. Gives whether any did. */
  async #fill(lines: string[]): Promise<boolean> {
    const file = await openToAppend(this.path);
    try {
      const stats = await file.stat();
      checkRegular(stats);
      const bytes = stampOf(stats) === this.#left.stamp ? undefined : await file.readFile();
      // A killed writer may have left half a line, which must not spoil the next.
      const lead = bytes?.length && bytes.at(-1) !== NEWLINE ? '\n' : '';
      const count = bytes ? countLines(bytes) + lead.length : this.#left.count;
      if (count >= this.#rotateAt) return false;
      const batch = lines.slice(0, this.#rotateAt - count);
      await appendWhole(file, stats.size, `${lead}${batch.join('\n')}\n`);
      lines.splice(0, batch.length);
      this.#left = { stamp: stampOf(await file.stat()), count: count + batch.length };
      return true;
    } finally {
      await file.close();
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
        const text = lines.length < count ? await readFile(path, 'utf8').catch(unlessMissing) : undefined;
        const all = text?.split('\n') ?? [];
        for (let number = all.length; number > 0 && lines.length < count; number--) {
          const line = all[number - 1]?.trim();
          if (!line) continue;
          if (typeof parseLine<{ at?: unknown }>(line, path)?.at === 'number') lines.push(line);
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

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

function unlessMissing(thrown: unknown): undefined {
  if (!isMissing(thrown)) throw thrown;
}
