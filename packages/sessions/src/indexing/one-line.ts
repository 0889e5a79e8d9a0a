/** Text on one line, cut to `length` characters. */
export function oneLine(text: string, length: number): string {
  const line = text
    .trimStart()
    .slice(0, length * 10)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (line.length <= length) return line;
  const characters = [...line];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : line;
}
