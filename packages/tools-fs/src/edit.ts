import { AgentError } from '@x/agent-base';
import { decode, encodingOf, isValidText, refuseBinary, refuseNonAscii, swapped } from './encoding.js';
import { sameLines, usualLineEnd, withLineEnd } from './line-ends.js';
import type { Place } from './locate.js';
import { describeNearest } from './nearest.js';

/** What to put in place of what. */
export interface Replacement {
  readonly oldText: string;
  readonly newText: string;
  /** Replaces every match. Without it, a second match is an error. */
  readonly replaceAll?: boolean;
}

interface Edited {
  readonly text: string;
  readonly replacements: number;
}

/** Applies an edit to a file's bytes. Those outside the matches stay as they are, valid text or not. */
export function editBytes(bytes: Buffer, edit: Replacement, place: Place): { bytes: Buffer; replacements: number } {
  const encoding = encodingOf(bytes);
  // One character for each byte, or each pair in UTF-16, which converts back without loss.
  const units = encoding.name === 'utf8' ? 'latin1' : 'utf16le';
  const toUnits = (text: string): string => Buffer.from(text, encoding.name).toString(units);
  const text = swapped(encoding.bigEndian ? Buffer.from(bytes) : bytes, encoding).toString(units);
  refuseBinary(text, place);
  const isForeign = units === 'latin1' && !isValidText(bytes);
  if (isForeign) refuseNonAscii(edit.oldText + edit.newText, place);

  const inUnits = { ...edit, oldText: toUnits(edit.oldText), newText: toUnits(edit.newText) };
  const edited = editText(text, inUnits, isForeign ? refuseSplitCharacter : undefined);
  if (!edited) {
    const advice = describeNearest(decode(bytes), edit.oldText) ?? 'Nothing there is like it. Read the file again.';
    throw new AgentError('no_match', `The text to replace is not in "${place.path}", so nothing changed. ${advice}`);
  }
  const changed = swapped(Buffer.from(edited.text, units), encoding);
  const oddByte = bytes.subarray(units === 'latin1' ? bytes.length : bytes.length & ~1);
  return { bytes: oddByte.length > 0 ? Buffer.concat([changed, oddByte]) : changed, replacements: edited.replacements };
}

/**
 * Applies an edit to a text, or gives nothing if it has no match. Models write `\n` whatever the file has, so a line
 * end matches any other, and a new line ends as its neighbour does. Only an edit of line ends alone is taken literally.
 */
export function editText(
  text: string,
  { oldText, newText, replaceAll }: Replacement,
  checkStart?: (text: string, start: number) => void,
): Edited | undefined {
  if (oldText === '') throw new AgentError('invalid_input', 'The text to replace is empty. Quote some of the file.');
  if (oldText === newText) throw new AgentError('invalid_input', 'The old and the new text are the same.');
  const isLiteral = sameLines(oldText, newText);
  const usual = isLiteral ? undefined : usualLineEnd(text);
  const flatten = (part: string): string => {
    if (usual === undefined) return part;
    return usual === '\r' ? part.replace(/\r\n?/g, '\n') : part.replaceAll('\r\n', '\n');
  };
  // A line that was quoted up to its `\n` brings along half of a line end.
  const quoted = (part: string): string =>
    flatten(usual === '\r\n' && oldText.length > 1 ? part.replace(/\r$/, '') : part);
  const [flat, old, fresh] = [flatten(text), quoted(oldText), quoted(newText)];
  const starts = matchesOf(flat, old, replaceAll);
  if (starts.length === 0) return undefined;

  // Text that is quoted only as context is left in place, with its own line ends.
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < most && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const insert = fresh.slice(head, fresh.length - tail);

  const positionOf = flat.length === text.length ? (position: number) => position : countingReturns(text);
  let result = '';
  let copied = 0;
  let newline = usual && insert.includes('\n') ? text.indexOf('\n') : -1;
  for (const match of starts) {
    const start = positionOf(match + head);
    checkStart?.(text, start);
    if (newline >= 0 && newline < start) newline = text.indexOf('\n', start);
    const lineEnd = newline < 0 ? usual : text[newline - 1] === '\r' ? '\r\n' : '\n';
    result += text.slice(copied, start) + withLineEnd(insert, lineEnd);
    copied = positionOf(match + old.length - tail);
  }
  return { text: result + text.slice(copied), replacements: starts.length };
}

function matchesOf(text: string, old: string, all: boolean | undefined): number[] {
  const starts: number[] = [];
  // A match that overlaps the first makes a single edit ambiguous too.
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + (all ? old.length : 1))) {
    if (starts.push(at) === 1 || all) continue;
    const [a, b] = starts.map((start) => text.slice(0, start).split('\n').length);
    const problem = `The text to replace occurs more than once, first on lines ${a} and ${b}, so nothing changed.`;
    throw new AgentError('many_matches', `${problem} Include more of the lines around it, or set replace_all.`);
  }
  return starts;
}

/** Turns rising positions that count `\r\n` as one character into positions in `text`. */
function countingReturns(text: string): (position: number) => number {
  let returns = 0;
  let next = text.indexOf('\r\n');
  return (position) => {
    for (; next >= 0 && next < position + returns; next = text.indexOf('\r\n', next + 2)) returns++;
    return position + returns;
  };
}

/** In Shift JIS, GBK and Big5, the second byte of a character can be any from `@` to `~`. */
function refuseSplitCharacter(text: string, start: number): void {
  if (!/^[\x81-\xfe][@-~]$/.test(text.slice(Math.max(0, start - 1), start + 1))) return;
  const problem = 'The change begins right after a byte that is not UTF-8, and might split a character.';
  throw new AgentError('not_utf8', `${problem} Begin it one character later.`);
}
