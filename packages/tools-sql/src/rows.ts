/** An integer beyond 2^53 is a string, and so are decimals, dates and JSON. Bytes are `\x` and hex. */
export type SqlValue = string | number | boolean | null;

/** What one statement gave. */
export interface SqlResult {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly SqlValue[])[];
  /** Whether rows were left out, or values of the only row were cut. */
  readonly truncated: boolean;
  /** How many rows a write changed. */
  readonly changes?: number | undefined;
  /** What else happened, such as objects that were dropped along with a table. */
  readonly notes?: readonly string[] | undefined;
}

export interface RowLimits {
  readonly maxRows: number;
  readonly maxChars: number;
}

const MARKER_CHARS = 50;

/** Keeps rows until a limit is reached. */
export class RowBuffer {
  readonly rows: SqlValue[][] = [];
  truncated = false;
  #chars = 0;
  readonly #limits: RowLimits;

  constructor(limits: RowLimits) {
    this.#limits = limits;
  }

  /** Returns whether there may be room for more. */
  add(row: SqlValue[]): boolean {
    const { maxRows, maxChars } = this.#limits;
    for (const value of row) this.#chars += sizeOf(value) + 1;
    this.#chars += 2;
    if (this.rows.length < maxRows && this.#chars <= maxChars) this.rows.push(row);
    else {
      this.truncated = true;
      if (this.rows.length === 0) this.rows.push(cutRow(row, maxChars));
    }
    return !this.truncated;
  }
}

/** The result of a transaction: the last rows that a statement gave, with all the changes and notes. */
export function joinResults(results: readonly SqlResult[], moreNotes: readonly string[]): SqlResult {
  const shown = results.findLast(({ columns }) => columns.length > 0) ?? { columns: [], rows: [], truncated: false };
  const counts = results.flatMap(({ changes }) => changes ?? []);
  const notes = [...new Set([...results.flatMap((result) => result.notes ?? []), ...moreNotes])];
  const changes = counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
  return { ...shown, changes, ...(notes.length > 0 && { notes }) };
}

export function exactInteger(value: bigint | string): SqlValue {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** JSON has no infinity. */
export function finite(value: number): SqlValue {
  return Number.isFinite(value) ? value : String(value);
}

function sizeOf(value: SqlValue): number {
  return typeof value === 'string' ? JSON.stringify(value).length : String(value).length;
}

/** Shares the room among the long values. */
function cutRow(row: readonly SqlValue[], maxChars: number): SqlValue[] {
  const sizes = row.map(sizeOf);
  const isLong = (size: number): boolean => size > maxChars / row.length;
  const room = sizes.reduce((left, size) => left - (isLong(size) ? MARKER_CHARS : size + 1), maxChars);
  const share = Math.max(0, room / sizes.filter(isLong).length);
  return row.map((value, i) => {
    if (typeof value !== 'string' || !isLong(sizes[i] ?? 0)) return value;
    let head = value.slice(0, share);
    while (head && sizeOf(head) > share) head = head.slice(0, head.length * 0.9);
    head = head.replace(/[\ud800-\udbff]$/, '');
    return head === value ? value : `${head}[… cut: ${value.length} characters in all]`;
  });
}
