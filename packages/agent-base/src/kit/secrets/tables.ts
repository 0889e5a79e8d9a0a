import { isSecretName } from './names.js';
import type { SecretRange } from './range.js';

/** How a format writes a list of column names, and then rows in brackets. */
interface RowSyntax {
  readonly header: RegExp;
  namesOf(list: string): string[];
  /** Its first group is an opening bracket, and its second a closing one. */
  readonly token: RegExp;
  /** What to hide of a token: all of it, the part inside its quotes, or nothing. */
  valueIn(token: string): string;
}

const JSON_ROWS: RowSyntax = {
  header: /"columns": ?\[((?:"[^"]{0,200}",? ?){1,2000})\],\s{0,40}"rows": ?\[/g,
  namesOf: (list) => list.split('"').filter((_, index) => index % 2 === 1),
  token: /"(?:[^"\\]|\\.){0,100000}"?|([[{])|([\]}])|,|[^\s"[\]{},]+/g,
  valueIn: (token) => (token.startsWith('"') ? token.slice(1, -1) : token === 'null' ? '' : token),
};

const SQL_ROWS: RowSyntax = {
  header: /\(([\w\s,"`]{1,5000})\)\s{0,40}VALUES\s{0,40}(?=\()/gi,
  namesOf: (list) => list.split(',').map((name) => name.replace(/\W/g, '')),
  token: /'(?:[^']|''){0,100000}'|(\()|(\))|,|[^\s'(),]+/g,
  // Only literals, since anything else in an INSERT is code.
  valueIn: (token) => (token.startsWith("'") ? token.slice(1, -1) : ''),
};

/** A line of nothing but names, as CSV, Markdown and the shells of databases print it. */
const HEADER = /^\|? {0,80}"?\w{1,100}"?(?:(?:( {0,80}\| {0,80})|(,)|\t)"?\w{1,100}"?){1,200} {0,80}\|?\r?$/gm;
const RULE = /^[-+|: =]+\r?$/;
const CSV_CELL = /(?<=^|,)(?:"[^"]*"(?=,|\r?$)|[^,]*)/g;

/** Adds the cells of each column with a telling name. */
export function findInTables(text: string, ranges: SecretRange[]): void {
  for (const syntax of [JSON_ROWS, SQL_ROWS]) {
    const { header, namesOf } = syntax;
    for (let match = header.exec(text); match; match = header.exec(text)) {
      const isSecret = namesOf(match[1] ?? '').map(isSecretName);
      if (isSecret.includes(true)) header.lastIndex = findInRows(syntax, text, header.lastIndex, isSecret, ranges);
    }
  }
  for (let header = HEADER.exec(text); header; header = HEADER.exec(text)) {
    const pattern = header[1] ? /(?<=^|\|)[^|]*/g : header[2] ? CSV_CELL : /(?<=^|\t)[^\t]*/g;
    const isSecret = Array.from(header[0].matchAll(pattern), ([cell]) => isSecretName(cell.trim().replaceAll('"', '')));
    if (isSecret.includes(true)) HEADER.lastIndex = findInLines(text, HEADER.lastIndex + 1, pattern, isSecret, ranges);
  }
}

/** Reads rows that are each in brackets, with commas between, and gives their end. */
function findInRows(
  { token: pattern, valueIn }: RowSyntax,
  text: string,
  start: number,
  isSecret: readonly boolean[],
  ranges: SecretRange[],
): number {
  let depth = 0;
  let column = 0;
  pattern.lastIndex = start;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { 0: token, 1: opens, 2: closes, index } = match;
    if (opens) column = depth++ === 0 ? 0 : column;
    else if (token === ',') column += depth === 1 ? 1 : 0;
    else if (depth === 0) return index;
    else if (closes) depth--;
    else if (isSecret[column]) {
      const value = valueIn(token);
      const quote = (token.length - value.length) / 2;
      if (value) ranges.push([index + quote, index + token.length - quote]);
    }
  }
  return text.length;
}

/** Gives the start of the first line that has another number of cells. */
function findInLines(
  text: string,
  start: number,
  pattern: RegExp,
  isSecret: readonly boolean[],
  ranges: SecretRange[],
): number {
  let at = start;
  for (let end = at; at < text.length; at = end + 1) {
    end = text.indexOf('\n', at);
    if (end < 0) end = text.length;
    const line = text.slice(at, end);
    if (RULE.test(line)) continue;
    const cells = [...line.matchAll(pattern)];
    if (cells.length !== isSecret.length) break;
    for (const { 0: cell, index } of cells.filter(([cell], column) => isSecret[column] && cell.trim() !== '')) {
      ranges.push([at + index + cell.length - cell.trimStart().length, at + index + cell.trimEnd().length]);
    }
  }
  return at;
}
