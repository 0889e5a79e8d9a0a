import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { AgentError, onAbort } from '@x/agent-base';
import { startTimer } from '@x/agent-base/kit';
import { groupsUnder, killTree, signalGroup } from '@x/node-kit';
import { wholeLines } from './lines.js';
import { boundedOutput } from './output.js';
import { outputPipes } from './pipes.js';

/** How a command ended. */
export interface CommandResult {
  readonly stdout: string;
  readonly stderr: string;
  /** 128 plus the signal's number if a signal ended the command, and null if it was killed with its shell. */
  readonly exitCode: number | null;
  readonly durationMs: number;
  readonly timedOut: boolean;
  /** Whether the signal ended the command. */
  readonly cancelled: boolean;
  /** Whether background jobs were still running when the shell exited, and so were killed. */
  readonly killedJobs: boolean;
  /** Whether the middle of `stdout` or `stderr` was cut. */
  readonly truncated: boolean;
}

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Launch {
  readonly cwd: string;
  readonly env: Environment;
  readonly timeoutMs: number;
  readonly maxOutputBytes: number;
  readonly signal?: AbortSignal | undefined;
  /** Whether a cancelled command gives its output so far, in place of rejecting. */
  readonly keepOutput?: boolean | undefined;
  readonly onOutput?: ((text: string) => void) | undefined;
}

/** Each command's processes inherit this variable, which finds those that have left its process group. */
const MARKER = 'AGENT_WORKS_COMMAND';
/** Runs its arguments beside a watcher, which kills the group once descriptor 3 closes: when the host has died. */
const SUPERVISOR = `{ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &
"$@" 3<&-; code=$?; kill $!; wait $! 2>/dev/null; exit $code`;
/** How long to wait for the end of output that a daemon may hold open for ever. */
const DRAIN_MS = 200;

export async function runProcess(argv: readonly string[], launch: Launch): Promise<CommandResult> {
  const { cwd, env, timeoutMs, maxOutputBytes, signal, keepOutput, onOutput } = launch;
  signal?.throwIfAborted();
  const id = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  const pipes = process.platform === 'linux' ? await outputPipes() : [];
  const started = performance.now();
  let child: ChildProcess;
  try {
    signal?.throwIfAborted();
    child = spawn('/bin/sh', ['-c', SUPERVISOR, 'sh', ...argv], {
      cwd,
      env: { ...env, [MARKER]: id },
      detached: true,
      stdio: ['ignore', pipes[0]?.writer ?? 'pipe', pipes[1]?.writer ?? 'pipe', 'pipe'],
    });
  } finally {
    for (const { writer } of pipes) closeSync(writer);
  }
  const { pid } = child;
  if (pid === undefined) {
    const [cause] = await once(child, 'error');
    throw new AgentError('config', `No shell could start in ${cwd}. It needs that directory and /bin/sh.`, { cause });
  }
  const readers = [pipes[0]?.reader ?? child.stdout, pipes[1]?.reader ?? child.stderr] as [Readable, Readable];
  const [stdout, stderr] = [boundedOutput(maxOutputBytes), boundedOutput(maxOutputBytes)];
  readers[0].on('data', stdout.add);
  readers[1].on('data', stderr.add);
  for (const reader of readers) {
    const lines = onOutput && wholeLines(onOutput);
    if (lines) reader.on('data', lines.add).on('close', lines.end);
  }
  const closed = Promise.allSettled(readers.map((reader) => once(reader, 'close')));

  let killing: Promise<void> | undefined;
  let cancelled = false;
  const stop = (): void => {
    cancelled = signal?.aborted === true;
    killing ??= killTree(pid, `${MARKER}=${id}`);
  };
  const stopTimer = startTimer(timeoutMs, stop);
  const unsubscribe = onAbort(signal, stop);
  const [exitCode] = await once(child, 'exit');
  const durationMs = Math.round(performance.now() - started);
  stopTimer();
  unsubscribe();
  // A process that has ended and was not yet reaped also answers a signal, so the group is then looked at.
  const killedJobs = !killing && signalGroup(pid, 0) && (await groupsUnder(pid)).includes(pid);
  signalGroup(pid, 'SIGKILL');
  // An agent waits only briefly for a cancelled call, and the search for strays is slow on a busy machine. It goes on.
  if (!(cancelled && keepOutput)) await killing;

  // The extra turn of the event loop reads what is waiting, however late the timer ran.
  const release = (): unknown => setImmediate(() => readers.map((reader) => reader.destroy()));
  const drain = setTimeout(release, DRAIN_MS);
  await closed;
  clearTimeout(drain);
  if (cancelled && !keepOutput) signal?.throwIfAborted();
  const timedOut = killing !== undefined && !cancelled;
  const truncated = stdout.isCut() || stderr.isCut();
  return {
    stdout: stdout.text(),
    stderr: stderr.text(),
    exitCode,
    durationMs,
    timedOut,
    cancelled,
    killedJobs,
    truncated,
  };
}
