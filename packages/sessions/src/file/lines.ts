import { type Entry, isRecord } from '@x/agent-base';
import { damagedAfter, isEntry, parseOrNothing } from '../damage.js';
import { newerFormat } from '../errors.js';

/** The version of the wrapping around each entry. */
const LINE_FORMAT = 1;
/** A position further ahead than this is itself damage. */
const MAX_GAP = 1_000_000;

/** One line of a log. `more` says that its append goes on in the next line. */
export interface Line {
  readonly n: number;
  readonly more?: true;
  readonly entry: Entry;
}

/** The lines of one append, each with its line break. */
export function encodeLines(entries: readonly Entry[], at: number): string {
  const lines = entries.map((entry, index) => {
    const more = index < entries.length - 1 || undefined;
    return `${JSON.stringify({ v: LINE_FORMAT, n: at + index, more, entry })}\n`;
  });
  return lines.join('');
}

/** Takes trimmed text. Gives nothing for a damaged line. */
export function parseLine(text: string, path: string): Line | undefined {
  const line = parseOrNothing(text);
  if (!isRecord(line)) return undefined;
  if (typeof line.v === 'number' && line.v > LINE_FORMAT) throw newerFormat(path, line.v, LINE_FORMAT);
  const isSound = Number.isSafeInteger(line.n) && (line.n as number) >= 0 && isEntry(line.entry);
  return isSound ? (line as unknown as Line) : undefined;
}

/** Puts the lines of a whole log, damaged or not, in their places. */
export class LogDecoder {
  readonly entries: Entry[] = [];
  /** The numbers of the lines that were set aside, from 1. */
  readonly badLines: number[] = [];
  readonly #path: string;
  /** The positions that bad lines mention before the first entry. */
  readonly #mentioned = new Set<string>();
  /** How many entries belong to appends that ended. */
  #whole = 0;
  #endsBadly = false;
  /** Where the newest line should have stood, if it claimed a later place. */
  #jumpedFrom: number | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  add(text: string, lineNumber: number): void {
    const line = parseLine(text, this.#path);
    this.#endsBadly = !(line && this.#place(line));
    if (!this.#endsBadly) return;
    this.badLines.push(lineNumber);
    if (this.entries.length > 0) return;
    for (const [position] of text.replaceAll('\0', '').matchAll(/"n": ?\d+,/g)) this.#mentioned.add(position);
  }

  /** Whether there are entries and none can be read, as after saving in UTF-16 or indenting. Ask before `end`. */
  get isReformatted(): boolean {
    return this.entries.length === 0 && this.#mentioned.size > 1;
  }

  /**
   * Replaces a torn or unreadable last append with one `damaged` entry, and says whether there was one.
   * It cannot just be dropped: a file cut short looks the same, and may have recorded that a payment began.
   */
  end(): boolean {
    if (!this.#endsBadly && this.#whole === this.entries.length) return false;
    // A fork or an import writes a whole conversation as its first append, and a bad end must not cost all of it.
    const isCopy = this.#whole === 0 && this.entries.some(({ type }) => type === 'reply');
    if (!isCopy) this.entries.length = this.#whole;
    this.entries.push(damagedAfter(this.entries.at(-1)));
    return true;
  }

  #place({ n, more, entry }: Line): boolean {
    const { entries } = this;
    if (n < entries.length) {
      // A writer has confirmed what `end` decided.
      if (n === this.#whole && entry.type === 'damaged') entries.length = n;
      // The position in the line before was wrong.
      else if (this.#jumpedFrom !== undefined && n >= this.#jumpedFrom) entries.length = this.#jumpedFrom;
      else return false;
      this.#whole = Math.min(this.#whole, entries.length);
    }
    if (n - entries.length > MAX_GAP) return false;
    this.#jumpedFrom = n > entries.length ? entries.length : undefined;
    while (entries.length < n) entries.push(damagedAfter(entries.at(-1)));
    entries.push(entry);
    if (!more) this.#whole = entries.length;
    return true;
  }
}
