import { AgentError } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import type { PostgresPool } from '@x/sessions';
import { digestOf, keyOf, tablesOf } from '@x/sessions/kit';
import type { OwnerVectors, VectorSpace, VectorStore } from './vectors.js';

/** Options of `pgvector`. */
export interface PgvectorOptions {
  /** The `tablePrefix` of the `postgresStore`. Default `agent_works`. */
  readonly tablePrefix?: string;
}

/** Keeps vectors in the database of a `postgresStore`, and searches them there with the pgvector extension. */
export function pgvector(pool: Pick<PostgresPool, 'query'>, options: PgvectorOptions = {}): VectorStore {
  checkOptions('pgvector()', options, ['tablePrefix']);
  if (typeof pool?.query !== 'function') throw new AgentError('config', 'pgvector needs a Pool from pg.');
  const { tablePrefix = 'agent_works' } = options;
  const { sessions } = tablesOf(tablePrefix);
  const table = `${tablePrefix}_vectors_1`;
  let prepared: Promise<void> | undefined;

  /** With the table in place it needs no right to create. Its rows go with their session's, in the same statement. */
  async function prepare(): Promise<void> {
    const { rows } = await pool.query({ text: 'SELECT to_regclass($1) AS found', values: [table] });
    if ((rows[0] as { found: unknown }).found) return;
    const text = `SELECT pg_advisory_xact_lock(hashtext('pgvector'));
      CREATE EXTENSION IF NOT EXISTS vector;
      CREATE TABLE IF NOT EXISTS ${table} (
        session bigint NOT NULL REFERENCES ${sessions} ON DELETE CASCADE,
        space text NOT NULL,
        key text NOT NULL,
        embedding vector NOT NULL,
        PRIMARY KEY (session, space, key)
      );
      CREATE INDEX IF NOT EXISTS ${table}_space ON ${table} (space)`;
    await pool.query({ text });
  }

  async function query<Row>(text: string, values: unknown[]): Promise<Row[]> {
    try {
      prepared ??= prepare();
      await prepared;
      return (await pool.query({ text, values })).rows as Row[];
    } catch (thrown) {
      prepared = undefined;
      throw thrown;
    }
  }

  function open({ owner, model, dimensions }: VectorSpace): OwnerVectors {
    const space = digestOf(JSON.stringify([owner, model, dimensions]));
    const literal = (vector: Float32Array) => `[${Array.from(vector, (value) => value.toPrecision(6)).join()}]`;
    /** The message of each key. */
    const messages = new Map<string, number>();
    return {
      searchesUnsaved: false,
      get bytes() {
        return messages.size * 90;
      },
      async load(session, passages) {
        const rows = await query<{ key: string }>(
          `SELECT v.key FROM ${table} v JOIN ${sessions} s ON s.id = v.session
           WHERE s.key = $1 AND v.space = $2 AND v.key = ANY($3)`,
          [keyOf(session), space, passages.map(({ key }) => key)],
        );
        const stored = new Set(rows.map(({ key }) => key));
        for (const { key, message } of passages) if (stored.has(key)) messages.set(key, message);
        return passages.filter(({ key }) => !stored.has(key));
      },
      async save(session, vectors) {
        await query(
          `INSERT INTO ${table} SELECT s.id, $2, new.key, new.embedding::vector
           FROM (SELECT id FROM ${sessions} WHERE key = $1 AND length > 0 FOR KEY SHARE) s,
             unnest($3::text[], $4::text[]) AS new (key, embedding)
           ON CONFLICT DO NOTHING`,
          [keyOf(session), space, vectors.map(([{ key }]) => key), vectors.map(([, vector]) => literal(vector))],
        );
        for (const [{ key, message }] of vectors) messages.set(key, message);
      },
      forget(_, gone) {
        for (const [key, message] of messages) if (gone.has(message)) messages.delete(key);
      },
      async nearest(vector, limit) {
        // The vectors have length 1, so `<#>`, the negative inner product, orders them as the cosine does.
        const rows = await query<{ key: string; distance: number }>(
          `SELECT key, embedding <#> $2::vector AS distance FROM ${table} WHERE space = $1 ORDER BY 2 LIMIT $3`,
          [space, literal(vector), limit],
        );
        return rows.flatMap(({ key, distance }) => {
          const document = messages.get(key);
          return document === undefined ? [] : { document, similarity: -distance };
        });
      },
    };
  }

  return { open };
}
