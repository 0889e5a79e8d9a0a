import type { Entry, EntryOf } from '@x/agent-base';

/** The positions of the `request` entries of a session's own steps. Retries count; side requests and children's do not. */
export function stepRequests(entries: readonly Entry[]): number[] {
  const steps = entries.flatMap((entry, position) =>
    entry.type === 'request' && entry.purpose === 'step' ? { entry, position } : [],
  );
  // In a child's log its own requests have a path too. A session makes a request before any child of its can.
  const isChild = entries.some((entry) => entry.type === 'start' && entry.parent !== undefined);
  const first = steps[0]?.entry;
  const ownPath = isChild || first?.v === 1 ? first?.path : undefined;
  return steps.filter(({ entry }) => entry.sent || entry.path === ownPath).map(({ position }) => position);
}

/** A step's `request` entry, and how many entries its messages follow from. */
export interface Step {
  readonly entry: EntryOf<'request'>;
  readonly position: number;
  readonly from: number;
}

/** The step at a position, or for a `reply`, the request that gave it. */
export function stepAt(entries: readonly Entry[], position: number): Step | undefined {
  const isReply = entries[position]?.type === 'reply';
  const found = stepRequests(entries).findLast((at) => (isReply ? at < position : at === position));
  // Middleware, hosted work and imports give replies with no request.
  if (found === undefined || entries.slice(found, position).some(({ type }) => type === 'reply')) return undefined;
  const entry = entries[found] as EntryOf<'request'>;
  return { entry, position: found, from: Math.min(entry.sent?.from ?? found, found) };
}
