import { randomUUID } from 'node:crypto';
import { type AuthInfo, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { isRecord } from '@x/agent-base';
import type { Catalog } from '../catalog.js';
import { Connection } from '../connection.js';
import { refusal } from './refusal.js';

interface Session {
  readonly connection: Connection;
  readonly transport: WebStandardStreamableHTTPServerTransport;
  readonly user: string;
  /** Aborts when the client's stream of notifications ends. */
  listening?: AbortSignal;
}

/**
 * Sessions for clients of revisions before 2026-07-28, which cannot be asked or notified without one.
 * None expires by time, since those clients do not start again by themselves; their number is bounded instead.
 */
export class Sessions {
  /** The least recently used is first. */
  readonly #open = new Map<string, Session>();
  readonly #catalog: Catalog;
  readonly #limit: number;

  constructor(catalog: Catalog, limit: number) {
    this.#catalog = catalog;
    this.#limit = limit;
  }

  get connections(): Connection[] {
    return [...this.#open.values()].map(({ connection }) => connection);
  }

  async fetch(request: Request, options: { authInfo: AuthInfo; parsedBody: unknown }): Promise<Response> {
    const id = request.headers.get('mcp-session-id');
    const user = options.authInfo.clientId;
    if (id === null) return (await this.#begin(user)).handleRequest(request, options);

    const session = this.#open.get(id);
    if (session?.user !== user) return refusal(404, 'Session not found. Initialize again.', undefined, -32001);
    this.#open.delete(id);
    this.#open.set(id, session);
    const response = await session.transport.handleRequest(request, options);
    if (request.method === 'GET' && response.ok) session.listening = request.signal;
    const { parsedBody: message } = options;
    // A cancelled request gets no response, so nothing else would end its stream.
    if (isRecord(message) && message.method === 'notifications/cancelled' && isRecord(message.params)) {
      session.transport.closeSSEStream(message.params.requestId as string | number);
    }
    return response;
  }

  /** The session is kept only if the request turns out to be a valid `initialize`. */
  async #begin(user: string): Promise<WebStandardStreamableHTTPServerTransport> {
    const connection = new Connection(this.#catalog, 'legacy');
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => {
        if (this.#open.size >= this.#limit) this.#evict();
        this.#open.set(id, { connection, transport, user });
      },
    });
    transport.onclose = () => this.#open.delete(transport.sessionId ?? '');
    await connection.connect(transport);
    return transport;
  }

  /** Most clients never end their session. One with an open stream is still there, so it is evicted last. */
  #evict(): void {
    const sessions = [...this.#open.values()];
    const oldest = sessions.find(({ listening }) => listening?.aborted ?? true) ?? sessions[0];
    void oldest?.transport.close();
  }
}
