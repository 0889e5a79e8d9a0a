import { isUtf8 } from 'node:buffer';
import { AgentError } from '@x/agent-base';
import { encodingOf, refuseBinary, swapped } from './encoding.js';
import type { Place } from './locate.js';

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly insert: string;
}

/** The parts of a file after one match is replaced. What lies around the match is never encoded again. */
export function replaceOnce(bytes: Buffer, oldText: string, newText: string, place: Place): Buffer[] {
  if (oldText === '') throw new AgentError('invalid_input', 'The text to replace is empty. Quote some of the file.');
  if (oldText === newText) throw new AgentError('invalid_input', 'The old and the new text are the same.');
  const encoding = encodingOf(bytes);
  // One character for each byte, or each pair in UTF-16, so that a position in the text is a position in the file.
  const [units, width] = encoding.name === 'utf8' ? (['latin1', 1] as const) : (['utf16le', 2] as const);
  const toUnits = (text: string): string => Buffer.from(text, encoding.name).toString(units);
  const text = swapped(encoding.bigEndian ? Buffer.from(bytes) : bytes, encoding).toString(units);
  refuseBinary(text, place);
  if (width === 1 && Buffer.byteLength(newText) > newText.length && !isUtf8(bytes)) {
    throw new AgentError('invalid_input', `"${place.path}" is not UTF-8, so only ASCII text can be put into it.`);
  }

  const literal = oldText.includes('\r') || !text.includes('\r');
  const { start, end, insert } = (literal ? splice : spliceAnyLineEnd)(text, toUnits(oldText), toUnits(newText));
  return [bytes.subarray(0, start * width), swapped(Buffer.from(insert, units), encoding), bytes.subarray(end * width)];
}

function splice(text: string, old: string, insert: string): Splice {
  const start = text.indexOf(old);
  if (start < 0) {
    const advice = 'Read the file again and copy the text exactly, with its indentation.';
    throw new AgentError('no_match', `The text to replace is not in the file, so nothing changed. ${advice}`);
  }
  const second = text.indexOf(old, start + 1);
  if (second >= 0) {
    const [a, b] = [start, second].map((at) => text.slice(0, at).split('\n').length);
    const problem = `The text to replace occurs more than once, first on lines ${a} and ${b}, so nothing changed.`;
    throw new AgentError('many_matches', `${problem} Include more of the lines around it.`);
  }
  return { start, end: start + old.length, insert };
}

/** Models write `\n` whatever the file has. It matches any line end, and new lines end as their neighbour does. */
function spliceAnyLineEnd(text: string, old: string, replacement: string): Splice {
  const fresh = replacement.replaceAll('\r\n', '\n');
  const match = splice(text.replace(/\r\n?/g, '\n'), old, fresh);
  // Lines that are quoted only as context keep their own ends.
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < most && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;

  const start = withReturns(text, match.start + head);
  const [lineEnd = '\n'] = /\r\n?|\n/.exec(text.slice(start)) ?? /\r\n?|\n/.exec(text) ?? [];
  const insert = fresh.slice(head, fresh.length - tail).replaceAll('\n', lineEnd);
  return { start, end: withReturns(text, match.end - tail), insert };
}

/** Turns a position that counts `\r\n` as one character into a position in `text`. */
function withReturns(text: string, position: number): number {
  let moved = position;
  for (let at = text.indexOf('\r\n'); at >= 0 && at < moved; at = text.indexOf('\r\n', at + 2)) moved++;
  return moved;
}
