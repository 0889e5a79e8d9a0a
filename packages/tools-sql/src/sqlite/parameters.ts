import { refuse, type Statement } from '../statement.js';
import { isMark, type Token } from '../tokens.js';

/**
 * Gives the SQL to prepare. SQLite takes a missing parameter as NULL, numbers `$2` and `$1` in the order that it meets
 * them, and compares a large integer that was passed as a string unequal to that integer.
 */
export function rewriteParameters({ sql, tokens, params, verb }: Statement): string {
  const inList = inListMembers(tokens);
  // A definition is stored as it was written.
  const isStored = verb === 'create' || verb === 'alter';
  let count = 0;
  let done = 0;
  let rewritten = '';
  const replace = (start: number, end: number, text: string): void => {
    rewritten += sql.slice(done, start) + text;
    done = end;
  };
  for (const [i, token] of tokens.entries()) {
    const { kind, text, start, end } = token;
    let operand = sql.slice(start, end);
    if (kind === 'parameter') {
      if (!/^(\?\d*|\$\d+)$/.test(text)) refuse(`Write ? or $1 for a parameter, not ${text}.`);
      const number = text === '?' ? count + 1 : Number(text.slice(1));
      count = Math.max(count, number);
      operand = `?${number}`;
      if (!isLargeInteger(params[number - 1])) {
        replace(start, start + 1, '?');
        continue;
      }
    } else if (kind !== 'string' || isStored || !isLargeInteger(text)) continue;
    else if (tokens[i + 1]?.kind === 'string' || !(inList.has(token) || isCompared(tokens, i))) continue;

    // The cast has integer affinity, which makes it equal to the same digits stored as text. IN ignores affinity.
    const integer = `CAST(${operand} AS INTEGER)`;
    const equals = equalsBefore(tokens, i);
    if (inList.has(token)) replace(start, end, `${operand}, ${integer}`);
    else if (equals) replace(equals.start, end, ` IN (${operand}, ${integer}) `);
    else replace(start, end, ` ${ordersColumn(tokens, i) ? '+' : ''}${integer} `);
  }
  if (count !== params.length) refuse(`The statement takes ${count} parameters, but ${params.length} were given.`);
  return rewritten + sql.slice(done);
}

/** Whether a value is the text of an integer that SQLite can hold and a JavaScript number cannot. */
function isLargeInteger(value: unknown): boolean {
  if (typeof value !== 'string' || !/^-?[1-9]\d{15,18}$/.test(value)) return false;
  return !Number.isSafeInteger(Number(value)) && BigInt.asIntN(64, BigInt(value)) === BigInt(value);
}

const isAny = (token: Token | undefined, ...marks: string[]): boolean => marks.some((mark) => isMark(token, mark));

/** `SET a = x, b = y` assigns. A comparison in a list of columns looks the same. */
const mayBeAssigned = (tokens: readonly Token[], i: number): boolean =>
  isMark(tokens[i - 1], '=') && isAny(tokens[i - 3], 'set', ',');

function isCompared(tokens: readonly Token[], i: number): boolean {
  if (isMark(tokens[i - 1], 'and')) return isMark(tokens[i - 3], 'between');
  // After `->` and `->>` a string is a key.
  if (isMark(tokens[i - 1], '>') && isAny(tokens[i - 2], '-', '>')) return false;
  return isAny(tokens[i - 1], '=', '<', '>', 'is', 'between') && !mayBeAssigned(tokens, i);
}

/** Whether this is `column < value` or the like. A plus drops the affinity, so a text column keeps its own order. */
function ordersColumn(tokens: readonly Token[], i: number): boolean {
  const at = i - (isMark(tokens[i - 1], '=') ? 2 : 1);
  const kind = tokens[at - 1]?.kind;
  return isAny(tokens[at], '<', '>') && (kind === 'word' || kind === 'quoted');
}

/** The `=` of a plain `name = value`. Written with IN, that can use the index of a text column, which a cast cannot. */
function equalsBefore(tokens: readonly Token[], i: number): Token | undefined {
  const [name, equals, next] = [tokens[i - 2], tokens[i - 1], tokens[i + 1]];
  if (!isMark(equals, '=') || name?.kind === 'other' || mayBeAssigned(tokens, i)) return;
  const ends = !next || isAny(next, ')', ',', ';') || (next.kind === 'word' && next.text !== 'collate');
  return ends ? equals : undefined;
}

/** The tokens that are each a whole item of an `IN (…)` list. */
function inListMembers(tokens: readonly Token[]): Set<Token> {
  const members = new Set<Token>();
  const isList: boolean[] = [];
  for (const [i, token] of tokens.entries()) {
    if (isMark(token, '('))
      isList.push(isMark(tokens[i - 1], 'in') && !isAny(tokens[i + 1], 'select', 'with', 'values'));
    else if (isMark(token, ')')) isList.pop();
    else if (isList.at(-1) && isAny(tokens[i - 1], '(', ',') && isAny(tokens[i + 1], ')', ',')) members.add(token);
  }
  return members;
}
