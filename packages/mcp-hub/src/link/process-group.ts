import { type ChildProcess, type ChildProcessWithoutNullStreams, execFile } from 'node:child_process';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';

const WINDOWS = process.platform === 'win32';
const GRACE_MS = 2000;
const POLL_MS = 10;
// No handler runs when the host is killed, but its pipes close. This waits for that, and then ends the group.
const WATCHDOG = 'read -r _; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0"';

type Row = [pid: number, parent: number, group: number];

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
    // Asked first: once the server has gone, nothing ties a child with a group of its own to it.
    const groups = WINDOWS ? [] : await groupsUnder(pid);
    child.stdin?.end();
    await until(() => !isRunning());
    if (WINDOWS && isRunning()) await run('taskkill', ['/pid', String(pid), '/T', '/F']);
    for (const name of ['SIGTERM', 'SIGKILL'] as const) {
      const left = groups.filter((group) => signal(group, name));
      await until(() => !left.some((group) => signal(group, 0)));
    }
    watchdog?.kill('SIGKILL');
    await until(() => !watchdog?.pid || watchdog.signalCode !== null || watchdog.exitCode !== null);
  }

  let ended: Promise<void> | undefined;
  return { child: child as ChildProcessWithoutNullStreams, end: () => (ended ??= pid ? end(pid) : Promise.resolve()) };
}

/** This group, and those that its descendants have begun, as a browser does. Without `ps`, only this one. */
async function groupsUnder(leader: number): Promise<number[]> {
  const table = await run('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=']);
  const rows = [...table.matchAll(/(\d+) +(\d+) +(\d+)/g)].map((row) => row.slice(1).map(Number) as Row);
  const family = new Set(rows.filter(([, , group]) => group === leader));
  for (const [pid] of family) for (const row of rows) if (row[1] === pid) family.add(row);
  return [...new Set([leader, ...[...family].map(([, , group]) => group)])].filter((group) => group > 1);
}

/** What a program printed, which is nothing if it is missing. */
function run(program: string, args: string[]): Promise<string> {
  return new Promise((resolve) => execFile(program, args, { windowsHide: true }, (_, stdout) => resolve(stdout)));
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
