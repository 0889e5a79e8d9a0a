import { AgentError } from '@x/agent-base';
import { refuse, type Statement } from '../statement.js';
import { calledNames, isMark, type Token } from '../tokens.js';

/** libsql builds these in, and they reach other files or run other SQL even on a read-only connection. */
const UNSAFE_FUNCTIONS = new Set(['readfile', 'writefile', 'load_extension', 'fts3_tokenizer', 'sha3_query']);
/** Pragmas whose argument says what to report. */
const REPORTS = /^(table_(x?info|list)|index_(x?info|list)|foreign_key_(list|check)|(integrity|quick)_check)$/;
/** Pragmas that only report when they have no argument. */
const SETTINGS =
  /^(\w+_(list|version|count)|application_id|compile_options|encoding|foreign_keys|journal_mode|page_size)$/;

/** Refuses what SQLite would get wrong or let through, and gives the SQL to prepare. */
export function checkSqlite(statement: Statement): string {
  const { tokens, verb, writes } = statement;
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
  return numberParameters(statement);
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
  if (!tokens.slice(end).every((token) => isMark(token, ';'))) refuse('Give one statement at a time.');
  return tokens.slice(0, end);
}

function checkPragma(words: readonly Token[], writes: boolean): void {
  const [pragma, ...argument] = isMark(words[1], '.') ? words.slice(2) : words;
  const name = pragma?.text ?? '';
  if (REPORTS.test(name) || (SETTINGS.test(name) && (writes || argument.length === 0))) return;
  const why = `PRAGMA ${name} is not allowed: ${writes ? 'it may act beyond this statement' : 'this query is read-only'}.`;
  throw new AgentError(writes ? 'statement_refused' : 'read_only', why);
}

/** SQLite takes a missing parameter as NULL, and numbers `$2` and `$1` in the order that it meets them. */
function numberParameters({ sql, tokens, params }: Statement): string {
  let count = 0;
  let done = 0;
  let numbered = '';
  for (const { text, start } of tokens.filter(({ kind }) => kind === 'parameter')) {
    if (!/^(\?\d*|\$\d+)$/.test(text)) refuse(`Write ? or $1 for a parameter, not ${text}.`);
    count = text === '?' ? count + 1 : Math.max(count, Number(text.slice(1)));
    numbered += `${sql.slice(done, start)}?`;
    done = start + 1;
  }
  if (count !== params.length) refuse(`The statement takes ${count} parameters, but ${params.length} were given.`);
  return numbered + sql.slice(done);
}
