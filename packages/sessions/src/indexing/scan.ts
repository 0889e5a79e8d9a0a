import { AgentError, type SessionStore } from '@x/agent-base';
import { isRecordId, listAll, serial } from '@x/agent-base/kit';
import { Groups } from './groups.js';
import { OWNED_RECORDS, recordSource, sourceTag } from './owned.js';
import { type IndexQuery, matches, type SessionIndex, select, selectDue } from './query.js';
import { catchUp, emptyState, type IndexState } from './state.js';

const AT_ONCE = 8;

/** `work` for each item, a few at a time. */
export async function mapFew<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    results.push(...(await Promise.all(items.slice(start, start + AT_ONCE).map(work))));
  }
  return results;
}

/** The state of a log that the store itself refuses as too new. During a rolling deploy it must not hide the others. */
export function newerState(id: string, thrown: unknown): IndexState {
  if (!(thrown instanceof AgentError && thrown.code === 'newer_format')) throw thrown;
  return { ...emptyState(id), length: 1, isNewer: true };
}

function readState(store: SessionStore, id: string, saved?: IndexState): Promise<IndexState> {
  return catchUp(id, saved, (from) => store.read(id, from)).catch((thrown) => newerState(id, thrown));
}

/** A store of five methods can tell only by giving the lease away for a moment. */
async function isLeased(store: SessionStore, id: string): Promise<boolean> {
  const lease = await store.acquire(id);
  await lease?.release();
  return lease === undefined;
}

/** Looks for the id in the list first, since the log may be long. One that is not there is cheap to read. */
async function exists(store: SessionStore, id: string): Promise<boolean> {
  if (/["-~]$/.test(id)) {
    const after = `${id.slice(0, -1)}${String.fromCharCode(id.charCodeAt(id.length - 1) - 1)}~`;
    if ((await store.list({ after, limit: AT_ONCE })).includes(id)) return true;
  }
  return (await readState(store, id)).length > 0;
}

/** Answers a query from ids in ascending order. In that order, it reads only until the page is full. */
export async function findAmong(
  ids: readonly string[],
  query: IndexQuery,
  stateOf: (id: string) => Promise<IndexState>,
): Promise<IndexState[]> {
  const { newest, after, limit = Infinity } = query;
  const rest = newest || !after ? ids : ids.filter((id) => id > after.id);
  const found: IndexState[] = [];
  for (let start = 0; start < rest.length && (newest || found.length < limit); start += AT_ONCE) {
    const states = await Promise.all(rest.slice(start, start + AT_ONCE).map(stateOf));
    found.push(...states.filter((state) => matches(state, query)));
  }
  return select(found, query);
}

/** Stands in for an index on a store of five methods, by reading its logs. */
export function scanningIndex(store: SessionStore): SessionIndex {
  const stateOf = (id: string) => readState(store, id);
  return {
    async find(query) {
      const { parent, newest, limit } = query;
      // A child's id begins with its parent's. Without this, deleting many sessions would be quadratic.
      if (parent !== undefined) {
        const tag = sourceTag(parent);
        const records = query.conversationsOnly ? [] : await listAll(store, OWNED_RECORDS);
        const below = [...(await listAll(store, `${parent}/`)), ...records.filter((id) => recordSource(id) === tag)];
        return findAmong(below.sort(), query, stateOf);
      }
      if (newest || limit === undefined) return findAmong(await listAll(store), query, stateOf);
      const found: IndexState[] = [];
      for (let after = query.after?.id; ; ) {
        const ids = await store.list({ after, limit });
        found.push(...(await findAmong(ids, { ...query, limit: limit - found.length }, stateOf)));
        if (ids.length < limit || found.length === limit) return found;
        after = ids.at(-1);
      }
    },
    get: stateOf,
    records: (folder) => listAll(store, folder),
    existing: async (ids) => (await mapFew(ids, async (id) => ((await exists(store, id)) ? [id] : []))).flat(),
    follow: (owner) => async () => {
      const ids = (await listAll(store)).filter((id) => !isRecordId(id));
      const owned = await findAmong(ids, { owner }, stateOf);
      return new Map(owned.map(({ id, createdAt, length }) => [id, { life: createdAt, size: length }]));
    },
    isDriven: (id) => isLeased(store, id),
    due: async (query) => selectDue(await mapFew(await listAll(store), stateOf), query),
    watchDue: () => () => {},
  };
}

/** An index in this process, for a store that tells of every change. */
export function memoryIndex(store: SessionStore & Required<Pick<SessionStore, 'watchAll'>>): SessionIndex {
  const states = new Map<string, IndexState>();
  /** The sessions that changed since they were read, and whether each was deleted meanwhile. */
  const changed = new Map<string, boolean>();
  const groups = new Groups();
  const inOrder = serial();
  let isListed = false;
  store.watchAll((id, change) => changed.set(id, change === 'delete' || changed.get(id) === true));

  const current = () =>
    inOrder(async () => {
      if (!isListed) for (const id of await listAll(store)) changed.set(id, true);
      isListed = true;
      for (const [id, wasDeleted] of [...changed]) {
        changed.delete(id);
        const state = await readState(store, id, wasDeleted ? undefined : states.get(id)).catch((thrown) => {
          changed.set(id, true);
          throw thrown;
        });
        groups.update(state, wasDeleted);
        if (state.length > 0) states.set(id, state);
        else states.delete(id);
      }
      return states.values();
    });

  return {
    find: async (query) => select(await current(), query),
    get: (id) => readState(store, id),
    records: (folder) => current().then(() => [...groups.inFolder(folder).keys()]),
    existing: (ids) => current().then(() => ids.filter((id) => states.has(id))),
    follow: (owner) => () => current().then(() => new Map(groups.ofOwner(owner))),
    isDriven: (id) => isLeased(store, id),
    due: async (query) => selectDue(await current(), query),
    watchDue(listener) {
      let timer: NodeJS.Timeout | undefined;
      // One call for a burst of appends, by when their driver has mostly released its lease.
      const stop = store.watchAll(() => {
        timer ??= setTimeout(() => {
          timer = undefined;
          listener();
        }, 10);
      });
      return () => {
        stop();
        clearTimeout(timer);
      };
    },
  };
}
