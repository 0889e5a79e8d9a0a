import { AgentError, type Entry, readSession, type Session, type SessionStore } from '@x/agent-base';
import { listAll } from '@x/agent-base/kit';

/** One agent's log. */
export interface AgentLog {
  readonly session: Session;
  /** As in `root/scout`. */
  readonly path: string;
}

export const ROOT = 'root';

/** A session's log, and then those of its children at any depth. */
export async function readAgents(store: SessionStore, id: string): Promise<[AgentLog, ...AgentLog[]]> {
  const session = await readSession(store, id);
  if (session.entries.length === 0) {
    throw new AgentError('unknown_session', `There is no session "${id}". List them with --list-sessions.`);
  }
  // A council asks no model itself, so its requests do not tell who it is.
  const top = { session, path: (session.parent !== undefined && pathIn(session.entries)) || ROOT };
  const agents: [AgentLog, ...AgentLog[]] = [top];
  for (const childId of await listAll(store, `${id}/`)) {
    const child = await readSession(store, childId);
    // An application may name unrelated sessions `team` and `team/7`.
    if (child.parent === undefined) continue;
    const named = childId.slice(id.length).replace(/\.[^/]*/g, '');
    agents.push({ session: child, path: pathIn(child.entries) ?? top.path + named });
  }
  return agents;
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
