const BEFORE = 150;
const LENGTH = 500;

/** A line, or of a long one the part around `position`, with a marker at each cut. */
export function excerpt(line: string, position: number): string {
  if (line.length <= LENGTH) return line;
  const start = position < LENGTH - BEFORE ? 0 : position - BEFORE;
  // A cut must not leave half a character.
  const part = line.slice(start, start + LENGTH).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  const rest = line.length - start - LENGTH;
  return `${start > 0 ? `[... from column ${start + 1}] ` : ''}${part}${rest > 0 ? ` [... ${rest} more characters]` : ''}`;
}
