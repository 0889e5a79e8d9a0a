import type { Entry } from './entry.js';

const ENTRY_CHARACTERS = 200;

/** Roughly how many characters an entry holds. */
export function sizeOf(entry: Entry): number {
  let size = ENTRY_CHARACTERS;
  if (entry.type === 'event') size += JSON.stringify(entry.data).length;
  if (entry.type === 'setup') size += entry.instructions?.length ?? 0;
  if (entry.type === 'call') size += entry.call.arguments.length;
  if (entry.type === 'tool-result') size += entry.uncut?.length ?? 0;
  for (const part of ('content' in entry && entry.content) || []) {
    size += (part.type === 'tool-call' ? part.arguments : 'data' in part ? part.data : part.text).length;
  }
  return size;
}

/** The entries of a log that are in memory: all from the position `first` on. */
export class LoadedEntries {
  first = 0;
  list: Entry[] = [];
  #size = 0;
  #counted = 0;

  /** The log's length. */
  get end(): number {
    return this.first + this.list.length;
  }

  get size(): number {
    while (this.#counted < this.list.length) this.#size += sizeOf(this.list[this.#counted++] as Entry);
    return this.#size;
  }

  at(position: number): Entry | undefined {
    return this.list[position - this.first];
  }

  /** Puts entries that begin at `first` in front. */
  prepend(first: number, entries: readonly Entry[]): void {
    this.list = entries.concat(this.list);
    this.first = first;
    this.#size = this.#counted = 0;
  }
}

/** What a log knows of its saved state. */
export interface Saving {
  /** The first entry that it loads, and its size in characters. */
  first: number;
  size: number;
  /** Whether it says only that the session must be read whole. */
  needsAll?: boolean;
  /** Whether a reducer has needed entries before `first`. */
  isBehind?: boolean;
  /** Whether the whole log was asked for since the last save, as it then probably will be again. */
  wasLoaded?: boolean;
  /** How the log stood when saving was last considered. */
  checkedSize: number;
  checkedEdits: number;
}

/** Whether a store gave the entry that is known here. If not, the session was deleted and begun again. */
export function isSameEntry(stored: Entry | undefined, known: Pick<Entry, 'at' | 'type'> | undefined): boolean {
  return stored?.at === known?.at && stored?.type === known?.type;
}
