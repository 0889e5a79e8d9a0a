import { AgentError, type Lease, type SessionStore } from '@x/agent-base';

// The notes by which @x/multi-agent marks a child: in its parent's log, and in its own.
const SPAWNED = 'multi-agent.child:';
const TURN = 'multi-agent.turn';
const PAGE = 1000;

/**
 * Deletes a session, if there is one, with the sessions of its child agents.
 * Unlike `store.delete`, it refuses while a run is driving any of them.
 */
export async function deleteSession(store: SessionStore, session: string): Promise<void> {
  const family = new Set([session]);
  const leases: Lease[] = [];
  try {
    for (const id of family) {
      const lease = await store.acquire(id);
      if (!lease) throw new AgentError('session_busy', `Session "${id}" is running. Cancel the run or let it end.`);
      leases.push(lease);
      for (const child of await childrenOf(store, id)) family.add(child);
    }
    // Children first, so that after a failure the rest can still be found.
    for (const id of [...family].reverse()) await store.delete(id);
  } finally {
    await Promise.all(leases.map((lease) => lease.release()));
  }
}

/** A child's id begins with its parent's and a slash, but so can a user's own. Only the notes tell them apart. */
async function childrenOf(store: SessionStore, parent: string): Promise<string[]> {
  const prefix = `${parent}/`;
  const below: string[] = [];
  for (let after: string | undefined = prefix; after !== undefined; ) {
    const page: string[] = (await store.list({ after, limit: PAGE })).filter((id) => id.startsWith(prefix));
    below.push(...page);
    after = page[PAGE - 1];
  }
  if (below.length === 0) return [];
  const noted = await noteKeys(store, parent);
  const children: string[] = [];
  for (const id of below) {
    const isDirect = !id.includes('/', prefix.length);
    if (noted.has(SPAWNED + id) || (isDirect && (await noteKeys(store, id)).has(TURN))) children.push(id);
  }
  return children;
}

async function noteKeys(store: SessionStore, session: string): Promise<Set<string>> {
  return new Set((await store.read(session)).flatMap((entry) => (entry.type === 'note' ? entry.key : [])));
}
