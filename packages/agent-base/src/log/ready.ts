import type { LoggedCall } from './calls.js';
import type { Progress } from './progress.js';

/** The calls that can run now, side by side. A serial call is a barrier, even while it or another waits. */
export function readyCalls({ calls }: Progress): LoggedCall[] {
  const group: LoggedCall[] = [];
  for (const open of calls.values()) {
    if (!open.serial || group.length === 0) group.push(open);
    if (open.serial) break;
  }
  return group.filter((open) => open.waitsFor.size === 0);
}

/** Whether a run can do nothing until a question is answered. */
export function isBlocked(progress: Progress): boolean {
  if (progress.pending.size === 0) return false;
  return [...progress.pending.values()].some(({ callId }) => callId === undefined) || readyCalls(progress).length === 0;
}
