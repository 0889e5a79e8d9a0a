import fs from 'node:fs';
import type { Lease } from '@x/agent-base';
import { Listeners } from '../listeners.js';
import { Poller } from './poller.js';

const POLL_MS = 100;

/** Tells of changes to files. It polls, because `fs.watch` would wake the process for each of its own appends. */
export class FileWatcher {
  readonly #listeners = new Listeners<Lease | undefined>();
  readonly #poller = new Poller(POLL_MS);
  /** For each path with listeners, the function that stops its check. */
  readonly #stops = new Map<string, () => void>();

  watch(path: string, listener: (by?: Lease) => void): () => void {
    const remove = this.#listeners.add(path, listener);
    if (!this.#stops.has(path)) this.#stops.set(path, this.#poller.add(this.#checkOf(path)));
    return () => {
      if (!remove()) return;
      this.#stops.get(path)?.();
      this.#stops.delete(path);
    };
  }

  /** For a change that this process made. */
  tell(path: string, by: Lease | undefined): void {
    this.#listeners.tell(path, by);
  }

  #checkOf(path: string): () => boolean {
    let seen: string | undefined;
    return () => {
      const before = seen;
      seen = markOf(path);
      if (seen !== before) this.tell(path, undefined);
      return seen !== before && before !== undefined;
    };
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
