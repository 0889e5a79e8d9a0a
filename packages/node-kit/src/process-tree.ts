// `leader` is the pid of a process that was spawned with `detached: true`, and so leads a group and a session.
import { readdir, readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';

const MAX_SWEEPS = 10;
// No handler runs when the host is killed, but its pipes close. This waits for that, and then ends the group.
const WATCHDOG = 'read -r _; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0"';

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Whether it is known to be of the tree, whoever its parent is now. */
  readonly belongs: boolean;
}

/** Sends a signal to a process group, and gives whether the group had a process to receive it. */
export function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/**
 * The groups in which processes of a tree still run: the leader's, and those that its descendants began.
 * On Linux, that includes orphans that share its session or have `marker`, a `NAME=value`, in their environment.
 */
export async function groupsUnder(leader: number, marker?: string): Promise<number[]> {
  const all = await (process.platform === 'linux' ? listFromProc(leader, marker) : listFromPs(leader));
  const tree = new Set(all.filter(({ belongs }) => belongs));
  for (const { pid } of tree) for (const other of all) if (other.parent === pid) tree.add(other);
  // A signal for group 1 would go to every process, and one for group 0 to the host's own group.
  return [...new Set([...tree].map(({ group }) => group))].filter((group) => group > 1);
}

/** Kills a process and all that `groupsUnder` finds of its tree, at once. */
export async function killTree(leader: number, marker?: string): Promise<void> {
  if (process.platform === 'win32') {
    await outputOf('taskkill', ['/pid', String(leader), '/T', '/F']);
    return;
  }
  signalGroup(leader, 'SIGKILL');
  // A process that is being killed may have forked since the list was read.
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const groups = await groupsUnder(leader, marker);
    if (groups.length === 0) return;
    for (const group of groups) signalGroup(group, 'SIGKILL');
  }
}

/** Ends the leader's group when this process ends, even by SIGKILL. Returns a function that calls that off. */
export function killWithHost(leader: number): () => Promise<void> {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(leader)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // A system without a shell has no watchdog.
  const gone = new Promise((resolve) => watchdog.on('exit', resolve).on('error', resolve));
  watchdog.unref();
  (watchdog.stdin as Socket | undefined)?.unref();
  return async () => {
    watchdog.ref();
    watchdog.kill('SIGKILL');
    await gone;
  };
}

async function listFromProc(leader: number, marker: string | undefined): Promise<Process[]> {
  const read = (pid: string, file: string): Promise<string> => readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '');
  const found: Process[] = [];
  for (const pid of await readdir('/proc').catch(() => [])) {
    const stat = /^\d+$/.test(pid) ? await read(pid, 'stat') : '';
    // The program's name comes before these, in brackets, and may hold anything.
    const [state, parent, group, session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (!stat || state === 'Z') continue;
    const belongs =
      Number(session) === leader || (!!marker && (await read(pid, 'environ')).split('\0').includes(marker));
    found.push({ pid: Number(pid), parent: Number(parent), group: Number(group), belongs });
  }
  return found;
}

async function listFromPs(leader: number): Promise<Process[]> {
  const table = await outputOf('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=']);
  return [...table.matchAll(/(\d+) +(\d+) +(\d+)/g)].map((row) => {
    const [pid, parent, group] = row.slice(1).map(Number) as [number, number, number];
    return { pid, parent, group, belongs: group === leader };
  });
}

/** What a program printed, which is nothing if it is missing. */
function outputOf(program: string, args: string[]): Promise<string> {
  const { execFile } = process.getBuiltinModule('node:child_process');
  return new Promise((resolve) => execFile(program, args, { windowsHide: true }, (_, stdout) => resolve(stdout)));
}
