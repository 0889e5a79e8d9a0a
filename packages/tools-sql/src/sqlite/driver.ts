import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { AgentError } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';
import { processPool } from '@x/node-kit';
import type { Driver } from '../driver.js';
import type { SqlResult } from '../rows.js';
import { checkSqlite } from './check.js';
import type { Job } from './job.js';
import type { Answer } from './process.js';

const MAX_PROCESSES = 4;
const IDLE_MS = 60_000;
const RECOVER = { sql: 'PRAGMA schema_version', params: [], verb: 'pragma' };
const RECOVER_MS = 60_000;
const TABLES = `FROM sqlite_schema t WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite!_%' ESCAPE '!'`;

export function sqliteDriver(path: string): Driver {
  const pool = processPool<Job, Answer>({
    program: () => createRequire(import.meta.url).resolve('@x/tools-sql/sqlite-process'),
    args: ['--serve-sqlite', String(process.pid)],
    execArgv: ['--expose-gc'],
    size: MAX_PROCESSES,
    idleMs: IDLE_MS,
    explainExit: (signal, cause) => new AgentError('sql_interrupted', causeOfDeath(signal), { cause }),
  });

  async function perform(job: Job, signal: AbortSignal): Promise<SqlResult> {
    const child = await pool.acquire(signal);
    const answer = await child
      .ask(job, signal)
      .finally(child.release)
      .catch(async (error) => {
        if (job.writes) await recover(job).catch(() => {});
        throw error;
      });
    if ('result' in answer) return answer.result;
    if (answer.code === 'statement_refused') throw new AgentError(answer.code, answer.error);
    throw new AgentError(answer.code?.startsWith('SQLITE_READONLY') ? 'read_only' : 'sql', answer.error);
  }

  /** A write that was killed leaves a journal, which a read-only connection cannot roll back or read past. */
  function recover(job: Job): Promise<Answer> {
    const limit = deadline(RECOVER_MS);
    return pool.run({ ...job, steps: [RECOVER] }, limit.signal).finally(limit.clear);
  }

  return {
    async run(statements, { signal, maxRows, maxChars }) {
      const steps = statements.map(checkSqlite);
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
        throw new AgentError('config', `There is no SQLite database at ${path}. An empty file will do for a new one.`);
      }
      const writes = statements.some((statement) => statement.writes);
      return perform({ url: pathToFileURL(path).href, steps, writes, maxRows, maxChars }, signal);
    },
    tablesSql: `SELECT name, type ${TABLES} ORDER BY name`,
    definitionsSql: `
      SELECT name, type, (SELECT group_concat(sql, ';' || char(10)) FROM sqlite_schema WHERE tbl_name = t.name COLLATE NOCASE)
      ${TABLES} AND name IN (SELECT value FROM json_each($1)) ORDER BY name`,
    close: async () => pool.close(),
  };
}

function causeOfDeath(signalCode: NodeJS.Signals | null): string {
  if (signalCode === 'SIGKILL') return 'The statement was killed, as any is that needs over 512 MB. Select less.';
  if (signalCode === 'SIGABRT') {
    // Such a name cannot be written in a statement. The plus signs keep libsql from looking up the original names.
    const advice = 'Name the columns by position, as in WITH r(a, b) AS (SELECT * FROM t) SELECT +a, +b FROM r.';
    return `SQLite crashed, as it does on a column name that is not UTF-8. ${advice}`;
  }
  return 'The process for SQLite ended early. Check that the libsql package loads on this platform.';
}
