import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';

const text = (value: string) => ({ content: [{ type: 'text' as const, text: value }] });

/** A server on the 1.x SDK, with sessions, over Streamable HTTP or SSE. */
export function olderServer({ sse = false, streams = true, goneStatus = 404 } = {}) {
  const sessions = new Map<string, StreamableHTTPServerTransport | SSEServerTransport>();
  const seen = { handshakes: 0, calls: 0, ended: 0, streams: 0 };

  function create() {
    seen.handshakes++;
    const server = new McpServer({ name: 'older', version: '1' });
    server.registerTool('count', {}, () => text(String(++seen.calls)));
    server.registerTool('wait', {}, async ({ _meta, sendNotification }) => {
      seen.calls++;
      const params = { progressToken: _meta?.progressToken ?? 0, progress: 1 };
      await sendNotification({ method: 'notifications/progress', params });
      return new Promise<never>(() => {});
    });
    server.registerTool('greet', {}, async ({ requestId }) => {
      const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } } as const;
      const answer = await server.server.elicitInput(
        { message: 'Name?', requestedSchema },
        { relatedRequestId: requestId },
      );
      return text(`Hello, ${answer.content?.name}`);
    });
    return server;
  }

  async function overSse(request: IncomingMessage, response: ServerResponse) {
    if (request.method === 'GET') {
      const transport = new SSEServerTransport('/messages', response);
      sessions.set(transport.sessionId, transport);
      return create().connect(transport);
    }
    const session = sessions.get(request.url?.split('sessionId=')[1] ?? '') as SSEServerTransport | undefined;
    return session ? session.handlePostMessage(request, response) : response.writeHead(405).end();
  }

  async function overHttp(request: IncomingMessage, response: ServerResponse) {
    if (request.method === 'GET' && !streams) return response.writeHead(405).end();
    if (request.method === 'GET') seen.streams++;
    const id = request.headers['mcp-session-id'] as string | undefined;
    if (id) {
      const session = sessions.get(id) as StreamableHTTPServerTransport | undefined;
      return session ? session.handleRequest(request, response) : response.writeHead(goneStatus).end('No such session');
    }
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      async onsessioninitialized(id) {
        sessions.set(id, transport);
        await create().connect(transport);
      },
      onsessionclosed: () => void seen.ended++,
    });
    return transport.handleRequest(request, response);
  }

  return { handle: sse ? overSse : overHttp, seen, forget: () => sessions.clear() };
}
