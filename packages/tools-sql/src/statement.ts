import { AgentError } from '@x/agent-base';
import type { SqlValue } from './rows.js';
import { isMark, type SqlDialect, type Token, tokenize } from './tokens.js';

export interface Statement {
  readonly sql: string;
  readonly params: readonly SqlValue[];
  readonly tokens: readonly Token[];
  /** The first keyword, in lower case. */
  readonly verb: string;
  readonly writes: boolean;
}

const MAX_SQL_CHARS = 1_000_000;
const READING = new Set(['select', 'with', 'values', 'table', 'show', 'explain', 'pragma']);
const TRANSACTION = new Set(['begin', 'start', 'commit', 'end', 'rollback', 'abort', 'savepoint', 'release']);

/** Checks one statement, or a list of them for one transaction. */
export function statementsOf(
  sql: string | readonly string[],
  params: readonly SqlValue[],
  dialect: SqlDialect,
  writes: boolean,
): Statement[] {
  const list = typeof sql === 'string' ? [sql] : sql;
  if (list.length === 0 || (list.length > 1 && !writes)) refuse('Give one statement.');
  if (list.length > 1 && params.length > 0) refuse('Parameters go with one statement, not with a list.');
  if (list.reduce((chars, text) => chars + text.length, 0) > MAX_SQL_CHARS) {
    refuse(`The SQL is over ${MAX_SQL_CHARS} characters. Split it up.`);
  }
  return list.map((text) => statementOf(text, params, dialect, writes));
}

/**
 * The checks that both databases share. The database itself keeps data read-only;
 * these refuse what it lets through even then, such as `VACUUM INTO`, `COPY` and `CHECKPOINT`.
 */
function statementOf(sql: string, params: readonly SqlValue[], dialect: SqlDialect, writes: boolean): Statement {
  if (sql.includes('\0')) refuse('SQL cannot hold a NUL character.');
  const tokens = tokenize(sql, dialect);
  const first = tokens.find((token) => !isMark(token, '('));
  if (first?.kind !== 'word') refuse('Give one statement, which begins with a keyword such as SELECT.');
  const verb = first.text;
  if (!writes && !READING.has(verb)) {
    throw new AgentError('read_only', `${verb.toUpperCase()} is not allowed: this query is read-only.`);
  }
  if (TRANSACTION.has(verb)) {
    refuse(
      `${verb.toUpperCase()} is not allowed: each call is its own transaction. For several statements, give a list.`,
    );
  }
  if (verb === 'prepare') refuse('PREPARE is not allowed: it would not outlast this call. Use parameters.');
  const rounded = params.find((value) => Number.isInteger(value) && !Number.isSafeInteger(value));
  if (rounded) refuse(`The parameter ${rounded} is too large to be exact as a number. Pass it as a string.`);
  return { sql, params, tokens, verb, writes };
}

export function refuse(why: string): never {
  throw new AgentError('statement_refused', why);
}
