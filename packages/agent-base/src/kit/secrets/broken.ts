import { matchAt, type SecretRange } from './range.js';
import type { Survey } from './survey.js';

/** One or two characters tell nothing of a secret, and stand beside many a cut by chance. */
const MIN_AT_MARKER = 3;
/** Prose has ellipses, and most line ends are no cuts, so a piece there must be longer. */
const MIN_PIECE = 6;
/** At a line end, a piece that could be a word must be longer still. */
const MIN_WORD = 12;
const NO_WORD = /[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z].*[a-z][A-Z]|[!#$%^&*]./;
/** Within a line, a piece must look random: it changes this often between letters and digits, or to a capital. */
const MIN_CHANGES = 3;
const MIN_RANDOM = 8;
const CHANGE = /[A-Za-z](?=\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z][a-z]{0,2}(?![a-z]))/g;
/** In JSON, a line also ends at an escaped line break, and with its string. */
const LINE_END = /$|\\[nr]|"[,}\]]/my;
const LINE_START = /^|(?<=\\n|[:,[] ?")/my;
const COLOUR = String.raw`(?:\x1b\[[\d;]{0,20}[mK]){0,4}`;
const MAX_COLOURED = 200;

/** Finds the beginning or the end of a secret whose other part a tool has cut off. */
export function findPieces(secret: string, mark: string | undefined, survey: Survey, ranges: SecretRange[]): void {
  const { text, mayHold, beforeCuts, afterCuts } = survey;
  const isLineCut = (line: RegExp, at: number, piece: string): boolean =>
    matchAt(line, text, at) !== undefined && (piece.length >= MIN_WORD || NO_WORD.test(piece));
  // Where letters go on, this is another value with the same prefix, such as a JWT with the same header.
  const isRandom = (piece: string, beside = ''): boolean =>
    piece.length >= MIN_RANDOM && !/[A-Za-z\d]/.test(beside) && (piece.match(CHANGE)?.length ?? 0) >= MIN_CHANGES;

  const head = secret.slice(0, MIN_PIECE);
  for (let start = mayHold(head) ? text.indexOf(head) : -1; start >= 0; ) {
    let end = start + MIN_PIECE;
    while (end - start < secret.length && text[end] === secret[end - start]) end++;
    const piece = text.slice(start, end);
    const isCut = beforeCuts.has(end) || text[end] === '…' || isLineCut(LINE_END, end, piece);
    if (isCut || isRandom(piece, text[end])) ranges.push([start, end, mark]);
    start = text.indexOf(head, end);
  }
  const tail = secret.slice(-MIN_PIECE);
  for (let at = mayHold(tail) ? text.indexOf(tail) : -1, floor = 0; at >= 0; at = text.indexOf(tail, at + 1)) {
    const end = at + MIN_PIECE;
    let start = at;
    while (start > floor && end - start < secret.length && text[start - 1] === secret.at(start - 1 - end)) start--;
    const piece = text.slice(start, end);
    const isCut = afterCuts.has(start) || text[start - 1] === '…' || isLineCut(LINE_START, start, piece);
    if (isCut || isRandom(piece, text[start - 1])) ranges.push([start, end, mark]);
    if (end - start >= MIN_WORD) floor = end;
  }
  // Shorter pieces are too common to search for, so each marker is tried instead.
  for (let length = MIN_AT_MARKER; length < MIN_PIECE; length++) {
    const [first, last] = [head.slice(0, length), tail.slice(-length)];
    for (const at of beforeCuts) if (text.endsWith(first, at)) ranges.push([at - length, at, mark]);
    for (const at of afterCuts) if (text.startsWith(last, at)) ranges.push([at, at + length, mark]);
  }
}

/** Finds a secret with colour codes inside, as `grep --color=always` prints one that it matches in part. */
export function findColoured(secret: string, mark: string | undefined, text: string, ranges: SecretRange[]): void {
  if (secret.length > MAX_COLOURED || !text.includes('\x1b')) return;
  const characters = secret.split('').map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  for (const { index, 0: match } of text.matchAll(new RegExp(characters.join(COLOUR), 'g')))
    ranges.push([index, index + match.length, mark]);
}

/** Finds a secret's base64 across the line breaks that `base64` and `openssl` put into their output. */
export function findWrapped(
  forms: readonly string[],
  mark: string | undefined,
  survey: Survey,
  ranges: SecretRange[],
): void {
  const unwrapped = survey.unwrapped();
  if (!unwrapped) return;
  const { text, mayHold, positionOf } = unwrapped;
  for (const form of forms) {
    for (let at = mayHold(form) ? text.indexOf(form) : -1; at >= 0; at = text.indexOf(form, at + form.length))
      ranges.push([positionOf(at), positionOf(at + form.length - 1) + 1, mark]);
  }
}
