import { AgentError, type Lease, type SessionStore } from '@x/agent-base';
import { checkConversationId, checkOptions, isRecordId } from '@x/agent-base/kit';
import { checkNames } from './errors.js';
import { deleteIdle, extrasOf } from './indexing/extras.js';
import { mapFew } from './indexing/scan.js';
import type { IndexState } from './indexing/state.js';

const MAX_PASSES = 10;

/** Options for `deleteSession`. */
export interface DeleteSessionOptions {
  /** Also deletes its forks in this store, and theirs. By default they stay, as conversations of their own. */
  readonly forks?: boolean;
}

/**
 * Deletes a session, if there is one, with the sessions of its child agents and the records made from them.
 * Unlike `store.delete`, it refuses while a run is driving any of them.
 */
export async function deleteSession(
  store: SessionStore,
  session: string,
  options: DeleteSessionOptions = {},
): Promise<void> {
  checkConversationId(session);
  checkOptions('deleteSession()', options, ['forks']);
  const { index } = extrasOf(store);
  const sessions = new Set([session]);
  if (options.forks)
    for (const id of sessions) for (const fork of await index.find({ forkOf: id })) sessions.add(fork.id);
  // Forks first, so that after a failure the rest can still be found.
  for (const id of [...sessions].reverse()) await deleteFamily(store, id);
}

/**
 * Deletes every session of an owner, with their children and forks, and gives the ids. Sessions that a run is
 * driving stay, and it then rejects with `session_busy`. Calling it again deletes what is left.
 */
export async function deleteOwner(store: SessionStore, owner: string): Promise<string[]> {
  checkNames({ owner: owner ?? null });
  const deleted = new Set<string>();
  // A schedule that fires meanwhile begins a session, and moves to another id.
  for (let passes = 0; ; passes++) {
    const owned = await extrasOf(store).index.find({ owner });
    if (owned.length === 0) return [...deleted].sort();
    if (passes === MAX_PASSES) {
      throw new AgentError('session_busy', 'This owner keeps getting new sessions. Stop what starts them.');
    }
    for (const id of await deleteOwned(store, owned)) deleted.add(id);
  }
}

async function deleteOwned(store: SessionStore, owned: readonly IndexState[]): Promise<string[]> {
  const { index } = extrasOf(store);
  const ids = new Set(owned.map(({ id }) => id));
  const roots = owned.filter(({ parent }) => parent === undefined || !ids.has(parent));
  // A fork has its original's owner, unless it was made before the original had one.
  const unowned = await index.find({ unownedForks: true });
  const forks: IndexState[] = [];
  for (const id of ids) {
    for (const fork of unowned) if (fork.forkOf === id && !ids.has(fork.id) && ids.add(fork.id)) forks.push(fork);
  }
  if (await deleteIdle(store, [...ids])) return [...ids];

  const deleted: string[] = [];
  /** The originals of such forks that stay. Without them, the next call could not find those forks. */
  const kept = new Set<string | undefined>();
  let busy: AgentError | undefined;
  async function remove({ id }: IndexState): Promise<boolean> {
    if (kept.has(id)) return false;
    try {
      deleted.push(...(await deleteFamily(store, id)));
      return true;
    } catch (thrown) {
      if (!(thrown instanceof AgentError && thrown.code === 'session_busy')) throw thrown;
      busy ??= thrown;
      return false;
    }
  }
  for (const fork of forks.reverse()) if (!(await remove(fork))) kept.add(fork.forkOf);
  await mapFew(roots, remove);
  if (busy) throw busy;
  return deleted;
}

/** Deletes a session and all below it, or none of them. */
async function deleteFamily(store: SessionStore, session: string): Promise<string[]> {
  const { index } = extrasOf(store);
  const family = new Set([session]);
  const leases: Lease[] = [];
  try {
    if (!(await deleteIdle(store, [session]))) {
      for (const id of family) {
        const lease = await store.acquire(id);
        if (!lease) throw new AgentError('session_busy', `Session "${id}" is running. Cancel the run or let it end.`);
        leases.push(lease);
        if (!isRecordId(id)) for (const child of await index.find({ parent: id })) family.add(child.id);
      }
      // Children first, so that after a failure the rest can still be found.
      for (const id of [...family].reverse()) await store.delete(id);
    }
    // Records are written with no lease on their session, so one may have come meanwhile. Its writer sees any later case.
    const late = isRecordId(session) ? [] : await index.find({ parent: session });
    for (const { id } of late) if (isRecordId(id)) await store.delete(id);
    return [...family];
  } finally {
    await Promise.all(leases.map((lease) => lease.release()));
  }
}
