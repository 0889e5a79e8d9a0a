import type stringWidth from 'string-width';

export const REPEAT_WARNING =
  'This repeats an earlier call that may already have had its effect. Check before you allow it.';

/** Both take milliseconds to load, which plain text does without. */
let graphemes: Intl.Segmenter | undefined;
let measure: typeof stringWidth | undefined;
/** ASCII, and the marks that the command itself draws. Each takes one column. */
const isPlain = (text: string): boolean => /^[ -~·…●│└├┌⠀-⣿]*$/.test(text);

/** Shows control characters as symbols, so that a model or a tool cannot command the terminal. */
export function neutralise(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '').replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
  });
}

/** What is approved must be what is seen, so characters that take no room are spelled out, and it stays one line. */
export function reveal(line: string): string {
  const spelled = line.replace(/\p{Cf}/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return neutralise(spelled).replaceAll('\n', '␊');
}

/** The columns that text takes on a terminal. */
export function widthOf(text: string): number {
  const bare = text.includes('\x1b') ? withoutEscapes(text) : text;
  if (isPlain(bare)) return bare.length;
  // The build inlines the library, and a `require` keeps its set-up out of the start.
  measure ??= require('string-width').default as typeof stringWidth;
  return measure(bare);
}

function charactersOf(text: string): Iterable<string> {
  if (isPlain(text)) return text;
  graphemes ??= new Intl.Segmenter();
  const characters: string[] = [];
  // In pieces, since the segmenter's time grows with the square of the length. A piece's last character may go on.
  for (let at = 0, held = ''; at < text.length; at += 200) {
    const piece = Array.from(graphemes.segment(held + text.slice(at, at + 200)), ({ segment }) => segment);
    const keeps = at + 200 < text.length && held.length < 200;
    held = keeps ? piece.splice(-2).join('') : '';
    characters.push(...piece);
  }
  return characters;
}

/** A program's output as lines that are safe to print: without its colours, and with a redrawn line as it ended up. */
export function plainLines(output: string): string[] {
  const lines = withoutEscapes(output)
    .replace(/\r?\n$|\r$/, '')
    .split(/\r?\n/);
  return lines.map((line) => neutralise(line.split('\r').findLast(Boolean) ?? ''));
}

/** A safe line, cut to at most `columns`. */
export function fitted(line: string, columns: number): string {
  const [first = '', ...more] = rowsOf(line.slice(0, columns * 20), columns - 1);
  return more.length > 0 ? `${first}…` : first;
}

/** Breaks one line of plain text into rows, keeping every character. */
export function rowsOf(line: string, columns: number): string[] {
  const rows: string[] = [];
  let row = '';
  let used = 0;
  for (const character of charactersOf(line.replaceAll('\t', '    '))) {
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

/** What follows `!`. Markdown's `![` begins an image. */
export const SHELL_COMMAND = /^\s*!(?!\[)\s*(\S.*)$/s;

export function isCommand(line: string): boolean {
  return SLASH_COMMAND.test(line) || SHELL_COMMAND.test(line);
}

function withoutEscapes(text: string): string {
  return process.getBuiltinModule('node:util').stripVTControlCharacters(text);
}
