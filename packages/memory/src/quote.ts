/** A day in UTC, such as `2027-01-31`. */
export function dayOf(at: number): string {
  return new Date(at).toJSON()?.slice(0, 10) ?? 'unknown';
}

/** Marks remembered text as data: one line of JSON for each item, in which no text can close the tag or begin a line. */
export function quote(items: readonly object[]): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const lines = items.map((item) => JSON.stringify(item).replace(/[<\u0085\u2028\u2029]/g, escaped));
  return `<remembered-data>\n${lines.join('\n')}\n</remembered-data>`;
}
