import { AgentError } from '@x/agent-base';
import { newerFormat } from '../errors.js';
import { INDEX_VERSION } from '../indexing/state.js';
import type { Query } from './connection.js';

const TABLE_FORMAT = 2;

export interface Tables {
  readonly format: string;
  readonly sessions: string;
  readonly entries: string;
  readonly index: string;
  readonly saved: string;
}

/** The prefix goes into SQL, so it must be a plain name. */
export function tablesOf(prefix: string): Tables {
  if (!/^[a-z_][a-z0-9_]{0,39}$/.test(prefix)) {
    const rule = 'up to 40 small letters, digits and underscores, and no digit first';
    throw new AgentError('config', `\`tablePrefix\` must be ${rule}. It is ${JSON.stringify(prefix)}.`);
  }
  const index = `${prefix}_index_${INDEX_VERSION}`;
  const saved = `${prefix}_saved_1`;
  return { format: `${prefix}_format`, sessions: `${prefix}_sessions`, entries: `${prefix}_entries`, index, saved };
}

/** UTF-16 holds U+0000, which `text` cannot. It also sorts as JavaScript does, and any id fits an index row. */
export function keyOf(session: string): Buffer {
  return Buffer.from(session, 'utf16le').swap16();
}

/**
 * Creates or migrates the tables, and refuses newer ones. With them in place it needs no right to create.
 * Gives a name that no other store in the database has, not even one with the same prefix in another schema.
 */
export async function prepareTables(query: Query, tables: Tables): Promise<string> {
  const find = async (table: string) =>
    (await query<{ oid: unknown }>('SELECT to_regclass($1)::oid AS oid', [table]))[0]?.oid ?? undefined;
  const sql = `SELECT max(version) AS version FROM ${tables.format}`;
  const version = (await find(tables.format)) ? Number((await query<{ version: number }>(sql))[0]?.version) : 0;
  if (version > TABLE_FORMAT) throw newerFormat(`The table ${tables.sessions}`, version, TABLE_FORMAT);
  // Each is one transaction. The lock is there because `IF NOT EXISTS` fails when two processes race.
  const lock = `SELECT pg_advisory_xact_lock(hashtext('${tables.format}'));`;
  if (version < TABLE_FORMAT) await query(lock + logTables(tables));
  if (!(await find(tables.index))) await query(lock + indexTable(tables));
  if (!(await find(tables.saved))) await query(lock + savedTable(tables));
  return String(await find(tables.sessions));
}

/** Version 1 had no `sum`. Adding the column rewrites no row, and the old rows stay unchecked. */
function logTables({ format, sessions, entries }: Tables): string {
  return `
    CREATE TABLE IF NOT EXISTS ${format} (version integer PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS ${sessions} (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      key bytea NOT NULL UNIQUE,
      name text NOT NULL,
      length integer NOT NULL DEFAULT 0,
      lease text,
      lease_until timestamptz
    );
    CREATE TABLE IF NOT EXISTS ${entries} (
      session bigint NOT NULL REFERENCES ${sessions} ON DELETE CASCADE,
      position integer NOT NULL,
      append uuid NOT NULL,
      entry text NOT NULL,
      PRIMARY KEY (session, position)
    );
    ALTER TABLE ${entries} ADD COLUMN IF NOT EXISTS sum text;
    DELETE FROM ${format} WHERE version < ${TABLE_FORMAT};
    INSERT INTO ${format} VALUES (${TABLE_FORMAT}) ON CONFLICT DO NOTHING`;
}

function savedTable({ sessions, saved }: Tables): string {
  const session = `session bigint PRIMARY KEY REFERENCES ${sessions} ON DELETE CASCADE`;
  return `CREATE TABLE IF NOT EXISTS ${saved} (${session}, state text NOT NULL)`;
}

/** The columns of the index beside `session`, with their types. */
export const INDEX_COLUMNS = {
  length: 'integer',
  owner: 'text',
  agent: 'text',
  parent: 'text',
  fork_of: 'text',
  status: 'text',
  has_approvals: 'boolean',
  is_record: 'boolean',
  tokens: 'bigint',
  moved_at: 'bigint',
  due_at: 'bigint',
  names: 'text',
  state: 'text',
};

export const INDEX_COLUMN_TYPES = Object.entries(INDEX_COLUMNS)
  .map((column) => column.join(' '))
  .join(', ');

function indexTable({ sessions, index }: Tables): string {
  const lookups = {
    owner: '(owner, moved_at) WHERE owner IS NOT NULL',
    newest: '(moved_at)',
    status: `(status) WHERE status <> 'completed'`,
    parent: '(parent) WHERE parent IS NOT NULL',
    fork: '(fork_of) WHERE fork_of IS NOT NULL',
    approvals: '(owner) WHERE has_approvals',
    due: '(agent, due_at) WHERE due_at IS NOT NULL',
  };
  const statements = Object.entries(lookups).map(
    ([name, on]) => `CREATE INDEX IF NOT EXISTS ${index}_${name} ON ${index} ${on}`,
  );
  const session = `session bigint UNIQUE REFERENCES ${sessions} ON DELETE CASCADE`;
  return [`CREATE TABLE IF NOT EXISTS ${index} (${session}, ${INDEX_COLUMN_TYPES})`, ...statements].join(';');
}
