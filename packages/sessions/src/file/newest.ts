import fs from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { type IndexQuery, matches, select } from '../indexing/query.js';
import type { IndexState } from '../indexing/state.js';
import { idOf, LOG, logNames } from './names.js';

/** Some file systems round a file's time down by this much. */
const TICK_MS = 2000;
const STATS_BETWEEN_PAUSES = 2000;

/**
 * Answers a query for the newest sessions of a whole directory. No entry is newer than its file, so it reads states in
 * the order of the files' times, until the rest are too old for the page.
 */
export async function findNewest(
  root: string,
  query: IndexQuery,
  stateOf: (id: string) => Promise<IndexState>,
): Promise<IndexState[]> {
  const { limit = Infinity } = query;
  const listedAt = Date.now();
  const logs: { name: string; latest: number }[] = [];
  for (const name of await logNames(root)) {
    const stats = fs.statSync(`${root}/${name}${LOG}`, { throwIfNoEntry: false });
    if (stats && logs.push({ name, latest: stats.mtimeMs + TICK_MS }) % STATS_BETWEEN_PAUSES === 0) await breathe();
  }
  let found: IndexState[] = [];
  /** A session that moved before this time is not on the page. */
  let oldest = -Infinity;
  let trustsTimes = true;
  for (const { name, latest } of logs.sort((a, b) => b.latest - a.latest)) {
    if (trustsTimes && latest < oldest) break;
    const id = idOf(root, name);
    if (id === undefined) continue;
    const state = await stateOf(id);
    // A copy or an archive can reset the times of files.
    if (state.movedAt > latest && state.movedAt < listedAt) trustsTimes = false;
    if (!matches(state, query) || found.push(state) < 2 * limit) continue;
    found = select(found, query);
    oldest = found.at(-1)?.movedAt ?? oldest;
  }
  return select(found, query);
}
