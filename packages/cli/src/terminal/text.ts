import { stripVTControlCharacters } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';

export const REPEAT_WARNING =
  'This repeats an earlier call that may already have had its effect. Check before you allow it.';

/** A code point, or several that a terminal draws as one emoji: a flag, a skin tone, a family. */
const CHARACTER = /\p{RI}\p{RI}|\p{Emoji}(?:\p{EMod}|\ufe0f\u20e3?|\u200d\p{Emoji})+|./gsu;

/** Shows control characters as symbols, so that a model or a tool cannot command the terminal. */
export function neutralise(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '').replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
  });
}

/** The columns that text takes on a terminal. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of stripVTControlCharacters(text).match(CHARACTER) ?? []) {
    if (/^\p{Emoji}./su.test(character)) width += 2;
    else if (!/[\p{Mn}\p{Me}\p{Cf}]/u.test(character)) width += eastAsianWidth(character.codePointAt(0) as number);
  }
  return width;
}

/** Breaks one line of plain text into rows, keeping every character. */
export function rowsOf(line: string, columns: number): string[] {
  const rows: string[] = [];
  let row = '';
  let used = 0;
  for (const character of line.replaceAll('\t', '    ').match(CHARACTER) ?? []) {
    const width = widthOf(character);
    if (used + width > columns && used > 0) {
      rows.push(row);
      [row, used] = ['', 0];
    }
    row += character;
    used += width;
  }
  return [...rows, row];
}

/** Breaks plain text between words. A word that is too long stays whole, so that a path can be copied. */
export function wrap(text: string, columns: number): string[] {
  return text.split('\n').flatMap((line) => {
    const rows: string[] = [];
    for (const word of line.split(' ')) {
      const row = rows.at(-1);
      if (row !== undefined && widthOf(row) + 1 + widthOf(word) <= columns) rows[rows.length - 1] = `${row} ${word}`;
      else rows.push(word);
    }
    return rows;
  });
}

/** Foreign text as one safe line of at most `columns`. */
export function oneLine(text: string, columns: number): string {
  const start = text.slice(0, columns * 20);
  const line = neutralise(start.replace(/\s+/g, ' ').trim());
  return widthOf(line) <= columns && start === text ? line : `${rowsOf(line, columns - 1)[0]}…`;
}

export function pad(text: string, columns: number): string {
  return text + ' '.repeat(Math.max(0, columns - widthOf(text)));
}

/** Lines up cells in columns, and cuts the last of each row to fit. */
export function columnsOf(rows: readonly (readonly string[])[], columns: number): string {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, widthOf(row[at] ?? '')), 0));
  const lines = rows.map((row) => {
    const lead = row.slice(0, -1).map((cell, at) => `${pad(neutralise(cell), widths[at] ?? 0)}  `);
    const start = lead.join('');
    return (start + oneLine(row.at(-1) ?? '', Math.max(12, columns - widthOf(start) - 1))).trimEnd();
  });
  return lines.join('\n');
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A command's name and arguments. A second slash makes it a path. */
export const SLASH_COMMAND = /^\s*\/([^\s/]+)(?:\s+(.*))?$/s;
