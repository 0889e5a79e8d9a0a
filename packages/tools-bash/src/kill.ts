import { readdir, readFile } from 'node:fs/promises';

/** Each command's processes inherit this variable, which finds those that have left its process group. */
export const MARKER = 'AGENT_WORKS_COMMAND';
const MAX_SWEEPS = 10;

/** Kills a process or, given a negative id, a group. It may well be gone already. */
export function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {}
}

/** Kills a command's group and then, where there is a `/proc`, whatever shares its session or carries its marker. */
export async function killAll(leader: number, id: string): Promise<void> {
  kill(-leader);
  // One that is being killed may have forked since the list was read.
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const pids = (await readdir('/proc').catch(() => [])).filter((name) => /^\d+$/.test(name));
    let found = false;
    for (const pid of pids) {
      if (!(await belongs(pid, leader, id).catch(() => false))) continue;
      kill(Number(pid));
      found = true;
    }
    if (!found) return;
  }
}

async function belongs(pid: string, leader: number, id: string): Promise<boolean> {
  const stat = await readFile(`/proc/${pid}/stat`, 'latin1');
  const [state, , , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (state === 'Z') return false;
  return Number(session) === leader || (await readFile(`/proc/${pid}/environ`)).includes(`${MARKER}=${id}\0`);
}
