import { type IndexQuery, matches, select } from '../indexing/query.js';
import type { IndexState } from '../indexing/state.js';
import { NEWEST, parseNewest } from './markers.js';

/** How a query reads the index. */
export interface MarkerReader {
  /** A folder's names, in ascending order. */
  listing(folder: string): readonly string[];
  /** The state of the session with this file name, to which `marker` led. */
  stateAt(name: string, marker: string): Promise<IndexState | undefined>;
}

/**
 * Answers a query for the newest sessions. It reads the states of those that run, and of the others from the newest on,
 * until the rest are too old for the page. With `among`, it looks only at the sessions with those file names.
 */
export async function findNewest(
  { listing, stateAt }: MarkerReader,
  query: IndexQuery,
  among?: ReadonlySet<string>,
): Promise<IndexState[]> {
  const { limit = Infinity, after } = query;
  const seen = new Set<string>();
  const found: IndexState[] = [];

  /** Gives whether the session matches. */
  async function visit(name: string, marker: string): Promise<boolean> {
    if (seen.has(name) || among?.has(name) === false) return false;
    seen.add(name);
    const state = await stateAt(name, marker);
    return state !== undefined && matches(state, query) && found.push(state) > 0;
  }

  function* atRest(): Generator<{ time: number; name: string; marker: string }> {
    const latest = after?.movedAt ?? Infinity;
    for (const bucket of listing(NEWEST).toReversed()) {
      if (Number(bucket) > latest) continue;
      for (const file of listing(`${NEWEST}/${bucket}`).toReversed()) {
        const { time, name } = parseNewest(file);
        if (time <= latest) yield { time, name, marker: `${NEWEST}/${bucket}/${file}` };
      }
    }
  }

  for (const name of listing('running')) await visit(name, `running/${name}`);
  let [count, oldest] = [0, -Infinity];
  for (const { time, name, marker } of atRest()) {
    if (time < oldest) break;
    if ((await visit(name, marker)) && ++count === limit) oldest = time;
  }
  // Again, for a run that began meanwhile.
  for (const name of listing('running')) await visit(name, `running/${name}`);
  return select(found, query);
}
