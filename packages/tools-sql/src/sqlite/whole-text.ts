import { isMark, type Token, tokenize } from '../tokens.js';

/**
 * libsql ends a text value at its first NUL. This rewrites a statement to give its texts as JSON strings, which have none.
 * It gives nothing for PRAGMA and EXPLAIN, which cannot be rewritten and show no stored values.
 */
export function withTextAsJson(sql: string, columns: readonly string[]): string | undefined {
  const tokens = outermost(tokenize(sql, 'sqlite'));
  if (isMark(tokens[0], 'pragma') || isMark(tokens[0], 'explain')) return;
  const returning = tokens.findIndex((token) => isMark(token, 'returning'));
  if (returning >= 0) return rewriteReturning(sql, tokens.slice(returning), columns);
  const names = columns.map((_, i) => `c${i}`);
  const query = sql.slice(0, tokens.findLast((token) => !isMark(token, ';'))?.end);
  return `WITH "agent-works rows"(${names}) AS (${query}) SELECT ${names.map(asJson)} FROM "agent-works rows"`;
}

/** A SELECT without FROM is never flattened, so the column is evaluated once. `||` drops the mark of a JSON value. */
function asJson(column: string): string {
  return `(WITH "agent-works value"(v) AS (SELECT ${column}\n)
    SELECT iif(typeof(v) = 'text', json_quote(v || ''), v) FROM "agent-works value")`;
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
  return `${sql.slice(0, clause[0]?.end)} ${expanded.map(asJson)} ${sql.slice(end)}`;
}

function quoted(name: string): string {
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
