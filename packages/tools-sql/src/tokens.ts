/** The kind of database. */
export type SqlDialect = 'sqlite' | 'postgres';

export interface Token {
  readonly kind: 'word' | 'quoted' | 'string' | 'parameter' | 'other';
  /** Without its quotes, and in lower case unless Postgres would keep the case. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

type Rule = readonly [Token['kind'] | 'blank', RegExp];

const WORD: Rule = ['word', /[A-Za-z_\x80-\uffff][\w$\x80-\uffff]*/y];
const STRING: Rule = ['string', /'[^']*'?/y];
const OTHER: Rule = ['other', /\d+\.?\d*(?:e[+-]?\d+)?|./isy];
const ESCAPED = String.raw`'[^'\\]*(?:(?:\\.|'')[^'\\]*)*'?`;

// Each follows its database's own lexer, so that the two agree on what is a string or a comment.
const RULES: Record<SqlDialect, readonly Rule[]> = {
  sqlite: [
    ['blank', /[ \t\n\f\r\ufeff]+|--[^\n]*|\/\*.*?(?:\*\/|$)/sy],
    WORD,
    STRING,
    ['quoted', /"[^"]*"?|`[^`]*`?|\[[^\]]*\]?/y],
    ['parameter', /\?\d*|[:@#$][\w$\x80-\uffff]*\(?/y],
    OTHER,
  ],
  postgres: [
    ['blank', /[ \t\n\v\f\r]+|--[^\n\r]*/y],
    // An escape string goes on in the next string, if only blanks lie between.
    ['string', new RegExp(String.raw`e${ESCAPED}(?:(?:\s|--[^\n\r]*[\n\r])+${ESCAPED})*`, 'isy')],
    ['other', /u&"/iy],
    WORD,
    STRING,
    ['string', /(\$(?:[A-Za-z_\x80-\uffff][\w\x80-\uffff]*)?\$).*?(?:\1|$)/sy],
    ['quoted', /"[^"]*"?/y],
    ['parameter', /\$\d+/y],
    OTHER,
  ],
};

/** The tokens of some SQL, without blanks and comments. */
export function tokenize(sql: string, dialect: SqlDialect): Token[] {
  const tokens: Token[] = [];
  for (let start = 0, end = 0; start < sql.length; start = end) {
    if (dialect === 'postgres' && sql.startsWith('/*', start)) {
      end = endOfNestedComment(sql, start);
      continue;
    }
    for (const [kind, pattern] of RULES[dialect]) {
      pattern.lastIndex = start;
      if (!pattern.test(sql)) continue;
      end = pattern.lastIndex;
      const text = kind === 'quoted' || kind === 'string' ? sql.slice(start + 1, end - 1) : sql.slice(start, end);
      const keepsCase = dialect === 'postgres' && kind === 'quoted';
      if (kind !== 'blank') tokens.push({ kind, text: keepsCase ? text : text.toLowerCase(), start, end });
      break;
    }
  }
  return tokens;
}

function endOfNestedComment(sql: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  for (let depth = 0, mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return sql.length;
}

export function isMark(token: Token | undefined, text: string): boolean {
  return token?.text === text && (token.kind === 'other' || token.kind === 'word');
}

/** The names that may be calls: those before a bracket and, as Postgres reads `(x).f` as `f(x)`, after a dot. */
export function calledNames(tokens: readonly Token[]): string[] {
  const called = tokens.filter(
    ({ kind }, i) =>
      (kind === 'word' || kind === 'quoted') && (isMark(tokens[i + 1], '(') || isMark(tokens[i - 1], '.')),
  );
  return [...new Set(called.map(({ text }) => text))];
}
