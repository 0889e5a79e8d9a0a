import { AgentError } from '@x/agent-base';
import { newerFormat } from '../errors.js';
import type { Query } from './connection.js';

const TABLE_FORMAT = 1;

export interface Tables {
  readonly format: string;
  readonly sessions: string;
  readonly entries: string;
}

/** The prefix goes into SQL, so it must be a plain name. */
export function tablesOf(prefix: string): Tables {
  if (!/^[a-z_][a-z0-9_]{0,39}$/.test(prefix)) {
    const rule = 'up to 40 small letters, digits and underscores, and no digit first';
    throw new AgentError('config', `\`tablePrefix\` must be ${rule}. It is ${JSON.stringify(prefix)}.`);
  }
  return { format: `${prefix}_format`, sessions: `${prefix}_sessions`, entries: `${prefix}_entries` };
}

/** UTF-16 holds U+0000, which `text` cannot. It also sorts as JavaScript does, and any id fits an index row. */
export function keyOf(session: string): Buffer {
  return Buffer.from(session, 'utf16le').swap16();
}

/** Creates the tables if they are missing, and refuses newer ones. With them in place it needs no right to create. */
export async function prepareTables(query: Query, tables: Tables): Promise<void> {
  const present = await query('SELECT 1 WHERE to_regclass($1) IS NOT NULL', [tables.format]);
  if (present.length === 0) await query(creation(tables));
  const [row] = await query<{ version: number }>(`SELECT max(version) AS version FROM ${tables.format}`);
  const version = Number(row?.version);
  if (version > TABLE_FORMAT) throw newerFormat(`The table ${tables.sessions}`, version, TABLE_FORMAT);
}

/** One transaction. The lock is there because `IF NOT EXISTS` fails when two processes race. */
function creation({ format, sessions, entries }: Tables): string {
  return `
    SELECT pg_advisory_xact_lock(hashtext('${format}'));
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
    INSERT INTO ${format} VALUES (${TABLE_FORMAT}) ON CONFLICT DO NOTHING`;
}
