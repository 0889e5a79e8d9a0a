import { isSecretName } from './names.js';
import type { SecretRange } from './range.js';

const JSON_HEADER = /"columns": ?\[((?:"[^"]{0,200}",? ?){1,2000})\],\s{0,40}"rows": ?\[/g;
const JSON_TOKEN = /"(?:[^"\\]|\\.){0,100000}"?|[[\]{},]|[^\s"[\]{},]+/g;
/** A line of nothing but names, as CSV, Markdown and the shells of databases print it. */
const HEADER = /^\|? {0,80}"?\w{1,100}"?(?:(?:( {0,80}\| {0,80})|(,)|\t)"?\w{1,100}"?){1,200} {0,80}\|?\r?$/gm;
const RULE = /^[-+|: =]+\r?$/;
const CSV_CELL = /(?<=^|,)(?:"[^"]*"(?=,|\r?$)|[^,]*)/g;

const SQL_HEADER = /\(([\w\s,"`]{1,5000})\)\s{0,40}VALUES\s{0,40}(?=\()/gi;
const SQL_TOKEN = /'(?:[^']|''){0,100000}'|[(),]|[^\s'(),]+/g;

/** Adds the cells of each column with a telling name. */
export function findInTables(text: string, ranges: SecretRange[]): void {
  for (let header = JSON_HEADER.exec(text); header; header = JSON_HEADER.exec(text)) {
    const names = (header[1] ?? '').split('"').filter((_, index) => index % 2 === 1);
    const isSecret = names.map(isSecretName);
    if (isSecret.includes(true)) JSON_HEADER.lastIndex = findInRows(text, JSON_HEADER.lastIndex, isSecret, ranges);
  }
  for (let header = SQL_HEADER.exec(text); header; header = SQL_HEADER.exec(text)) {
    const isSecret = (header[1] ?? '').split(',').map((name) => isSecretName(name.replace(/\W/g, '')));
    if (isSecret.includes(true)) SQL_HEADER.lastIndex = findInValues(text, SQL_HEADER.lastIndex, isSecret, ranges);
  }
  for (let header = HEADER.exec(text); header; header = HEADER.exec(text)) {
    const pattern = header[1] ? /(?<=^|\|)[^|]*/g : header[2] ? CSV_CELL : /(?<=^|\t)[^\t]*/g;
    const isSecret = Array.from(header[0].matchAll(pattern), ([cell]) => isSecretName(cell.trim().replaceAll('"', '')));
    if (isSecret.includes(true)) HEADER.lastIndex = findInLines(text, HEADER.lastIndex + 1, pattern, isSecret, ranges);
  }
}

/** Gives the end of the rows. */
function findInRows(text: string, start: number, isSecret: readonly boolean[], ranges: SecretRange[]): number {
  let depth = 0;
  let column = 0;
  JSON_TOKEN.lastIndex = start;
  for (let match = JSON_TOKEN.exec(text); match; match = JSON_TOKEN.exec(text)) {
    const { 0: token, index } = match;
    if (token === '[' || token === '{') column = depth++ === 0 ? 0 : column;
    else if (token === ']' || token === '}') depth--;
    else if (token === ',') column += depth === 1 ? 1 : 0;
    else if (isSecret[column] && token !== 'null' && token !== '""') {
      const quote = token.startsWith('"') ? 1 : 0;
      ranges.push([index + quote, index + token.length - quote]);
    }
    if (depth < 0) return index;
  }
  return text.length;
}

/** Hides only literals, since anything else in an INSERT is code. Gives the end of the rows. */
function findInValues(text: string, start: number, isSecret: readonly boolean[], ranges: SecretRange[]): number {
  let depth = 0;
  let column = 0;
  SQL_TOKEN.lastIndex = start;
  for (let match = SQL_TOKEN.exec(text); match; match = SQL_TOKEN.exec(text)) {
    const { 0: token, index } = match;
    if (token === '(') column = depth++ === 0 ? 0 : column;
    else if (token === ',') column += depth === 1 ? 1 : 0;
    else if (depth === 0) return index;
    else if (token === ')') depth--;
    else if (isSecret[column] && /^'./s.test(token.slice(0, -1))) ranges.push([index + 1, index + token.length - 1]);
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
