import { digestOf, type LogMark, type SessionIndex } from '../indexing/query.js';
import type { Query } from './connection.js';
import { keyOf, type Tables } from './tables.js';

/** How many of an owner's newest sessions are fetched each time. If more have changed, all are. */
const RECENT = 16;

interface MarkRow {
  readonly name: string;
  readonly session: string;
  readonly length: number;
  /** Of all the owner's sessions: their number, and the sums of their row ids and lengths. */
  readonly totals: string;
}

/** The queries about one owner's sessions and records. */
export function postgresOwned(
  query: Query,
  { sessions, index }: Tables,
  prepare: () => Promise<void>,
): Pick<SessionIndex, 'records' | 'existing' | 'follow'> {
  async function idsWhere(condition: string, values: unknown[]): Promise<string[]> {
    const rows = await query<{ name: string }>(
      `SELECT name FROM ${sessions} WHERE ${condition} AND length > 0`,
      values,
    );
    return rows.map(({ name }) => JSON.parse(name));
  }

  function follow(owner: string) {
    const marks = new Map<string, LogMark>();
    const owned = `${index} WHERE owner = $1 AND NOT is_record`;

    /** Gives whether the marks now add up to what the server has. Row ids and lengths only grow, so no changes cancel out. */
    async function fetch(limit: number | null): Promise<boolean> {
      const rows = await query<MarkRow>(
        `SELECT s.name, i.session, i.length,
           (SELECT concat_ws(' ', count(*), sum(session), sum(length)) FROM ${owned}) AS totals
         FROM (SELECT session, length FROM ${owned} ORDER BY moved_at DESC LIMIT $2) i
         JOIN ${sessions} s ON s.id = i.session`,
        [digestOf(owner), limit],
      );
      const isAll = limit === null || rows.length < limit;
      if (isAll) marks.clear();
      for (const row of rows) marks.set(JSON.parse(row.name), { life: Number(row.session), size: Number(row.length) });
      let [ids, lengths] = [0, 0];
      for (const { life, size } of marks.values()) [ids, lengths] = [ids + (life as number), lengths + size];
      return isAll || rows[0]?.totals === `${marks.size} ${ids} ${lengths}`;
    }

    return async () => {
      await prepare();
      if (!(await fetch(RECENT))) await fetch(null);
      return marks;
    };
  }

  return {
    records: (folder) => idsWhere('key > $1 AND key < $2', [keyOf(folder), keyOf(`${folder}\uffff`)]),
    existing: (ids) => idsWhere('key = ANY($1)', [ids.map(keyOf)]),
    follow,
  };
}
