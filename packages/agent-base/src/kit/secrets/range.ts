/** Where a secret is in a text, and what to show there in place of `[redacted]`. */
export type SecretRange = readonly [start: number, end: number, mark?: string];

/** What stands in a secret's place. */
export const REDACTED = '[redacted]';

/** Replaces each range by its mark. Ranges that overlap or touch share one mark. */
export function hideRanges(text: string, ranges: readonly SecretRange[]): string {
  let shown = '';
  let from = -1;
  for (const [start, end, mark = REDACTED] of ranges.toSorted((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (start >= text.length) break;
    if (start > from) shown += text.slice(Math.max(from, 0), start) + mark;
    from = Math.max(from, end);
  }
  return from < 0 ? text : shown + text.slice(from);
}

/** What a sticky pattern matches at a position. */
export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}
