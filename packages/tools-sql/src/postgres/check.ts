import { AgentError } from '@x/agent-base';
import type { PoolClient } from 'pg';
import type { Statement } from '../statement.js';
import { calledNames, isMark } from '../tokens.js';

/** Volatile only because their result varies. */
const HARMLESS = new RegExp(
  `^(${[
    'random(_normal)?|array_(sample|shuffle)|gen_random_(uuid|bytes)|uuidv[47]|uuid_generate_v4|system|bernoulli',
    'clock_timestamp|timeofday|current_query|pg_sleep(_for|_until)?|pg_\\w+_size|pg_partition_(tree|ancestors)',
    'pg_(safe_snapshot_)?blocking_pids|pg_is_in_recovery|pg_(current|last)_wal_\\w+|pg_last_xact_replay_timestamp',
  ].join('|')})$`,
);

// Postgres requires a function with side effects to be volatile. One in SQL or PL/pgSQL is held by the transaction.
const NATIVE_VOLATILE = `
  SELECT DISTINCT p.proname FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_language l ON l.oid = p.prolang
  WHERE p.proname = ANY($1) AND p.provolatile = 'v'
    AND (NOT l.lanpltrusted OR p.pronamespace = 'pg_catalog'::regnamespace)`;

/** A read-only transaction still lets `lo_export`, `pg_terminate_backend`, `dblink` and their like do their work. */
export async function refuseSideEffects(client: PoolClient, { tokens }: Statement): Promise<void> {
  if (tokens.some((token) => isMark(token, 'u&"')))
    throw new AgentError('read_only', 'Write names without U& escapes.');
  const names = calledNames(tokens).filter((name) => !HARMLESS.test(name));
  if (names.length === 0) return;
  const [found] = (await client.query<{ proname: string }>(NATIVE_VOLATILE, [names])).rows;
  if (found)
    throw new AgentError('read_only', `${found.proname}() may have side effects, and this query is read-only.`);
}
