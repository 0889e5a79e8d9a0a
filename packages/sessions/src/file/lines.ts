import { type Entry, isRecord } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import { checksumOf } from '../checksum.js';
import { damagedAfter, isEntry } from '../damage.js';
import { newerFormat } from '../errors.js';

/** The version of the wrapping around each entry. */
const LINE_FORMAT = 2;
const LINE_START = `{"v":${LINE_FORMAT},"sum":"`;
const BODY_OFFSET = `${LINE_START}00000000",`.length;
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
    const body = bodyOf({ n: at + index, more: index < entries.length - 1 || undefined, entry });
    return `${LINE_START}${checksumOf(body, LINE_FORMAT)}",${body}\n`;
  });
  return lines.join('');
}

/** What follows the checksum in a line, and is covered by it. */
function bodyOf({ n, more, entry }: Partial<Record<keyof Line, unknown>>): string {
  return JSON.stringify({ n, more, entry }).slice(1);
}

export function hasChecksum(text: string): boolean {
  return text.startsWith(LINE_START);
}

/** Takes trimmed text. Gives nothing for a damaged line. */
export function parseLine(text: string, path: string): Line | undefined {
  const line = tryParseJson(text);
  if (!isRecord(line) || typeof line.v !== 'number') return undefined;
  const { v, sum, n, entry } = line;
  // The second form is for a line whose spacing an editor has changed.
  const isChecked =
    typeof sum === 'string' &&
    (sum === checksumOf(text.slice(BODY_OFFSET), LINE_FORMAT) || sum === checksumOf(bodyOf(line), LINE_FORMAT));
  // The version seeds the checksum. So a line with this version's checksum and another digit is damaged, not newer.
  if (v > LINE_FORMAT && !(isChecked && v < 10)) throw newerFormat(path, v, LINE_FORMAT);
  const isTrusted = v === LINE_FORMAT ? isChecked || sum === null : v === 1 && sum === undefined;
  const isSound = isTrusted && Number.isSafeInteger(n) && (n as number) >= 0 && isEntry(entry);
  return isSound ? (line as unknown as Line) : undefined;
}

/** The two lines in text whose line break was changed to another byte. Both would be lost for the one byte. */
function splitJoined(text: string, path: string): [string, string] | undefined {
  const at = text.indexOf(LINE_START, 1);
  // Only after a whole line, since a tool's arguments can look like a line too.
  const first = text.slice(0, Math.max(0, at - 1));
  return at > 0 && parseLine(first, path) ? [first, text.slice(at)] : undefined;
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
    const joined = line ? undefined : splitJoined(text, this.#path);
    if (joined) {
      for (const half of joined) this.add(half, lineNumber);
      if (this.badLines.at(-1) !== lineNumber) this.badLines.push(lineNumber);
      return;
    }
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
   * Replaces a last append that is cut short or unreadable with one `damaged` entry, and says whether there was one.
   * It cannot just be dropped, since it may have recorded that a payment began.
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
