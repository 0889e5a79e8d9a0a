import { isUtf8 } from 'node:buffer';
import { isMark, type Token, tokenize } from '../tokens.js';

/**
 * libsql ends a text value at its first NUL, and aborts on one that is not UTF-8. This rewrites a statement to give
 * its texts as bytes, and so its blobs as `\x` and hex.
 * It gives nothing for PRAGMA and EXPLAIN, which cannot be rewritten and show no stored values.
 */
export function withTextAsBytes(sql: string, columns: readonly string[]): string | undefined {
  const tokens = outermost(tokenize(sql, 'sqlite'));
  if (isMark(tokens[0], 'pragma') || isMark(tokens[0], 'explain')) return;
  const returning = tokens.findIndex((token) => isMark(token, 'returning'));
  if (returning >= 0) return rewriteReturning(sql, tokens.slice(returning), columns);
  const names = columns.map((_, i) => `c${i}`);
  const query = sql.slice(0, tokens.findLast((token) => !isMark(token, ';'))?.end);
  return `WITH "agent-works rows"(${names}) AS (${query}) SELECT ${names.map(asBytes)} FROM "agent-works rows"`;
}

/** A SELECT without FROM is never flattened, so the column is evaluated once. */
function asBytes(column: string): string {
  return `(WITH "agent-works value"(v) AS (SELECT ${column}\n)
    SELECT CASE typeof(v) WHEN 'text' THEN CAST(v AS BLOB) WHEN 'blob' THEN '\\x' || lower(hex(v)) ELSE v END
    FROM "agent-works value")`;
}

/** Decodes a text in the database's encoding. A byte that is not valid UTF-8 becomes `\x` and hex. */
export function decodeText(bytes: Buffer, encoding: string): { text: string; isValid: boolean } {
  if (encoding !== 'UTF-8')
    return { text: new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes), isValid: true };
  if (isUtf8(bytes)) return { text: bytes.toString(), isValid: true };
  const sequences = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
  const text = bytes.toString('latin1').replace(sequences, (found) => {
    const sequence = Buffer.from(found, 'latin1');
    return isUtf8(sequence) ? sequence.toString() : sequence.toString('hex').replace(/../g, '\\x$&');
  });
  return { text, isValid: false };
}

/** A write cannot be a subquery, so each column of its RETURNING clause is rewritten in place. */
function rewriteReturning(sql: string, clause: readonly Token[], columns: readonly string[]): string {
  const last = clause.find((token) => [';', 'order', 'limit'].some((mark) => isMark(token, mark)));
  const end = last?.start ?? sql.length;
  const separators = clause.filter((token, i) => i === 0 || (isMark(token, ',') && token.start < end));
  const items = separators.map((token, i) => sql.slice(token.end, separators[i + 1]?.start ?? end));
  const isStar = (item: string): boolean => isMark(tokenize(item, 'sqlite')[0], '*');
  const perStar = 1 + (columns.length - items.length) / items.filter(isStar).length;
  const expanded: string[] = [];
  for (const item of items) {
    if (!isStar(item)) expanded.push(item);
    else expanded.push(...columns.slice(expanded.length, expanded.length + perStar).map(quoted));
  }
  return `${sql.slice(0, clause[0]?.end)} ${expanded.map(asBytes)} ${sql.slice(end)}`;
}

/** A name as SQL writes it. */
export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function outermost(tokens: readonly Token[]): Token[] {
  let depth = 0;
  return tokens.filter((token) => {
    if (isMark(token, '(')) depth++;
    if (isMark(token, ')')) depth--;
    return depth === 0;
  });
}
