import fs from 'node:fs';
import type { Lease } from '@x/agent-base';
import { Listeners } from '../listeners.js';

const POLL_MS = 100;

/** Tells of changes to files. It polls, because `fs.watch` would wake the process for each of its own appends. */
export class FileWatcher {
  readonly #listeners = new Listeners<Lease | undefined>();
  readonly #seen = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;

  watch(path: string, listener: (by?: Lease) => void): () => void {
    const remove = this.#listeners.add(path, listener);
    this.#timer ??= setInterval(() => this.#poll(), POLL_MS).unref();
    return () => {
      if (remove()) this.#seen.delete(path);
    };
  }

  /** For a change that this process made. */
  tell(path: string, by: Lease | undefined): void {
    this.#listeners.tell(path, by);
  }

  #poll(): void {
    for (const path of this.#listeners.topics) {
      const mark = markOf(path);
      if (mark === this.#seen.get(path) || !this.#listeners.has(path)) continue;
      this.#seen.set(path, mark);
      this.tell(path, undefined);
    }
    if (!this.#listeners.isEmpty) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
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
