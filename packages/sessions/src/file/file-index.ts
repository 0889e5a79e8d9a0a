import fs from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { SessionStore } from '@x/agent-base';
import {
  type DuePage,
  type DueQuery,
  digestOf,
  type IndexQuery,
  type SessionIndex,
  selectDue,
} from '../indexing/query.js';
import { findAmong, mapFew, scanningIndex } from '../indexing/scan.js';
import type { IndexState } from '../indexing/state.js';
import { bootTime, type IndexFiles } from './index-files.js';
import { isHeld } from './locks.js';
import { dueFolder, foldersFor, markersOf, parseDue, recordMarkers } from './markers.js';
import { idOf, idsOf, LOCK, logNames, nameOf } from './names.js';
import { findNewest } from './newest.js';
import { followFiles, logStats, recordsIn } from './owned.js';

/** The time of a machine's start is worked out from two clocks, which drift apart. */
const SAME_BOOT_MS = 10_000;
/** A folder can change again within the tick of its time, so only an older time shows that it has not changed. */
const SETTLED_MS = 2000;
const MAX_LISTINGS = 100;
/** With more matches than this, the newest are found sooner by time than by reading the state of each. */
const MAX_SORTED = 1000;
const READS_BETWEEN_PAUSES = 500;
/** The directory can be read, but no index can be written. */
const UNWRITABLE = new Set(['EROFS', 'EACCES', 'EPERM', 'ENOSPC', 'EDQUOT']);

interface Host extends Pick<SessionIndex, 'watchDue'> {
  readonly store: SessionStore;
  explain(thrown: unknown): never;
}

/** Answers queries from the index of a `fileStore`. Markers say where to look, and a session's state decides. */
export function fileIndex(files: IndexFiles, { store, explain, watchDue }: Host): SessionIndex {
  const { root } = files;
  const listings = new Map<string, { readonly mtimeMs: number; readonly names: readonly string[] }>();
  let checking: Promise<void> | undefined;
  let isFirstUse = true;
  let reads = 0;
  /** The ids in each listing of records that was made with the index in order. */
  const recordIds = new WeakMap<readonly string[], readonly string[]>();

  /** Reading blocks, so a long query lets other work in. */
  async function stateOf(id: string): Promise<IndexState> {
    if (++reads % READS_BETWEEN_PAUSES === 0) await yieldToOthers();
    return files.stateOf(id);
  }

  /** Builds what is missing, such as the part of a log that was copied in, and repairs what a crash has left. */
  async function prepare(): Promise<void> {
    checking ??= check().finally(() => {
      checking = undefined;
    });
    await checking;
    await mapFew(idsOf(root, files.names('stale')), (id) => files.repair(id));
  }

  async function check(): Promise<void> {
    const { stamp } = files;
    const isSameBoot = stamp !== undefined && Math.abs(stamp.bootAt - bootTime()) < SAME_BOOT_MS;
    if (isSameBoot && stamp.listedAt !== undefined && !isFirstUse) return;
    const mtimeMs = fs.statSync(root, { throwIfNoEntry: false })?.mtimeMs;
    if (mtimeMs === undefined) return;
    if (!isSameBoot || stamp.listedAt !== mtimeMs) {
      const listedAt = Date.now() - mtimeMs > SETTLED_MS ? mtimeMs : 0;
      const [logs, known] = [new Set(await logNames(root)), new Set(files.names('states'))];
      const doubtful = [...logs].filter((name) => !known.delete(name) || !isSameBoot).concat([...known]);
      await mapFew(idsOf(root, doubtful), async (id) => {
        // After a power cut, a state can be there without its markers.
        const isWhole = markersOf(await stateOf(id)).every((marker) => fs.existsSync(files.path(marker)));
        if (!isWhole) await files.repair(id, { wait: true });
      });
      files.stamp = { bootAt: bootTime(), listedAt };
    }
    isFirstUse = false;
  }

  /** The state of a session that a marker led to. A marker that should not be there is removed. */
  async function follow(id: string, marker: string): Promise<IndexState> {
    const state = await stateOf(id);
    if (!markersOf(state).includes(marker)) await files.repair(id, { suspect: marker });
    return state;
  }

  async function stateAt(name: string, marker: string): Promise<IndexState | undefined> {
    const id = idOf(root, name);
    return id === undefined ? undefined : follow(id, marker);
  }

  async function find(query: IndexQuery): Promise<IndexState[]> {
    await prepare();
    const [first, ...others] = foldersFor(query);
    if (first === undefined && query.newest) return findNewest({ listing, stateAt }, query);
    if (first === undefined) return findAmong(idsOf(root, await logNames(root)), query, stateOf);
    const names = files.names(first).filter((name) => others.every((at) => fs.existsSync(files.path(`${at}/${name}`))));
    if (query.newest && names.length > MAX_SORTED) return findNewest({ listing, stateAt }, query, new Set(names));
    return findAmong(idsOf(root, names), query, (id) => follow(id, `${first}/${nameOf(id)}`));
  }

  /** A folder's names in order. It is read again only if it has changed, since `due` is asked all the time. */
  function listing(folder: string): readonly string[] {
    const mtimeMs = fs.statSync(files.path(folder), { throwIfNoEntry: false })?.mtimeMs;
    if (mtimeMs === undefined) return [];
    const known = listings.get(folder);
    if (known?.mtimeMs === mtimeMs) return known.names;
    const isSettled = Date.now() - mtimeMs > SETTLED_MS;
    const names = files.names(folder).sort();
    if (listings.size >= MAX_LISTINGS) listings.clear();
    if (isSettled) listings.set(folder, { mtimeMs, names });
    return names;
  }

  /** The markers that are due, longest first, and a time before which no other is. */
  function dueMarkers({ agent, before }: DueQuery) {
    const agents = agent === undefined ? files.names('due').map((digest) => `due/${digest}`) : [dueFolder(agent)];
    let next = Infinity;
    function* upToNow(folder: string): Generator<string> {
      for (const name of listing(folder)) {
        const time = Number.parseInt(name, 10);
        if (time <= before) yield name;
        else if (time > before) {
          next = Math.min(next, time);
          return;
        }
      }
    }
    const buckets = agents.flatMap((folder) => Array.from(upToNow(folder), (bucket) => `${folder}/${bucket}`));
    const found = buckets.flatMap((at) => Array.from(upToNow(at), (file) => ({ ...parseDue(file), at, file })));
    return { markers: found.sort((a, b) => a.dueAt - b.dueAt), next: next === Infinity ? undefined : next };
  }

  async function due(query: DueQuery): Promise<DuePage> {
    await prepare();
    const { markers, next } = dueMarkers(query);
    const [skip, skipOwners] = [new Set(query.skip), new Set(query.skipOwners.map(digestOf))];
    const states = new Map<string, IndexState>();
    for (const { name, ownerDigest, at, file } of markers) {
      if (states.size >= query.limit) break;
      const id = skipOwners.has(ownerDigest) ? undefined : idOf(root, name);
      if (id === undefined || skip.has(id) || (await isHeld(join(root, name + LOCK)))) continue;
      const state = await follow(id, `${at}/${file}`);
      if (selectDue([state], { ...query, skip: [] }).sessions.length > 0) states.set(id, state);
    }
    return { sessions: selectDue(states.values(), query).sessions, next };
  }

  /** Falls back on reading the logs where no index can be written, as in a backup that is mounted read-only. */
  function orScanning<Found>(asked: Promise<Found>, scan: (index: SessionIndex) => Promise<Found>): Promise<Found> {
    return asked.catch((thrown) => (UNWRITABLE.has(thrown?.code) ? scan(scanningIndex(store)) : explain(thrown)));
  }

  /** Asked in every run of an agent with a memory, so a folder that has not changed costs one `stat`. */
  async function records(folder: string): Promise<readonly string[]> {
    const markers = recordMarkers(folder);
    const known = listings.has(markers) && recordIds.get(listing(markers));
    if (known) return known;
    function list(): string[] {
      const names = listing(markers);
      const ids = recordsIn(root, folder, names);
      recordIds.set(names, ids);
      return ids;
    }
    return orScanning<readonly string[]>(prepare().then(list), (index) => index.records(folder));
  }

  return {
    records,
    existing: async (ids) => ids.filter((id) => logStats(root, id)),
    follow(owner) {
      const marks = followFiles(files, owner);
      return () => orScanning(prepare().then(marks), (index) => index.follow(owner)());
    },
    find: (query) => orScanning(find(query), (index) => index.find(query)),
    get: (id) => orScanning(stateOf(id), (index) => index.get(id)),
    isDriven: (id) => isHeld(join(root, nameOf(id) + LOCK)).catch(explain),
    due: (query) => orScanning(due(query), (index) => index.due(query)),
    watchDue,
  };
}
