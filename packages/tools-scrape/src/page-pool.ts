import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { AgentError, abortable, onAbort } from '@x/agent-base';
import pLimit from 'p-limit';
import type { PageContent } from './page.js';
import type { Answer, Job } from './page-process.js';

const MAX_HEAP_MB = 320;
const IDLE_MS = 30_000;
/** Shared by all scrapers, so that memory is bounded however many there are. One slow page does not hold up the rest. */
const limit = pLimit(2);
const idle = new Map<ChildProcess, NodeJS.Timeout>();

/** Reads a page in a child process, which leaves this one's event loop and memory alone. */
export function readPageApart(job: Job, signal: AbortSignal | undefined): Promise<PageContent> {
  const read = async (): Promise<PageContent> => {
    signal?.throwIfAborted();
    const child = take();
    const unsubscribe = onAbort(signal, () => retire(child));
    const answer = await ask(child, job).finally(unsubscribe);
    if (!child.killed) rest(child);
    if ('content' in answer) return answer.content;
    throw new AgentError(answer.code, answer.message);
  };
  return abortable(limit(read), signal);
}

function take(): ChildProcess {
  for (const [child, timer] of idle) {
    clearTimeout(timer);
    idle.delete(child);
    child.ref();
    return child;
  }
  const child = fork(createRequire(import.meta.url).resolve('@x/tools-scrape/page-process'), ['--read-pages'], {
    serialization: 'advanced',
    execArgv: [`--max-old-space-size=${MAX_HEAP_MB}`],
    env: { ...process.env, NODE_OPTIONS: undefined },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  child.channel?.unref();
  return child.on('exit', () => retire(child)).on('error', () => {});
}

function rest(child: ChildProcess): void {
  child.unref();
  idle.set(child, setTimeout(retire, IDLE_MS, child).unref());
}

function retire(child: ChildProcess): void {
  clearTimeout(idle.get(child));
  idle.delete(child);
  child.kill('SIGKILL');
}

function ask(child: ChildProcess, job: Job): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const answered = (answer: Answer): void => {
      child.off('exit', died).off('error', died);
      resolve(answer);
    };
    const died = (cause: unknown): void =>
      reject(
        child.signalCode
          ? new AgentError('too_large', `${job.url} needs over ${MAX_HEAP_MB} MB to read. Use another source.`)
          : new AgentError('config', 'The process that reads pages ended early. Do not bundle this package.', {
              cause,
            }),
      );
    child.once('message', answered).on('exit', died).on('error', died).send(job);
  });
}
