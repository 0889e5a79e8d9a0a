import type { Entry } from '@x/agent-base';
import { Identity } from '@x/agent-base/kit';
import type { SessionLog } from './shapes.js';

export const ROOT = 'root';

/** One agent's log, with a path such as `root/scout`. */
export interface AgentLog extends SessionLog {
  readonly path: string;
}

/** A session's log, and then those of its children at any depth. */
export type Family<Log = SessionLog> = readonly [Log, ...Log[]];

/** Whose session a log is, and whose child. */
export function identityOf({ id, entries }: SessionLog): Identity {
  const identity = new Identity(id);
  for (const [position, entry] of entries.entries()) identity.apply(entry, position);
  return identity;
}

/** Groups logs under those whose parents are not among them. */
export function familiesOf(logs: readonly SessionLog[]): Family[] {
  const children = new Map<string | undefined, SessionLog[]>(logs.map(({ id }) => [id, []]));
  const roots: SessionLog[] = [];
  for (const log of logs) (children.get(identityOf(log).parent) ?? roots).push(log);
  const familyOf = (log: SessionLog): Family => [log, ...(children.get(log.id) ?? []).flatMap(familyOf)];
  return roots.map(familyOf);
}

export function withPaths([top, ...children]: Family, isChild: boolean): Family<AgentLog> {
  // A council asks no model itself, so its requests do not tell who it is.
  const path = (isChild && pathIn(top.entries)) || ROOT;
  const fromId = ({ id }: SessionLog): string => path + id.slice(top.id.length).replace(/\.[^/]*/g, '');
  return [{ ...top, path }, ...children.map((log) => ({ ...log, path: pathIn(log.entries) ?? fromId(log) }))];
}

/** A log also holds the requests of the agents below it, whose paths are longer. */
function pathIn(entries: readonly Entry[]): string | undefined {
  let shortest: string | undefined;
  for (const entry of entries) {
    if (entry.type !== 'request') continue;
    const { path = ROOT } = entry;
    if (shortest === undefined || path.length < shortest.length) shortest = path;
  }
  return shortest;
}

/** A child's log may begin with a copy of its parent's conversation: before its first run, or as a run with no key or request. */
export function firstOwnEntry(entries: readonly Entry[]): number {
  const [opening] = entries;
  const firstStart = entries.findIndex(({ type }) => type === 'start');
  if (opening?.type !== 'start') return Math.max(0, firstStart);
  if (opening.parent === undefined || opening.key !== undefined) return 0;
  const end = entries.findIndex(({ type }) => type === 'stop' || type === 'request');
  return entries[end]?.type === 'stop' ? end + 1 : 0;
}
