import { excerpt } from './excerpt.js';

const MAX_SHOWN_LINES = 30;
/** A line that the quote repeats, such as a closing brace, votes from this many of its places. */
const MAX_REPEATS = 4;
const MAX_COMPARED_CHARS = 200;
const LEAST_LIKENESS = 0.4;

/** Shows the lines of `text` that are most like `quote`, which it does not hold, so that the model can correct its edit. */
export function describeNearest(text: string, quote: string): string | undefined {
  const lines = text.split(text.includes('\n') ? /\r?\n/ : '\r');
  const quoted = quote
    .replace(/^[\r\n]+/, '')
    .trimEnd()
    .split(/\r\n?|\n/);
  const longest = quoted.reduce((best, line) => (line.trim().length > best.trim().length ? line : best));
  const start = byEqualLines(lines, quoted) ?? byLikeLine(lines, longest.trim(), quoted.indexOf(longest));
  if (start === undefined) return undefined;

  const window = lines.slice(start, start + quoted.length);
  // Of a long passage, the part that differs is the one worth showing.
  const differs = window.findIndex(
    (line, index) => line !== quoted[index] && !(index === 0 && line.endsWith(quoted[0] ?? '')),
  );
  const skipped = window.length > MAX_SHOWN_LINES ? Math.max(0, differs - 3) : 0;
  const shown = window.slice(skipped, skipped + MAX_SHOWN_LINES);
  const [first, last] = [start + skipped + 1, start + skipped + shown.length];
  const where = first === last ? `line ${first}` : `lines ${first}-${last}`;
  const found = window.join('\n');
  const cause = squeeze(found).includes(squeeze(quote)) ? `, and differs only in ${difference(found, quote)}` : '';
  const words = longest.split(/\W+/).sort((a, b) => b.length - a.length);
  const around = (line: string): number => words.map((word) => line.indexOf(word)).find((at) => at >= 0) ?? 0;
  return `The nearest match is at ${where}${cause}:\n${shown.map((line) => excerpt(line, around(line))).join('\n')}`;
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, '').normalize();
}

function difference(found: string, quote: string): string {
  if (found.normalize().includes(quote.normalize())) return 'how its accents are encoded. Quote text beside them';
  return found.includes('\t') && !quote.includes('\t') ? 'white space (the file has tabs)' : 'white space';
}

/** Each line that equals a quoted one, white space aside, votes by its length for the start that this implies. */
function byEqualLines(lines: readonly string[], quoted: readonly string[]): number | undefined {
  const offsets = new Map<string, number[]>();
  for (const [offset, line] of quoted.entries()) {
    const key = line.trim();
    if (/[\p{L}\p{N}]/u.test(key)) offsets.set(key, [...(offsets.get(key) ?? []), offset].slice(0, MAX_REPEATS));
  }
  const votes = new Map<number, number>();
  let [best, most] = [0, 0];
  for (const [index, line] of lines.entries()) {
    const key = line.trim();
    for (const offset of offsets.get(key) ?? []) {
      const count = (votes.get(index - offset) ?? 0) + key.length;
      votes.set(index - offset, count);
      if (count > most) [best, most] = [index - offset, count];
    }
  }
  return most > 0 ? Math.max(0, best) : undefined;
}

/** Finds the line that holds the most three-character pieces of one quoted line, the shorter of two equals. */
function byLikeLine(lines: readonly string[], quoted: string, offset: number): number | undefined {
  const pieceAt = (text: string, at: number): number =>
    ((text.charCodeAt(at) * 1021 + text.charCodeAt(at + 1)) * 1021 + text.charCodeAt(at + 2)) & 0xfffff;
  // For each piece of the quote, the number of the last line that held it, plus two. Zero for other pieces.
  const lastSeen = new Int32Array(0x100000);
  let pieces = 0;
  for (let at = 0; at + 2 < Math.min(quoted.length, MAX_COMPARED_CHARS); at++) {
    if (lastSeen[pieceAt(quoted, at)] === 0) pieces++;
    lastSeen[pieceAt(quoted, at)] = 1;
  }
  let [best, most] = [-1, pieces * LEAST_LIKENESS];
  for (const [index, line] of lines.entries()) {
    let score = 1 / (line.length + 2);
    for (let at = 0; at + 2 < line.length; at++) {
      const piece = pieceAt(line, at);
      if (lastSeen[piece] === 0 || lastSeen[piece] === index + 2) continue;
      lastSeen[piece] = index + 2;
      score++;
    }
    if (score >= 1 && score > most) [best, most] = [index, score];
  }
  return best < 0 ? undefined : Math.max(0, best - offset);
}
