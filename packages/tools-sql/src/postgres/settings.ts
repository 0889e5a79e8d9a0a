// A DO block, a procedure or a function can change a setting where no token of the statement shows it.
import type { PoolClient } from 'pg';
import { refuse, type Statement } from '../statement.js';

const RUNS_CODE = new Set(['do', 'call', 'select', 'with', 'values']);
/** The server does not list settings such as `app.tenant`, so their names are taken from the code that can set them. */
const CUSTOM_NAME = String.raw`(?:set_config\s*\(\s*'+|\mset\s+(?:session\s+|local\s+)?"?)(\w+(?:\.\w+)+)`;

const STATE = `
  WITH code AS (
    SELECT $1::text AS text
    UNION ALL SELECT prosrc FROM pg_catalog.pg_proc WHERE pronamespace <> 'pg_catalog'::regnamespace AND prosrc ILIKE '%set%'
  ), custom AS (SELECT DISTINCT found[1] AS name FROM code, regexp_matches(text, $2, 'gi') found)
  SELECT 'the setting ' || name AS name, setting AS value FROM pg_catalog.pg_settings WHERE source = 'session'
  UNION ALL SELECT 'the setting ' || name, current_setting(name, true) FROM custom WHERE current_setting(name, true) <> ''
  UNION ALL SELECT 'the role', current_user::text
  UNION ALL SELECT 'the prepared statement ' || name, statement FROM pg_catalog.pg_prepared_statements WHERE from_sql
  UNION ALL SELECT 'the cursor ' || name, statement FROM pg_catalog.pg_cursors WHERE is_holdable
  UNION ALL SELECT 'listening on ' || channel, '' FROM pg_catalog.pg_listening_channels() channel
  UNION ALL SELECT 'an advisory lock', count(*)::text FROM pg_catalog.pg_locks
    WHERE locktype = 'advisory' AND pid = pg_backend_pid() HAVING count(*) > 0`;

/** Follows the state of a connection through the statements of one write. */
export interface SettingsWatch {
  beforeLast(): Promise<void>;
  /** Refuses a call that has written nothing, and whose last statement changed the connection. */
  beforeCommit(): Promise<void>;
  /** Gives a note on what was set for the whole session, which now ends. */
  afterCommit(): Promise<string[]>;
}

/** Gives nothing for plain changes to tables, which need not pay for the extra queries. */
export async function watchSettings(
  client: PoolClient,
  statements: readonly Statement[],
): Promise<SettingsWatch | undefined> {
  if (!statements.some(({ verb }) => RUNS_CODE.has(verb))) return undefined;
  const values = [statements.map(({ sql }) => sql).join('\n'), CUSTOM_NAME];
  async function read(): Promise<Map<string, string>> {
    const { rows } = await client.query<{ name: string; value: string }>(STATE, values);
    return new Map(rows.map(({ name, value }) => [name, value]));
  }
  async function changedSince(old: ReadonlyMap<string, string>): Promise<string> {
    return [...(await read())].flatMap(([name, value]) => (old.get(name) === value ? [] : name)).join(' and ');
  }

  const atFirst = await read();
  let beforeLast = atFirst;
  return {
    async beforeLast() {
      if (statements.length > 1) beforeLast = await read();
    },
    async beforeCommit() {
      // Code that writes makes use of its own settings.
      const [written] = (await client.query('SELECT pg_catalog.txid_current_if_assigned() AS id')).rows;
      const changed = written.id === null && (await changedSince(beforeLast));
      if (!changed) return;
      refuse(`The change to ${changed} would end with this call. Put the statement in a list, before what needs it.`);
    },
    async afterCommit() {
      // The write has happened, so nothing may fail the call now.
      const changed = await changedSince(atFirst).catch(() => '');
      return changed ? [`The change to ${changed} ended with this call. The next call will not have it.`] : [];
    },
  };
}
