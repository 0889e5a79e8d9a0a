import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError, messageOf } from '@x/agent-base';

/** What the store needs of a `Pool` from `pg`. */
export interface PostgresPool {
  query(config: { text: string; values?: unknown[] }): Promise<{ rows: unknown[] }>;
  on(event: 'error', listener: (error: Error) => void): unknown;
  listenerCount(event: 'error'): number;
}

/** Runs one statement. It may be sent more than once, so it must be safe to repeat. */
export type Query = <Row>(text: string, values?: unknown[], patienceMs?: number) => Promise<Row[]>;

/** What listening needs of a `Client` from `pg`. */
export interface ListeningClient {
  connect(): Promise<unknown>;
  query(text: string): Promise<unknown>;
  on(event: string, listener: (value: never) => void): unknown;
  end(): Promise<void>;
  ref?(): void;
  unref?(): void;
}

/** A `Pool` from `pg` has these, and makes its own clients from them. */
interface ClientMaker {
  readonly Client?: new (options: unknown) => ListeningClient;
  readonly options?: unknown;
}

export interface Connection {
  readonly query: Query;
  /** A client outside the pool, which takes none of its places. `url` is for a server other than the pool's. */
  newClient(url?: string): Promise<ListeningClient>;
  close(): Promise<void>;
}

const CONNECT_TIMEOUT_MS = 10_000;
/** After this, a silent connection counts as broken. */
const QUERY_TIMEOUT_MS = 30_000;
/** A lost connection, too many connections, a shutdown or start-up, a standby not yet promoted, or a lost race. */
const PASSING_STATES = /^(08...|53300|57P0[1235]|25006|40001|40P01)$/;
/** PgBouncer gives the state 08P01 for all its errors, whether they pass or not. */
const POOLER_STATE = '08P01';
const POOLER_REFUSALS = /authentication failed|no such (user|database)|login rejected|SSL required/i;

/** Uses a pool, or makes one on first use, and rides out an outage of up to `retryMs`. */
export function connect(source: PostgresPool | string, retryMs: number): Connection {
  let own: Promise<PostgresPool & { end(): Promise<void> }> | undefined;
  let closing: Promise<void> | undefined;
  let hasAnswered = false;
  if (typeof source !== 'string') tolerateIdleErrors(source);

  function mayPass(thrown: unknown): boolean {
    const { severity, code = '', message = '' } = thrown as { severity?: string; code?: string; message?: string };
    if (code === POOLER_STATE) return hasAnswered && !POOLER_REFUSALS.test(message);
    if (severity !== undefined) return PASSING_STATES.test(code);
    // A server that has never answered more likely has a wrong address, which should be reported at once.
    return hasAnswered && !closing && !message.includes('after calling end');
  }

  function poolOf(): PostgresPool | Promise<PostgresPool> {
    if (typeof source !== 'string') return source;
    own ??= createPool(source);
    return own;
  }

  async function query<Row>(text: string, values?: unknown[], patienceMs = retryMs): Promise<Row[]> {
    if (closing) throw new AgentError('store', 'This Postgres store was closed. Create another.');
    const pool = await poolOf();
    let deadline: number | undefined;
    for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 2, 500)) {
      try {
        const config = { text, values, query_timeout: QUERY_TIMEOUT_MS };
        const { rows } = await pool.query(config);
        hasAnswered = true;
        return rows as Row[];
      } catch (cause) {
        deadline ??= performance.now() + patienceMs;
        if (!mayPass(cause) || performance.now() >= deadline) throw failure(cause);
        await sleep(pauseMs * (0.5 + Math.random()));
      }
    }
  }

  return {
    query,
    async newClient(url) {
      const { Client, options } = (await poolOf()) as ClientMaker;
      if (closing || !Client) throw new AgentError('store', 'This store is closed, or its pool is not one from pg.');
      return new Client(url === undefined ? options : settingsFor(url));
    },
    close() {
      // A pool that could not be made has been reported by the query that needed it.
      closing ??= Promise.resolve(
        own?.then(
          (pool) => pool.end(),
          () => {},
        ),
      );
      return closing;
    },
  };
}

function failure(cause: unknown): AgentError {
  // A name with several addresses fails with one error for each, and no message of its own.
  const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
  const message = `Could not use the sessions in Postgres: ${reason}. Put that right, then resume.`;
  return new AgentError('store', message, { cause });
}

function settingsFor(connectionString: string) {
  return { connectionString, keepAlive: true, connectionTimeoutMillis: CONNECT_TIMEOUT_MS };
}

async function createPool(connectionString: string): Promise<PostgresPool & { end(): Promise<void> }> {
  const { default: pg } = await import('pg').catch((cause) => {
    const reason = messageOf(cause);
    const isMissing = /^Cannot find (package|module) ['"]pg['"]/.test(reason);
    const problem = isMissing
      ? 'needs the package pg. Run: npm install pg'
      : `could not load the package pg: ${reason}. In a bundle, leave pg external.`;
    throw new AgentError('config', `postgresStore ${problem}`, { cause });
  });
  const pool = new pg.Pool({ ...settingsFor(connectionString), allowExitOnIdle: true });
  tolerateIdleErrors(pool);
  return pool;
}

/** A pool drops an idle connection that breaks, but ends the process if nobody listens. */
function tolerateIdleErrors(pool: PostgresPool): void {
  if (pool.listenerCount('error') === 0) pool.on('error', () => {});
}
