import { isOpen, type Span, spansOf } from './inline.js';
import { type CliOutput, columnsIn, hasColour, type Paint, painter, type Style } from './output.js';
import { pad, widthOf } from './text.js';

/** How much text may be held back while a mark is open. */
const MAX_HELD = 300;
const MAX_WORD = 60;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const BLOCK = /^(\s*)(?:(#{1,6}) +|([-*+]) +|(\d{1,9}[.)]) +|(>) ?)?/;
/** Spaces, a character after which Chinese and Japanese may break, or a word. */
const PIECE = /(\s+)|([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

/** Renders Markdown as it streams. It only appends, a word at a time, so what is on the screen never changes. */
export class MarkdownStream {
  readonly #output: CliOutput;
  readonly #paint: Paint;
  #held = '';
  #fence: string | undefined;
  #table: string[] = [];
  /** Set once it is known what kind of line this is. */
  #block: { readonly hanging: string; readonly styles: Style[] } | undefined;
  #column = 0;
  #gap = '';

  constructor(output: CliOutput) {
    this.#output = output;
    this.#paint = painter(output);
  }

  push(text: string): void {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) this.#endLine();
      this.#held += piece;
    }
    this.#writeWords();
  }

  /** Ends the row, so that something else can be written before the text goes on. */
  interrupt(): void {
    if (this.#column > 0) this.#output.write('\n');
    this.#column = 0;
    this.#gap = '';
  }

  end(): void {
    if (this.#held || this.#block) this.#endLine();
    this.#writeTable();
    this.#fence = undefined;
  }

  #writeWords(): void {
    if (this.#fence || (!this.#block && !isDecided(this.#held.slice(0, MAX_HELD)))) return;
    if (!this.#block) this.#beginLine();
    const held = this.#held;
    const space = held.lastIndexOf(' ') + 1;
    const isLong = held.length - space > (/[^ -\u2e7f]/.test(held) ? 2 : MAX_WORD) && held.isWellFormed();
    const ready = isLong ? held : held.slice(0, space);
    if (ready.length < MAX_HELD && isOpen(ready)) return;
    this.#held = held.slice(ready.length);
    this.#flow(ready);
  }

  #endLine(): void {
    if (this.#block || !this.#wholeLine(this.#held)) {
      if (!this.#block) this.#beginLine();
      this.#flow(this.#held);
      this.#output.write('\n');
    }
    [this.#held, this.#block, this.#column, this.#gap] = ['', undefined, 0, ''];
  }

  /** Handles a line of code, of a table or a rule, and says whether it was one. */
  #wholeLine(line: string): boolean {
    const fence = FENCE.exec(line)?.[1];
    if (!this.#fence && /^\s*\|/.test(line)) return this.#table.push(line) > 0;
    this.#writeTable();
    const isEdge = this.#fence ? fence?.startsWith(this.#fence) && line.trim() === fence : fence;
    if (isEdge) {
      this.#fence = this.#fence ? undefined : fence;
      this.#output.write(`${this.#paint('dim', line)}\n`);
    } else if (this.#fence) {
      // Neither wrapped nor indented, so that it can be copied.
      this.#output.write(`${this.#paint('cyan', line)}\n`);
    } else if (/^([-*_])\1{2,}$/.test(line.replace(/\s/g, ''))) {
      this.#output.write(`${this.#paint('dim', '─'.repeat(Math.min(40, columnsIn(this.#output))))}\n`);
    } else return false;
    return true;
  }

  #beginLine(): void {
    this.#writeTable();
    const [all = '', spaces = '', heading, bullet, number, quote] = BLOCK.exec(this.#held) ?? [];
    const marker = (bullet && '•') ?? number ?? (quote && '│') ?? (hasColour(this.#output) ? undefined : heading);
    const lead = spaces.replaceAll('\t', '    ') + (marker ? `${marker} ` : '');
    const hanging = quote ? lead : ' '.repeat(Math.min(lead.length, columnsIn(this.#output) / 2));
    this.#block = { hanging, styles: heading ? ['bold', 'underline'] : [] };
    this.#held = this.#held.slice(all.length);
    this.#output.write(lead);
    this.#column = lead.length;
  }

  /** Without colour the marks stay, since nothing else would show them. */
  #spans(text: string, styles: Style[] = []): Span[] {
    return hasColour(this.#output) ? spansOf(text, styles) : [{ text, styles }];
  }

  #painted({ text, styles }: Span): string {
    return styles.reduce((inner, style) => this.#paint(style, inner), text);
  }

  #flow(text: string): void {
    let word = '';
    const place = (): void => {
      if (word) this.#place(word);
      word = '';
    };
    for (const { text: part, styles } of this.#spans(text, this.#block?.styles)) {
      for (const [piece, space, breaks] of part.matchAll(PIECE)) {
        if (space || breaks) place();
        if (space) this.#gap += this.#painted({ text: space.replaceAll('\t', '    '), styles });
        else word += this.#painted({ text: piece, styles });
      }
    }
    place();
  }

  #place(word: string): void {
    const hanging = this.#block?.hanging ?? '';
    const width = widthOf(word);
    const room = columnsIn(this.#output) - 1;
    const mayBreak = this.#gap !== '' || !/^[ -~]/.test(word.replace(/^(.\[\d+m)+/, ''));
    if (mayBreak && this.#column > hanging.length && this.#column + widthOf(this.#gap) + width > room) {
      this.#output.write(`\n${hanging}`);
      [this.#column, this.#gap] = [hanging.length, ''];
    }
    this.#output.write(this.#gap + word);
    this.#column += widthOf(this.#gap) + width;
    this.#gap = '';
  }

  #writeTable(): void {
    const lines = this.#table.splice(0);
    if (lines.length === 0) return;
    const isTable = /^[\s|:-]+$/.test(lines[1] ?? '');
    const cells = (line: string): string[] =>
      line
        .trim()
        .replace(/^\||(?<!\\)\|$/g, '')
        .split(/(?<!\\)\|/)
        .map((cell) => this.#spans(cell.trim().replaceAll('\\|', '|')).map(this.#painted, this).join(''));
    const shown = isTable ? layOut(lines.toSpliced(1, 1).map(cells), columnsIn(this.#output), this.#paint) : lines;
    this.#output.write(`${shown.join('\n')}\n`);
  }
}

/** Whether enough of a line has come to tell that it is prose, and with which marker. */
function isDecided(start: string): boolean {
  return !/^\s*(\||```|~~~)/.test(start) && /[^\s\d#*+.)>_`~-]/.test(start);
}

/** Columns where they fit, and otherwise one record after another. */
function layOut([head = [], ...body]: string[][], columns: number, paint: Paint): string[] {
  const widths: number[] = [];
  for (const row of [head, ...body]) {
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
  }
  if (body.length > 0 && widths.reduce((sum, width) => sum + width + 2, -2) >= columns) {
    const record = (row: string[]): string[] => row.map((cell, at) => `${paint('bold', `${head[at] ?? ''}:`)} ${cell}`);
    return body.flatMap((row) => ['', ...record(row)]).slice(1);
  }
  const line = (row: string[]): string =>
    row
      .map((cell, at) => pad(cell, widths[at] ?? 0))
      .join('  ')
      .trimEnd();
  return [paint('bold', line(head)), paint('dim', line(widths.map((width) => '─'.repeat(width)))), ...body.map(line)];
}
