import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupsUnder, killTree, killWithHost, signalGroup } from '@x/node-kit';
import spawn from 'cross-spawn';

const WINDOWS = process.platform === 'win32';
/** Descendants inherit this variable, so they can be found after the server has crashed. */
const MARKER = 'AGENT_WORKS_MCP_PROCESS';
const GRACE_MS = 2000;
const POLL_MS = 10;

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
  const id = randomUUID();
  const env = { ...options.env, [MARKER]: id };
  const child = spawn(command, args, { ...options, env, detached: !WINDOWS, windowsHide: true });
  const { pid } = child;
  const stopWatchdog = pid && !WINDOWS ? killWithHost(pid) : undefined;
  child.unref();
  for (const pipe of child.stdio ?? []) (pipe as Socket | null)?.unref();
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;

  async function end(pid: number): Promise<void> {
    // Asked first: once the server has gone, only the marker ties a child with a group of its own to it.
    const groups = WINDOWS ? [] : [...new Set([pid, ...(await groupsUnder(pid, `${MARKER}=${id}`))])];
    child.stdin?.end();
    await until(() => !isRunning());
    if (WINDOWS && isRunning()) await killTree(pid);
    for (const name of ['SIGTERM', 'SIGKILL'] as const) {
      const left = groups.filter((group) => signalGroup(group, name));
      await until(() => !left.some((group) => signalGroup(group, 0)));
    }
    await stopWatchdog?.();
  }

  let ended: Promise<void> | undefined;
  return { child: child as ChildProcessWithoutNullStreams, end: () => (ended ??= pid ? end(pid) : Promise.resolve()) };
}

async function until(isDone: () => boolean): Promise<void> {
  for (let waited = 0; waited < GRACE_MS && !isDone(); waited += POLL_MS) await sleep(POLL_MS);
}
