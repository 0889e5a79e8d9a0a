import { AgentError } from '@x/agent-base';
import { refuse, type Statement } from '../statement.js';
import { calledNames, isMark, type Token } from '../tokens.js';
import type { Step } from './job.js';
import { rewriteParameters } from './parameters.js';

/** libsql builds these in, and they reach other files or run other SQL even on a read-only connection. */
const UNSAFE_FUNCTIONS = new Set(['readfile', 'writefile', 'load_extension', 'fts3_tokenizer', 'sha3_query']);
/** Pragmas whose argument says what to report. */
const REPORTS = /^(table_(x?info|list)|index_(x?info|list)|foreign_key_(list|check)|(integrity|quick)_check)$/;
/** Pragmas that only report when they have no argument. */
const SETTINGS =
  /^(\w+_(list|version|count)|application_id|compile_options|encoding|foreign_keys|journal_mode|page_size)$/;
/** The settings that are stored in the file. Any other ends with its connection. `foreign_keys` is on already. */
const LASTING = /^((user_version|application_id) .*|journal_mode (wal|delete)|foreign_keys (on|1|true|yes))$/;
/** These report on the connection's earlier statements. */
const HISTORY_FUNCTIONS = new Set(['last_insert_rowid', 'changes', 'total_changes']);

/** Refuses what SQLite would get wrong or let through. `index` is the statement's place in `all`. */
export function checkSqlite(statement: Statement, index: number, all: readonly Statement[]): Step {
  const { tokens, verb, writes, params } = statement;
  const body = onlyStatement(tokens);
  // A table's name may be written as a string.
  const unsafe = calledNames(body).find((name) => UNSAFE_FUNCTIONS.has(name)) ?? body.find(isFsdir)?.text;
  if (unsafe) refuse(`${unsafe} is not allowed, since it reaches outside the database.`);
  if (verb === 'attach' || (verb === 'vacuum' && body.some((token) => isMark(token, 'into')))) {
    refuse('ATTACH and VACUUM INTO are not allowed, since they reach other files.');
  }
  // Many pragmas act as soon as they are prepared, even under EXPLAIN.
  const start = body.findIndex(({ text }) => !['explain', 'query', 'plan'].includes(text));
  if (isMark(body[start], 'pragma')) checkPragma(body.slice(start + 1), writes);
  if (all.length > 1 && verb === 'pragma' && body.some(({ text }) => text === 'journal_mode')) {
    refuse('PRAGMA journal_mode cannot be part of a list. Give it alone.');
  }
  const history = body.find(({ text }, i) => HISTORY_FUNCTIONS.has(text) && isEmptyCall(body, i));
  if (history && index === 0 && verb !== 'create') {
    refuse(`${history.text}() knows nothing of earlier calls. Use RETURNING, or one list of statements.`);
  }
  const drops =
    verb === 'drop' && isMark(body[1], 'table') ? tableAt(statement, isMark(body[2], 'if') ? 4 : 2) : undefined;
  return {
    sql: rewriteParameters(statement),
    params,
    verb,
    drops,
    replacesIn: replacedTable(statement),
    writesTo: writtenTable(statement),
  };
}

function isEmptyCall(tokens: readonly Token[], i: number): boolean {
  return isMark(tokens[i + 1], '(') && isMark(tokens[i + 2], ')');
}

function replacedTable(statement: Statement): string | undefined {
  const { tokens, verb } = statement;
  if (verb === 'create') return;
  const at = tokens.findIndex(
    (token, i) =>
      isMark(token, 'replace') &&
      (isMark(tokens[i + 1], 'into') || (isMark(tokens[i - 1], 'or') && isMark(tokens[i - 2], 'update'))),
  );
  return at < 0 ? undefined : tableAt(statement, at + (isMark(tokens[at + 1], 'into') ? 2 : 1));
}

function writtenTable(statement: Statement): string | undefined {
  const { tokens, verb } = statement;
  if (verb === 'create') return;
  const at = tokens.findIndex((token) => isMark(token, 'insert') || isMark(token, 'update'));
  if (at < 0 || isMark(tokens[at + 1], 'or')) return;
  return tableAt(statement, at + (isMark(tokens[at], 'insert') ? 2 : 1));
}

/** The name that starts at a token, without its schema or quotes. A doubled quote splits a name into several tokens. */
function tableAt({ sql, tokens }: Statement, index: number): string {
  const at = isMark(tokens[index + 1], '.') ? index + 2 : index;
  const { start = 0, end = 0, kind } = tokens[at] ?? {};
  if (kind === 'word') return sql.slice(start, end);
  const quote = sql.charAt(start);
  let last = end;
  for (let next = at + 1; sql[last] === quote; next++) last = tokens[next]?.end ?? sql.length;
  return sql.slice(start + 1, last - 1).replaceAll(quote + quote, quote);
}

function isFsdir({ text }: Token): boolean {
  return text === 'fsdir';
}

/** libsql runs the first statement and silently drops the rest. */
function onlyStatement(tokens: readonly Token[]): readonly Token[] {
  const isTrigger = isMark(tokens[0], 'create') && tokens.slice(1, 3).some((token) => isMark(token, 'trigger'));
  const end = tokens.findIndex(
    (token, i) => isMark(token, ';') && (!isTrigger || (isMark(tokens[i - 1], 'end') && isMark(tokens[i - 2], ';'))),
  );
  if (end < 0) return tokens;
  if (!tokens.slice(end).every((token) => isMark(token, ';')))
    refuse('Give one statement at a time, or a list of them for a write.');
  return tokens.slice(0, end);
}

function checkPragma(words: readonly Token[], writes: boolean): void {
  const [pragma, ...argument] = isMark(words[1], '.') ? words.slice(2) : words;
  const name = pragma?.text ?? '';
  if (REPORTS.test(name) || (SETTINGS.test(name) && argument.length === 0)) return;
  if (!writes) throw new AgentError('read_only', `PRAGMA ${name} is not allowed: this query is read-only.`);
  const value = argument.find((token) => !isMark(token, '=') && !isMark(token, '('))?.text;
  if (LASTING.test(`${name} ${value}`) && words[0]?.text !== 'temp') return;
  const advice = name.endsWith('foreign_keys')
    ? ' To rebuild a table, give its CREATE, INSERT, DROP and RENAME as one list: foreign keys are then checked at the end.'
    : '';
  refuse(`This PRAGMA ${name} is not allowed: only settings that are stored in the file outlast a call.${advice}`);
}
