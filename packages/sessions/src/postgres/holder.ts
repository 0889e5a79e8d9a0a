import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { sha256 } from '@x/node-kit';

/** Names the space in which this process's id means something: one boot of one machine, or one container on it. */
export function processSpace(): string {
  const marks = [hostname()];
  try {
    if (process.platform === 'linux') {
      marks.push(readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'), readlinkSync('/proc/self/ns/pid'));
    }
  } catch {
    // A space of its own, so that it judges no other process.
    marks.push(crypto.randomUUID());
  }
  return sha256(marks.join('\n')).slice(0, 16);
}

/** Whether a process of this space is known to have ended. */
export function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks.
    process.kill(pid, 0);
    return false;
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
