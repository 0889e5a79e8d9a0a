import { tryParseJson } from '@x/agent-base/kit';
import { digestOf } from '../indexing/query.js';
import { catchUp, emptyState, type IndexState } from '../indexing/state.js';
import { dueAtOf, isAddOnRecord, mayHaveApprovals, statusOf, tokensOf } from '../indexing/summary.js';
import type { Query } from './connection.js';
import { readEntries } from './read-entries.js';
import { INDEX_COLUMN_TYPES, INDEX_COLUMNS, keyOf, type Tables } from './tables.js';

/** A session's row, with what the index has of it. */
export interface SavedRow {
  readonly id: string;
  readonly name: string;
  readonly length: number;
  readonly state: string | null;
}

/** Selects a `SavedRow` from the sessions as `s` and the index as `i`. */
export const SAVED_ROW = 's.id, s.name, s.length, i.state';

const digestOrNull = (name: string | undefined) => (name === undefined ? null : digestOf(name));

export function rowOf(state: IndexState): Record<keyof typeof INDEX_COLUMNS, unknown> {
  return {
    length: state.length,
    owner: digestOrNull(state.owner),
    agent: digestOf(state.agent ?? null),
    parent: digestOrNull(state.parent),
    fork_of: digestOrNull(state.forkOf),
    status: statusOf(state),
    has_approvals: mayHaveApprovals(state),
    is_record: isAddOnRecord(state),
    tokens: Math.min(Math.round(tokensOf(state)), Number.MAX_SAFE_INTEGER),
    moved_at: Math.round(state.movedAt),
    due_at: dueAtOf(state),
    names: JSON.stringify({ owner: state.owner, agent: state.agent }),
    state: JSON.stringify(state),
  };
}

/** A statement that writes the JSON array `rows`, as `r`, for the sessions in `source`, as `s`. It never goes back. */
export function upsertRows({ index }: Tables, rows: string, source: string): string {
  const columns = Object.keys(INDEX_COLUMNS);
  const from = (table: string) => columns.map((column) => `${table}.${column}`).join();
  return `INSERT INTO ${index} AS i (session, ${columns.join()})
    SELECT s.id, ${from('r')} FROM json_to_recordset(${rows}) AS r (session bigint, ${INDEX_COLUMN_TYPES}), ${source}
    ON CONFLICT (session) DO UPDATE SET (${columns.join()}) = (${from('excluded')}) WHERE i.length < excluded.length`;
}

/** A session's present state. It reads the entries that came after the index last had to follow. */
export async function stateOfRow(query: Query, tables: Tables, { name, length, state }: SavedRow): Promise<IndexState> {
  const saved = tryParseJson(state ?? 'null') as IndexState | undefined;
  if (saved?.length === Number(length)) return saved;
  const id = JSON.parse(name);
  return catchUp(id, saved, async (from) => (await readEntries(query, tables, id, from)).entries);
}

export async function loadState(query: Query, tables: Tables, session: string): Promise<IndexState> {
  const [row] = await query<SavedRow>(
    `SELECT ${SAVED_ROW} FROM ${tables.sessions} s LEFT JOIN ${tables.index} i ON i.session = s.id WHERE s.key = $1`,
    [keyOf(session)],
  );
  return row ? stateOfRow(query, tables, row) : emptyState(session);
}
