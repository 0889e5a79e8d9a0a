// The program in which SQLite runs. libsql steps through rows on the calling thread, where nothing can interrupt it,
// and aborts on a name that is not UTF-8. A process can be killed, and can die alone.
import { Worker } from 'node:worker_threads';
import type { SqlResult } from '../rows.js';
import { execute } from './execute.js';
import type { Job } from './job.js';

export type Answer = { readonly result: SqlResult } | { readonly error: string; readonly code?: string };

/** Runs on its own thread, since a runaway query never gives this one back. */
const WATCHDOG = `const { workerData: host } = require('node:worker_threads');
setInterval(() => {
  if (process.ppid !== host || process.memoryUsage.rss() > 2 ** 29) process.kill(process.pid, 'SIGKILL');
}, 25);`;

function serve(host: number): void {
  new Worker(WATCHDOG, { eval: true, workerData: host }).unref();
  let sweepIsDue = false;
  process.on('message', (job: Job) => {
    process.send?.(answer(job));
    // libsql frees a connection's memory and file only when its statements are collected.
    if (sweepIsDue) return;
    sweepIsDue = true;
    setTimeout(() => {
      sweepIsDue = false;
      globalThis.gc?.();
    }, 100).unref();
  });
}

function answer(job: Job): Answer {
  try {
    return { result: execute(job) };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { error: message, code };
  }
}

if (process.argv[2] === '--serve-sqlite') serve(Number(process.argv[3]));
