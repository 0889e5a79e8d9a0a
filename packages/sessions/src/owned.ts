import type { SessionStore } from '@x/agent-base';
import { extrasOf } from './indexing/extras.js';
import type { LogMark } from './indexing/query.js';

/** A session that was deleted and begun again is in both lists. */
export interface OwnerChanges {
  readonly changed: readonly string[];
  readonly deleted: readonly string[];
}

/** The ids of the records in a `recordFolder`, in no order. */
export function listRecords(store: SessionStore, folder: string): Promise<readonly string[]> {
  return extrasOf(store).index.records(folder);
}

/** Those of some sessions that have entries. */
export async function existingSessions(store: SessionStore, ids: readonly string[]): Promise<Set<string>> {
  return new Set(ids.length > 0 ? await extrasOf(store).index.existing(ids) : []);
}

/**
 * Gives a function that tells which of an owner's sessions and children any process has changed since it was last
 * called, and the first time names all. The steps of a run count once it ends or pauses. Call it once at a time.
 */
export function followOwner(store: SessionStore, owner: string): () => Promise<OwnerChanges> {
  const marks = extrasOf(store).index.follow(owner);
  const known = new Map<string, LogMark>();
  return async () => {
    const present = await marks();
    const changed: string[] = [];
    const deleted: string[] = [];
    for (const [id, mark] of present) {
      const old = known.get(id);
      if (old?.life === mark.life && old.size === mark.size) continue;
      if (old && old.life !== mark.life) deleted.push(id);
      changed.push(id);
      known.set(id, mark);
    }
    if (known.size > present.size)
      for (const id of known.keys()) if (!present.has(id) && known.delete(id)) deleted.push(id);
    return { changed, deleted };
  };
}
