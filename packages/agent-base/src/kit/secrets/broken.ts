import { matchAt, type SecretRange } from './range.js';

/** A shorter piece tells little of a secret, and occurs by chance. */
const MIN_PIECE = 6;
/** Most line ends are no cuts, so a piece there must be longer. */
const MIN_PIECE_AT_LINE_END = 12;
/** The two sides of a marker such as `[… 90 bytes cut …]` or `[... from column 9]`. */
const CUT_AFTER = /\s?\[(?:…|\.{3})|…/y;
const CUT_BEFORE = /(?<=…\]\s?|\[\.{3} [^\]\n]{1,60}\] |…)/y;
const LINE_END = /$/my;
const LINE_START = /^/my;
const COLOUR = String.raw`(?:\x1b\[[\d;]{0,20}[mK]){0,4}`;
const MAX_COLOURED = 200;

/** Finds the beginning or the end of a secret whose other part a tool has cut off. */
export function findPieces(secret: string, mark: string | undefined, text: string, ranges: SecretRange[]): void {
  const isCut = (marker: RegExp, line: RegExp, at: number, length: number): boolean =>
    matchAt(marker, text, at) !== undefined ||
    (length >= MIN_PIECE_AT_LINE_END && matchAt(line, text, at) !== undefined);

  const head = secret.slice(0, MIN_PIECE);
  for (let start = text.indexOf(head); start >= 0; ) {
    let end = start + MIN_PIECE;
    while (end - start < secret.length && text[end] === secret[end - start]) end++;
    if (isCut(CUT_AFTER, LINE_END, end, end - start)) ranges.push([start, end, mark]);
    start = text.indexOf(head, end);
  }
  const tail = secret.slice(-MIN_PIECE);
  for (let at = text.indexOf(tail), floor = 0; at >= 0; at = text.indexOf(tail, floor)) {
    const end = at + MIN_PIECE;
    let start = at;
    while (start > floor && end - start < secret.length && text[start - 1] === secret.at(start - 1 - end)) start--;
    if (isCut(CUT_BEFORE, LINE_START, start, end - start)) ranges.push([start, end, mark]);
    floor = end;
  }
}

/** Finds a secret with colour codes inside, as `grep --color=always` prints one that it matches in part. */
export function findColoured(secret: string, mark: string | undefined, text: string, ranges: SecretRange[]): void {
  if (secret.length > MAX_COLOURED || !text.includes('\x1b')) return;
  const characters = secret.split('').map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  for (const { index, 0: match } of text.matchAll(new RegExp(characters.join(COLOUR), 'g')))
    ranges.push([index, index + match.length, mark]);
}
