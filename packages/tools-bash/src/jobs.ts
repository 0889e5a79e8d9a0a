import { AgentError, messageOf, onAbort } from '@x/agent-base';
import { startTimer } from '@x/agent-base/kit';
import { unreadOutput } from './output.js';
import type { Shell } from './shell.js';

const MAX_RUNNING = 16;
const MAX_KEPT = 64;
const MAX_UNREAD_BYTES = 24_000;

/** A command that runs, or ran, in the background. */
export interface BackgroundJob {
  readonly id: string;
  readonly command: string;
  /** The owner of the session that started it. Only that owner's sessions can read or stop the job. */
  readonly owner: string | undefined;
  /** How it ended, such as `exit code 1` or `stopped`. Not set while it runs. */
  readonly ending: string | undefined;
  /** Gives the output since the last read. Before that it waits up to `waitMs`, for the end or for the text `until`. */
  read(options?: { readonly waitMs?: number; readonly until?: string; readonly signal?: AbortSignal }): Promise<string>;
  /** Kills it, with all that it started. */
  stop(): Promise<void>;
}

/** The background jobs of a process. */
export interface BackgroundJobs {
  start(shell: Shell, command: string, owner?: string): BackgroundJob;
  /** Those that run, and the latest that have ended. */
  list(): BackgroundJob[];
  /** Stops them all. They also end when the process does, however that comes about. */
  close(): Promise<void>;
}

/** Holds the jobs that `bashTools({ jobs })` starts. */
export function backgroundJobs(): BackgroundJobs {
  let jobs: BackgroundJob[] = [];
  return {
    start(shell, command, owner) {
      if (jobs.filter(({ ending }) => !ending).length >= MAX_RUNNING) {
        throw new AgentError('command_refused', `${MAX_RUNNING} jobs are running already. Stop one first.`);
      }
      const job = startJob(shell, command, owner);
      jobs = [...jobs.filter(({ ending }, at) => !ending || at > jobs.length - MAX_KEPT), job];
      return job;
    },
    list: () => [...jobs],
    async close() {
      await Promise.all(jobs.map((job) => job.stop()));
    },
  };
}

function startJob(shell: Shell, command: string, owner: string | undefined): BackgroundJob {
  const unread = unreadOutput(MAX_UNREAD_BYTES);
  const stopping = new AbortController();
  const listeners = new Set<(text: string) => void>();
  let ending: string | undefined;
  const tell = (text: string): void => {
    for (const listener of listeners) listener(text);
  };
  const onOutput = (text: string): void => {
    unread.add(text);
    tell(text);
  };
  const ended = shell
    .run(command, { signal: stopping.signal, timeoutMs: Infinity, onOutput })
    .then(
      ({ exitCode, killedJobs }) =>
        (exitCode === null ? 'killed' : `exit code ${exitCode}`) +
        (killedJobs ? ', and what it began with & was killed: leave out the &' : ''),
      (error) => (stopping.signal.aborted ? 'stopped' : `failed: ${messageOf(error)}`),
    )
    .then((how) => {
      ending = how;
      tell('');
    });
  return {
    // Random, so that an id from an earlier process names no job of this one.
    id: `job-${crypto.randomUUID().slice(0, 8)}`,
    command,
    owner,
    get ending() {
      return ending;
    },
    async read({ waitMs = 0, until, signal } = {}) {
      const isDue = (text: string): boolean => ending !== undefined || (!!until && text.includes(until));
      if (waitMs > 0 && !isDue(unread.peek())) {
        let stops: (() => unknown)[] = [];
        await new Promise<void>((resolve) => {
          const listener = (text: string): unknown => isDue(text) && resolve();
          listeners.add(listener);
          stops = [() => listeners.delete(listener), startTimer(waitMs, resolve), onAbort(signal, () => resolve())];
        });
        for (const stop of stops) stop();
      }
      // A reader that has gone must not take the output with it.
      return signal?.aborted ? '' : unread.take();
    },
    stop() {
      stopping.abort();
      return ended;
    },
  };
}
