import { createRequire } from 'node:module';
import { AgentError } from '@x/agent-base';
import { type ProcessPool, processPool } from '@x/node-kit';
import type { PageContent } from './page.js';
import type { Answer, Job } from './page-process.js';

const MAX_HEAP_MB = 320;

/** Shared by all scrapers, so that memory is bounded however many there are. */
const pool: ProcessPool<Job, Answer> = /* @__PURE__ */ processPool({
  program: () => createRequire(import.meta.url).resolve('@x/tools-scrape/page-process'),
  args: ['--read-pages'],
  execArgv: [`--max-old-space-size=${MAX_HEAP_MB}`],
  // With two, one slow page does not hold up the rest.
  size: 2,
  idleMs: 30_000,
  explainExit: (signal, cause, job) =>
    signal
      ? new AgentError('too_large', `${job.url} needs over ${MAX_HEAP_MB} MB to read. Use another source.`)
      : new AgentError('config', 'The process that reads pages ended early. Do not bundle this package.', { cause }),
});

/** Reads a page in a child process, which leaves this one's event loop and memory alone. */
export async function readPageApart(job: Job, signal: AbortSignal | undefined): Promise<PageContent> {
  const answer = await pool.run(job, signal);
  if ('content' in answer) return answer.content;
  throw new AgentError(answer.code, answer.message);
}
