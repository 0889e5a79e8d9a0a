import type { Entry, EntryOf, Question } from './entry.js';

/** An entry, and its position in the log. */
export interface Placed<Type extends Entry['type']> {
  readonly entry: EntryOf<Type>;
  readonly position: number;
}

/** The reducer for what waits outside any run: runs that have yet to begin, and events that no question has taken. */
export class Agenda {
  /** By key, oldest first. */
  readonly runs = new Map<string, Placed<'queued-run'>>();
  /** Runs that will never begin, by key. */
  readonly dropped = new Map<string, Placed<'dropped'>>();
  /** By position, oldest first. */
  readonly events = new Map<number, EntryOf<'event'>>();
  readonly eventKeys = new Set<string>();
  /** The key of a run that has just begun with held input. Its first reply or stop shows that the input was deleted. */
  begunHeld: string | undefined;

  apply(entry: Entry, position: number): void {
    if (entry.type === 'queued-run') {
      this.runs.set(entry.key, { entry, position });
      this.dropped.delete(entry.key);
    } else if (entry.type === 'dropped') {
      if (this.runs.delete(entry.key)) this.dropped.set(entry.key, { entry, position });
    } else if (entry.type === 'start') {
      this.begunHeld = entry.key !== undefined && this.runs.get(entry.key)?.entry.held ? entry.key : undefined;
      // Any start makes a request to try the last run again out of date.
      this.#remove(({ key, content, wait }) => key === entry.key || !(content || wait));
    } else if (entry.type === 'reply' || entry.type === 'stop') {
      this.begunHeld = undefined;
    } else if (entry.type === 'question') {
      // A model that waits again for the same thing must not be woken twice.
      if (entry.question.lasts) this.#remove(({ wait }) => wait !== undefined && isSameWait(wait, entry.question));
    } else if (entry.type === 'event') {
      this.events.set(position, entry);
      if (entry.key !== undefined) this.eventKeys.add(entry.key);
    } else if (entry.type === 'answer' && entry.event !== undefined) {
      this.events.delete(entry.event);
    }
  }

  /** The oldest event that would answer a question, leaving out those at the positions in `taken`. */
  eventFor({ event }: Question, taken?: ReadonlySet<number>): Placed<'event'> | undefined {
    if (event === undefined) return undefined;
    for (const [position, entry] of this.events) {
      if (entry.name === event && !taken?.has(position)) return { entry, position };
    }
  }

  /** When a question settles with no help: when its event came, or else when it expires. `Infinity` is never. */
  settlesAt(question: Question): number {
    return Math.min(question.expiresAt ?? Infinity, this.eventFor(question) ? ALREADY : Infinity);
  }

  #remove(isGone: (entry: EntryOf<'queued-run'>) => boolean): void {
    for (const { entry } of this.runs.values()) if (isGone(entry)) this.runs.delete(entry.key);
  }
}

/** Earlier than any clock, since the sender's may be ahead of the driver's. */
const ALREADY = 0;

function isSameWait(a: Question, b: Question): boolean {
  return a.event === b.event && (a.event !== undefined || a.expiresAt === b.expiresAt);
}
