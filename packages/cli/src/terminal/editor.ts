import { createInterface, type Interface, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { Field } from './screen.js';
import { neutralise, rowsOf, widthOf } from './text.js';

/** Stands for a line break, which would end readline's line. It is a noncharacter, so no text holds it. */
const BREAK = '\ufdd0';
const MAX_ROWS = 8;
/** Of a huge paste, only this much around the cursor is laid out. */
const NEAR = 2000;

const encode = (text: string): string => text.replace(/\r\n?|[\n\u2028\u2029]/g, BREAK);
const decode = (line: string): string => line.replaceAll(BREAK, '\n');

/** A text of many lines under edit. Node's readline does the editing and the history, and draws nothing. */
export class Editor {
  readonly #readline: Interface;

  /** `history` has the newest last. */
  constructor(history: readonly string[]) {
    this.#readline = createInterface({
      input: new PassThrough(),
      terminal: true,
      history: history.map(encode).reverse(),
      historySize: 1000,
    });
  }

  get text(): string {
    return decode(this.#readline.line);
  }

  /** The word that ends at the cursor. A backslash keeps a space inside it. */
  get word(): string {
    const { line, cursor } = this.#readline;
    return (
      decode(line.slice(Math.max(0, cursor - NEAR), cursor))
        .split(/(?<!\\)\s/)
        .at(-1) ?? ''
    );
  }

  replaceWord(text: string): void {
    for (const _ of this.word) this.press('', { name: 'backspace' });
    this.insert(text);
  }

  press(sequence: string | undefined, key: Key): void {
    this.#readline.write(sequence ?? '', key);
  }

  insert(text: string): void {
    this.#readline.write(encode(text));
  }

  clear(): void {
    this.press('', { ctrl: true, name: 'e' });
    this.press('', { ctrl: true, name: 'u' });
  }

  /** Empties the editor and gives its text. */
  take({ remember }: { remember: boolean }): string {
    const { text } = this;
    if (remember) this.press('\r', { name: 'return' });
    else this.clear();
    return text;
  }

  layOut(prompt: string, columns: number): Field {
    const { line, cursor } = this.#readline;
    const indent = widthOf(prompt);
    const rowsIn = (text: string): string[] =>
      neutralise(decode(text))
        .split('\n')
        .flatMap((part) => rowsOf(part, columns - indent - 1));
    const from = Math.max(0, cursor - NEAR);
    const before = rowsIn(line.slice(from, cursor));
    const first = Math.max(0, before.length - MAX_ROWS);
    const rows = rowsIn(line.slice(from, cursor + NEAR)).slice(first, first + MAX_ROWS);
    const lead = (at: number): string => (at > 0 ? '' : first + from > 0 ? '…' : prompt);
    return {
      rows: rows.map((row, at) => lead(at) + ' '.repeat(indent - widthOf(lead(at))) + row),
      row: before.length - 1 - first,
      column: indent + widthOf(before.at(-1) ?? ''),
    };
  }
}
