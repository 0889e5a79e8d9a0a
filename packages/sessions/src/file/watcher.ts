import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Lease } from '@x/agent-base';
import { Listeners } from '../listeners.js';

const POLL_MS = 100;
/** How many files a poll looks at with no sign that they have changed. */
const POLLED_AT_ONCE = 32;

/**
 * Tells of changes to the files of one directory. A few files are polled, because `fs.watch` would wake the process for
 * each of its own appends. With more, `fs.watch` says which to look at, and polling takes turns in case it misses one.
 */
export class FileWatcher {
  readonly #listeners = new Listeners<Lease | undefined>();
  /** Each watched file's last size and time. The file that was looked at longest ago comes first. */
  readonly #seen = new Map<string, string | undefined>();
  readonly #suspects = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #notices: fs.FSWatcher | undefined;

  watch(path: string, listener: (by?: Lease) => void): () => void {
    const remove = this.#listeners.add(path, listener);
    if (!this.#seen.has(path)) {
      this.#seen.set(path, undefined);
      this.#suspects.add(path);
    }
    this.#timer ??= setInterval(() => this.#poll(dirname(path)), POLL_MS).unref();
    return () => {
      if (remove()) this.#seen.delete(path);
    };
  }

  /** For a change that this process made. */
  tell(path: string, by: Lease | undefined): void {
    this.#listeners.tell(path, by);
  }

  #poll(directory: string): void {
    let turns = this.#notices ? POLLED_AT_ONCE : Infinity;
    if (this.#seen.size > POLLED_AT_ONCE) this.#notices ??= this.#listen(directory);
    else this.#stopListening();
    for (const path of this.#seen.keys()) {
      if (turns-- === 0) break;
      this.#suspects.add(path);
    }
    const paths = [...this.#suspects];
    this.#suspects.clear();
    for (const path of paths) {
      const last = this.#seen.get(path);
      if (!this.#seen.delete(path)) continue;
      const mark = markOf(path);
      this.#seen.set(path, mark);
      if (mark !== last) this.tell(path, undefined);
    }
    if (this.#seen.size > 0) return;
    this.#stopListening();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** Gives nothing if the directory is missing or the system has no watches left. Every file is then polled. */
  #listen(directory: string): fs.FSWatcher | undefined {
    const suspect = (_: string, name: string | null) => {
      const path = join(directory, name ?? '');
      if (this.#seen.has(path)) this.#suspects.add(path);
    };
    try {
      return fs.watch(directory, { persistent: false }, suspect).on('error', () => this.#stopListening());
    } catch {
      return undefined;
    }
  }

  #stopListening(): void {
    this.#notices?.close();
    this.#notices = undefined;
  }
}

function markOf(path: string): string {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    return `${stats?.size} ${stats?.mtimeMs}`;
  } catch (thrown) {
    // The listener's own read reports it.
    return String(thrown);
  }
}
