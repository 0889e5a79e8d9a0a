// A long session is opened from a saved state of its reducers, and from the recent entries that the model still sees.
// The state is derived, so whenever it is missing or in doubt, the log is read from its start.
import type { Entry } from './entry.js';
import type { Identity } from './identity.js';
import { isSameEntry, sizeOf } from './loaded.js';
import { Log } from './log.js';
import { lookUpIn, referTo } from './references.js';
import { isAtRest, restoreProgress, saveProgress } from './saved-progress.js';
import type { Reducer } from './session.js';
import type { States } from './states.js';
import type { SessionStore } from './store.js';
import type { View } from './view.js';

/** Raise it when a reducer of the kernel changes. */
const VERSION = 1;
/** A state is saved only if that spares later readers more characters than this. */
const MIN_SPARED = 64_000;

interface Saved {
  readonly v: number;
  readonly needsAll?: undefined;
  /** The first entry to load, the number that the reducers have read, and the last of those. */
  readonly first: number;
  readonly length: number;
  readonly last: Pick<Entry, 'at' | 'type'>;
  readonly damaged: number;
  readonly progress: ReturnType<typeof saveProgress>;
  readonly view: ReturnType<View['save']>;
  readonly identity: ReturnType<Identity['save']>;
  readonly states: ReturnType<States['save']>;
}

/** Reads a session, from its saved state if it has one that fits. */
export async function restoreLog(store: SessionStore, id: string): Promise<Log> {
  // If the store is away, reading the log says so.
  const text = await store.readState?.(id).catch(() => undefined);
  const log = (text && (await fromState(store, id, text).catch(() => undefined))) || new Log(id, store);
  if (log.length === 0) await log.catchUp();
  return log;
}

async function fromState(store: SessionStore, id: string, text: string): Promise<Log | undefined> {
  const saved: Saved = JSON.parse(text);
  const log = new Log(id, store);
  if (saved.needsAll) {
    log.needsAll = log.saved.needsAll = true;
    return log;
  }
  if (saved.v !== VERSION) return undefined;
  const entries = await store.read(id, saved.first);
  const known = entries.slice(0, saved.length - saved.first);
  if (!isSameEntry(entries[saved.length - saved.first - 1], saved.last)) return undefined;
  if (damagedAmong(known) !== saved.damaged) return undefined;
  log.loaded.prepend(saved.first, known);
  const fromRef = lookUpIn(log.loaded);
  restoreProgress(log.progress, saved.progress, fromRef);
  log.view.restore(saved.view, fromRef);
  log.identity.restore(saved.identity);
  log.states.restore(saved.states);
  Object.assign(log.saved, { first: saved.first, size: text.length });
  log.apply(entries.slice(known.length));
  return log;
}

function damagedAmong(entries: readonly Entry[]): number {
  return entries.filter(({ type }) => type === 'damaged').length;
}

/** Saves a session's state if that is worth its cost. Gives whether the log is now best opened anew, to free its old entries. */
export async function saveState(log: Log, reducers: readonly Reducer<unknown>[]): Promise<boolean> {
  const { store, progress, view, loaded, saved } = log;
  // While no edit has hidden anything, the model sees the whole log.
  if (!store?.saveState || view.edits === 0 || saved.needsAll) return false;
  if (log.needsAll) return store.saveState(log.id, JSON.stringify({ v: VERSION, needsAll: true }));
  const hasChanged = view.edits !== saved.checkedEdits || loaded.size > saved.checkedSize + MIN_SPARED;
  if (!(hasChanged || saved.isBehind) || !isAtRest(progress) || !view.isAtRest) return false;
  saved.checkedEdits = view.edits;
  saved.checkedSize = loaded.size;
  const { first, spared } = firstToLoad(log);
  if (spared < MIN_SPARED + saved.size / 2 && !saved.isBehind) return false;

  for (const reducer of [...reducers, ...log.states.reducers]) log.reduce(reducer);
  const entries = log.slice(first);
  const toRef = referTo(entries, first);
  const { at, type } = loaded.at(log.length - 1) as Entry;
  const state: Saved = {
    v: VERSION,
    first,
    length: log.length,
    last: { at, type },
    damaged: damagedAmong(entries),
    progress: saveProgress(progress, toRef),
    view: view.save(toRef),
    identity: log.identity.save(),
    states: log.states.save(),
  };
  const text = JSON.stringify(state);
  const { wasLoaded } = saved;
  Object.assign(saved, { first, size: text.length, isBehind: false, wasLoaded: false });
  return (await store.saveState(log.id, text)) && !wasLoaded;
}

/**
 * Where readers should begin. The newest run is always loaded, and earlier entries as far back as the model sees most
 * of them. What it sees of the rest is copied into the state. `spared` is what readers gain, less the cost of saving.
 */
function firstToLoad({ loaded, messages, run, saved }: Log): { first: number; spared: number } {
  const seen = new Set<unknown>(messages.map(({ content }) => content));
  let first = run.position;
  let [balance, best, kept, later] = [0, 0, 0, 0];
  for (let position = loaded.end - 1; position >= saved.first; position--) {
    const entry = loaded.at(position) as Entry;
    const size = sizeOf(entry);
    later += size;
    if (position < run.position) balance += 'content' in entry && seen.has(entry.content) ? size : -size;
    if (position >= run.position || balance > best) [first, best, kept] = [position, balance, later];
  }
  return { first, spared: best - balance - kept / 2 };
}
