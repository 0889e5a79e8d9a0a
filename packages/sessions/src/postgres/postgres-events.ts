import { AgentError, messageOf } from '@x/agent-base';
import { sha256 } from '@x/node-kit';
import type { EventChannel } from '../channel.js';
import { Listeners } from '../listeners.js';

/** A notification holds under 8,000 bytes, and base64 adds a third. */
const PIECE_BYTES = 5700;
const RECONNECT_MS = 500;

/** What `postgresEvents` needs of a `Pool` from `pg`. */
export interface NotifyPool {
  query(text: string, values?: unknown[]): Promise<unknown>;
  connect(): Promise<NotifyClient>;
}

export interface NotifyClient {
  query(text: string): Promise<unknown>;
  on(event: 'notification', listener: (notification: { channel: string; payload?: string }) => void): unknown;
  on(event: 'error', listener: (error: Error) => void): unknown;
  release(destroy: boolean): void;
}

/** The one connection that listens, and its statements in order. */
interface ListeningConnection {
  readonly client: Promise<NotifyClient>;
  tail: Promise<unknown>;
}

/** Live events over Postgres's LISTEN and NOTIFY. While a process listens, it keeps one of the pool's connections. */
export function postgresEvents(pool: NotifyPool): EventChannel {
  if (typeof pool?.connect !== 'function') throw new AgentError('config', 'postgresEvents needs a Pool from pg.');
  const listeners = new Listeners<string>();
  let connection: ListeningConnection | undefined;

  function open(): ListeningConnection {
    const client = pool.connect().then((connected) => {
      connected.on(
        'notification',
        reassemble((name, message) => listeners.tell(name, message)),
      );
      connected.on('error', () => disconnect(opened));
      return connected;
    });
    const opened: ListeningConnection = { client, tail: client };
    return opened;
  }

  function disconnect(ended: ListeningConnection | undefined): void {
    if (!ended || ended !== connection) return;
    connection = undefined;
    ended.client.then((client) => client.release(true), ignore);
    if (!listeners.isEmpty) setTimeout(listenAgain, RECONNECT_MS).unref();
  }

  function listenAgain(): void {
    if (!listeners.isEmpty) send(listeners.topics.map((name) => `LISTEN ${name}`).join(';')).catch(ignore);
  }

  function send(statement: string): Promise<unknown> {
    connection ??= open();
    const used = connection;
    used.tail = used.tail.then(async () => (await used.client).query(statement));
    used.tail.catch(() => disconnect(used));
    return used.tail;
  }

  return {
    async publish(session, message) {
      await pool.query('SELECT pg_notify($1, piece) FROM unnest($2::text[]) AS piece', [
        channelName(session),
        piecesOf(message),
      ]);
    },
    async subscribe(session, listener) {
      const name = channelName(session);
      const remove = listeners.add(name, listener);
      const unsubscribe = (): void => {
        if (!remove()) return;
        if (listeners.isEmpty) disconnect(connection);
        else send(`UNLISTEN ${name}`).catch(ignore);
      };
      await send(`LISTEN ${name}`).catch((cause) => {
        unsubscribe();
        throw new AgentError('events', `Could not listen for events in Postgres: ${messageOf(cause)}`, { cause });
      });
      return unsubscribe;
    },
  };
}

/** The notifications that carry a message. */
export function piecesOf(message: string): string[] {
  const bytes = Buffer.from(message);
  const count = Math.max(1, Math.ceil(bytes.length / PIECE_BYTES));
  // Each says how many follow, which also keeps Postgres from merging equal pieces.
  return Array.from({ length: count }, (_, index) => {
    return `${count - index - 1} ${bytes.toString('base64', index * PIECE_BYTES, (index + 1) * PIECE_BYTES)}`;
  });
}

/** A plain identifier, whatever the session is called. */
export function channelName(session: string): string {
  return `agent_works_${sha256(session).slice(0, 40)}`;
}

/** The notifications of one transaction arrive together and in order. */
function reassemble(onMessage: (name: string, message: string) => void) {
  const pieces: Buffer[] = [];
  return ({ channel, payload = '' }: { channel: string; payload?: string }): void => {
    const [following, data = ''] = payload.split(' ');
    pieces.push(Buffer.from(data, 'base64'));
    if (following === '0') onMessage(channel, Buffer.concat(pieces.splice(0)).toString());
  };
}

function ignore(): void {}
