import { type ChildProcess, fork } from 'node:child_process';
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { AgentError } from '@x/agent-base';
import pLimit from 'p-limit';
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
  const limit = pLimit(MAX_PROCESSES);
  const idle = new Map<ChildProcess, NodeJS.Timeout>();

  function retire(child: ChildProcess): void {
    clearTimeout(idle.get(child));
    idle.delete(child);
    child.kill('SIGKILL');
  }

  function take(): ChildProcess {
    for (const [child, timer] of idle) {
      clearTimeout(timer);
      idle.delete(child);
      return child;
    }
    const program = createRequire(import.meta.url).resolve('@x/tools-sql/sqlite-process');
    const child = fork(program, ['--serve-sqlite', String(process.pid)], {
      serialization: 'advanced',
      execArgv: ['--expose-gc'],
      env: { ...process.env, NODE_OPTIONS: undefined },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    // While a statement runs, its timeout keeps the host alive.
    child.unref();
    child.channel?.unref();
    return child.on('exit', () => retire(child)).on('error', () => {});
  }

  async function perform(job: Job, signal: AbortSignal): Promise<SqlResult> {
    signal.throwIfAborted();
    const child = take();
    const answer = await ask(child, job, signal).catch(async (error) => {
      // A write that was killed leaves a journal, which a read-only connection cannot roll back or read past.
      if (job.writes && job.steps[0] !== RECOVER) await recover(job).catch(() => {});
      throw error;
    });
    if (!signal.aborted) idle.set(child, setTimeout(retire, IDLE_MS, child).unref());
    if ('result' in answer) return answer.result;
    if (answer.code === 'statement_refused') throw new AgentError(answer.code, answer.error);
    throw new AgentError(answer.code?.startsWith('SQLITE_READONLY') ? 'read_only' : 'sql', answer.error);
  }

  function recover(job: Job): Promise<SqlResult> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), RECOVER_MS);
    return perform({ ...job, steps: [RECOVER] }, controller.signal).finally(() => clearTimeout(timer));
  }

  return {
    async run(statements, { signal, maxRows, maxChars }) {
      const steps = statements.map(checkSqlite);
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
        throw new AgentError('config', `There is no SQLite database at ${path}. An empty file will do for a new one.`);
      }
      const writes = statements.some((statement) => statement.writes);
      return limit(perform, { url: pathToFileURL(path).href, steps, writes, maxRows, maxChars }, signal);
    },
    tablesSql: `SELECT name, type ${TABLES} ORDER BY name`,
    definitionsSql: `
      SELECT name, type, (SELECT group_concat(sql, ';' || char(10)) FROM sqlite_schema WHERE tbl_name = t.name COLLATE NOCASE)
      ${TABLES} AND name IN (SELECT value FROM json_each($1)) ORDER BY name`,
    async close() {
      for (const child of idle.keys()) retire(child);
    },
  };
}

/** After an abort it rejects only once the process has gone, and its locks with it. */
function ask(child: ChildProcess, job: Job, signal: AbortSignal): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const kill = (): void => {
      child.ref();
      child.kill('SIGKILL');
    };
    const settle = (): void => {
      signal.removeEventListener('abort', kill);
      child.off('message', answered).off('exit', died).off('error', died);
    };
    const answered = (answer: Answer): void => {
      settle();
      resolve(answer);
    };
    const died = (cause: unknown): void => {
      settle();
      reject(new AgentError('sql_interrupted', causeOfDeath(child), { cause }));
    };
    signal.addEventListener('abort', kill);
    child.on('message', answered).on('exit', died).on('error', died).send(job);
  });
}

function causeOfDeath({ signalCode }: ChildProcess): string {
  if (signalCode === 'SIGKILL') return 'The statement was killed, as any is that needs over 512 MB. Select less.';
  if (signalCode === 'SIGABRT')
    return 'SQLite crashed, as it does on a name in the schema that is not UTF-8. Rename that column with AS.';
  return 'The process for SQLite ended early. Check that the libsql package loads on this platform.';
}
