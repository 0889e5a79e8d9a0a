import { type ChildProcess, type ChildProcessWithoutNullStreams, execFile } from 'node:child_process';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';

const WINDOWS = process.platform === 'win32';
const GRACE_MS = 2000;
const POLL_MS = 10;
// No handler runs when the host is killed, but its pipes close. This waits for that, and then ends the group.
const WATCHDOG = 'read -r _; kill -s TERM -- "-$0" && sleep 2 && kill -s KILL -- "-$0"';

/** A process and all that it starts. None of them keeps the host alive, or outlives it. */
export interface ProcessGroup {
  readonly child: ChildProcessWithoutNullStreams;
  /** Closes stdin, then sends SIGTERM, then SIGKILL, going on to each step only while a process is left. */
  end(): Promise<void>;
}

export function startGroup(
  command: string,
  args: readonly string[],
  options: { env: Record<string, string>; cwd?: string },
): ProcessGroup {
  const child = spawn(command, args, { ...options, detached: !WINDOWS, windowsHide: true });
  const { pid } = child;
  const watchdog = pid && !WINDOWS ? watch(pid) : undefined;
  release(child);
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;

  async function end(pid: number): Promise<void> {
    child.stdin?.end();
    await until(() => !isRunning());
    if (WINDOWS) {
      if (isRunning()) await new Promise((done) => execFile('taskkill', ['/pid', String(pid), '/T', '/F'], done));
      return;
    }
    for (const name of ['SIGTERM', 'SIGKILL'] as const) {
      if (signal(pid, name)) await until(() => !signal(pid, 0));
    }
    watchdog?.kill('SIGKILL');
    await until(() => !watchdog?.pid || watchdog.signalCode !== null || watchdog.exitCode !== null);
  }

  let ended: Promise<void> | undefined;
  return { child: child as ChildProcessWithoutNullStreams, end: () => (ended ??= pid ? end(pid) : Promise.resolve()) };
}

function watch(pid: number): ChildProcess {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // An image without a shell has no watchdog. Its servers still see their stdin close.
  watchdog.on('error', () => {});
  release(watchdog);
  return watchdog;
}

function release(child: ChildProcess): void {
  child.unref();
  for (const pipe of child.stdio ?? []) (pipe as Socket | null)?.unref();
}

/** Whether the group still had a process to receive it. */
function signal(group: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, name);
  } catch {
    return false;
  }
}

async function until(isDone: () => boolean): Promise<void> {
  for (let waited = 0; waited < GRACE_MS && !isDone(); waited += POLL_MS) await sleep(POLL_MS);
}
