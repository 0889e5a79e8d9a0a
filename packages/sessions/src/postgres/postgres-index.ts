import { type DuePage, type DueQuery, digestOf, type IndexQuery, type SessionIndex } from '../indexing/query.js';
import { mapFew } from '../indexing/scan.js';
import type { IndexState } from '../indexing/state.js';
import type { Query } from './connection.js';
import { loadState, rowOf, SAVED_ROW, type SavedRow, stateOfRow, upsertRows } from './index-rows.js';
import type { Leases } from './leases.js';
import type { Notices } from './notices.js';
import { postgresOwned } from './owned.js';
import { keyOf, type Tables } from './tables.js';

/** How often the index is compared with the logs. Only a process of a version without this index can outrun it. */
const SWEEP_EVERY_MS = 10 * 60_000;
const SWEEP_PAGE = 500;
const SERVER_TIME = '(extract(epoch FROM now()) * 1000)::bigint';

interface DueRow {
  /** Null in the one row that gives the time of the next timer. */
  readonly name: string | null;
  readonly names: string;
  readonly due_at: string | null;
  /** Set if a process on this machine holds the lease, which counts only if that process lives. */
  readonly lease: string | null;
}

/** Answers queries from the index table. Its one row with no session says when it was last compared with the logs. */
export function postgresIndex(query: Query, tables: Tables, leases: Leases, notices: Notices): SessionIndex {
  const { sessions, index } = tables;
  const joined = `${index} i JOIN ${sessions} s ON s.id = i.session`;
  let building: Promise<void> | undefined;

  /** Writes the rows that are missing or behind, and gives their number. */
  async function sweep(): Promise<number> {
    for (let after = '0', count = 0; ; ) {
      const rows = await query<SavedRow>(
        `SELECT ${SAVED_ROW} FROM ${sessions} s LEFT JOIN ${index} i ON i.session = s.id AND i.session > $1
         WHERE s.id > $1 AND s.length > coalesce(i.length, 0) ORDER BY s.id LIMIT ${SWEEP_PAGE}`,
        [after],
      );
      const last = rows.at(-1);
      if (!last) return count;
      const found = await mapFew(rows, async (row) => ({
        ...rowOf(await stateOfRow(query, tables, row)),
        session: String(row.id),
      }));
      // The lock keeps a session from being deleted between the join and the insert.
      const source = `LATERAL (SELECT id FROM ${sessions} WHERE id = r.session FOR KEY SHARE) s`;
      await query(upsertRows(tables, '$1', source), [JSON.stringify(found)]);
      after = String(last.id);
      count += rows.length;
    }
  }

  async function build(): Promise<void> {
    // Without statistics, the planner would take the new table for empty.
    if ((await sweep()) >= SWEEP_PAGE) await query(`ANALYZE ${index}`);
    await query(`INSERT INTO ${index} (moved_at) VALUES (${SERVER_TIME})`);
  }

  async function prepare(): Promise<void> {
    const isOld = `moved_at < ${SERVER_TIME} - ${SWEEP_EVERY_MS}`;
    const [mark] = await query<{ old: boolean }>(`SELECT ${isOld} AS old FROM ${index} WHERE session IS NULL`);
    if (!mark) {
      building ??= build().finally(() => {
        building = undefined;
      });
      return building;
    }
    if (!mark.old) return;
    // One process takes the turn. Nobody waits for it, and after a failure the next turn tries again.
    const claim = `UPDATE ${index} SET moved_at = ${SERVER_TIME} WHERE session IS NULL AND ${isOld} RETURNING 1`;
    if ((await query(claim)).length > 0) sweep().catch(() => {});
  }

  async function find(asked: IndexQuery): Promise<IndexState[]> {
    await prepare();
    const { owner, agent, parent, forkOf, status, minTokens, newest, after, limit } = asked;
    const values: unknown[] = [];
    const add = (value: unknown) => `$${values.push(value)}`;
    const named = Object.entries({ owner, agent, parent, fork_of: forkOf });
    const conditions = [
      ...named.map(([column, name]) => name !== undefined && `i.${column} = ${add(digestOf(name))}`),
      status !== undefined && `i.status = ${add(status)}`,
      minTokens !== undefined && `i.tokens >= ${add(minTokens)}`,
      asked.rootsOnly && 'i.parent IS NULL',
      asked.conversationsOnly && 'NOT i.is_record',
      asked.withApprovals && 'i.has_approvals',
      asked.unownedForks && 'i.fork_of IS NOT NULL AND i.owner IS NULL',
      after && !newest && `s.key > ${add(keyOf(after.id))}`,
      after && newest && `i.moved_at <= ${add(after.movedAt)}`,
      after && newest && `(i.moved_at < ${add(after.movedAt)} OR s.key < ${add(keyOf(after.id))})`,
    ];
    const rows = await query<SavedRow>(
      `SELECT ${SAVED_ROW} FROM ${joined} WHERE ${['s.length > 0', ...conditions].filter(Boolean).join(' AND ')}
       ORDER BY ${newest ? 'i.moved_at DESC, s.key DESC' : 's.key'} LIMIT ${add(limit ?? null)}`,
      values,
    );
    return mapFew(rows, (row) => stateOfRow(query, tables, row));
  }

  async function due({ agent, before, limit, skip, skipOwners }: DueQuery): Promise<DuePage> {
    await prepare();
    const values: unknown[] = [Math.floor(Math.min(before, Number.MAX_SAFE_INTEGER))];
    const add = (value: unknown) => `$${values.push(value)}`;
    const ofAgent = agent === undefined ? 'true' : `i.agent = ${add(digestOf(agent))}`;
    const isDue = `${ofAgent} AND i.due_at <= $1 AND s.key <> ALL(${add(skip.map(keyOf))})
      AND coalesce(i.owner, '${digestOf(null)}') <> ALL(${add(skipOwners.map(digestOf))})`;
    const isFree = '(s.lease IS NULL OR s.lease_until < now())';
    const rows = await query<DueRow>(
      `(SELECT s.name, i.names, i.due_at, NULL AS lease FROM ${joined} WHERE ${isDue} AND ${isFree}
        ORDER BY i.due_at LIMIT ${add(limit === Infinity ? null : limit)})
       UNION ALL SELECT s.name, i.names, i.due_at, s.lease FROM ${joined}
         WHERE ${isDue} AND NOT ${isFree} AND starts_with(s.lease, ${add(leases.space)})
       UNION ALL SELECT NULL, NULL, min(due_at), NULL FROM ${index} i WHERE ${ofAgent} AND due_at > $1`,
      values,
    );
    const next = rows.find(({ name }) => name === null)?.due_at ?? undefined;
    const found = rows.flatMap(({ name, names, due_at, lease }) => {
      if (name === null || (lease !== null && !leases.isDead(lease))) return [];
      const { owner, agent } = JSON.parse(names);
      return { id: JSON.parse(name), owner, agent, dueAt: Number(due_at) };
    });
    return {
      sessions: found.sort((a, b) => a.dueAt - b.dueAt).slice(0, limit),
      next: next === undefined ? undefined : Number(next),
    };
  }

  async function isDriven(id: string): Promise<boolean> {
    const sql = `SELECT lease FROM ${sessions} WHERE key = $1 AND lease IS NOT NULL AND lease_until >= now()`;
    const [row] = await query<{ lease: string }>(sql, [keyOf(id)]);
    return row !== undefined && !leases.isDead(row.lease);
  }

  async function deleteIdle(ids: readonly string[]): Promise<boolean> {
    await prepare();
    const deleted = await query(
      `WITH locked AS (SELECT id, lease FROM ${sessions} WHERE key = ANY($1) ORDER BY id FOR UPDATE)
       DELETE FROM ${sessions} WHERE id IN (SELECT id FROM locked) AND NOT EXISTS (SELECT FROM locked WHERE lease IS NOT NULL)
         AND NOT EXISTS (SELECT FROM ${index} WHERE parent = ANY($2) AND session NOT IN (SELECT id FROM locked))
       RETURNING 1`,
      [ids.map(keyOf), ids.map(digestOf)],
    );
    return deleted.length > 0;
  }

  const get = (id: string) => loadState(query, tables, id);
  const owned = postgresOwned(query, tables, prepare);
  return { ...owned, find, get, isDriven, deleteIdle, due, watchDue: (listener) => notices.watchDue(listener) };
}
