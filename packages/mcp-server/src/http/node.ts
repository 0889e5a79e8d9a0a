import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Identity } from '../connection.js';
import type { McpHandler } from '../definition.js';
import type { GateResult, RequestHead } from './gate.js';

/** A request's body, as read here or as a framework has parsed it. */
export type Body = { readonly text: string } | { readonly parsed: unknown } | 'too-large';

/** The two halves of serving a request. The body is read only after the first has admitted the client. */
export interface Endpoint {
  readonly maxBodyBytes: number;
  gate(head: RequestHead): GateResult;
  respond(request: Request, identity: Identity, body: Body): Promise<Response>;
}

export function nodeHandler({ gate, respond, maxBodyBytes }: Endpoint): McpHandler['node'] {
  return (incoming: IncomingMessage & { body?: unknown }, outgoing: ServerResponse, given) => {
    // Express passes its `next` in this place.
    const parsed = typeof given === 'function' || given === undefined ? incoming.body : given;
    const serve = async (request: Request): Promise<Response> => {
      const header = (name: string): string | undefined =>
        (incoming.headers[name] ?? (name === 'host' ? incoming.headers[':authority'] : undefined))?.toString();
      const head = { method: request.method, address: incoming.socket.remoteAddress, header };
      const { identity, response, cors = {} } = gate(head);
      for (const [name, value] of Object.entries(cors)) outgoing.setHeader(name, value);
      return identity ? respond(request, identity, await readBody(incoming, parsed, maxBodyBytes)) : response;
    };
    // The adapter that the SDK's Node transport uses. Its lazy `Request` costs a fraction of a real one.
    return getRequestListener(serve, { overrideGlobalObjects: false })(incoming, outgoing);
  };
}

function readBody(incoming: IncomingMessage, parsed: unknown, limit: number): Body | Promise<Body> {
  if (Number(incoming.headers['content-length']) > limit) return 'too-large';
  if (incoming.readableEnded) {
    const isRaw = typeof parsed === 'string' || parsed instanceof Uint8Array;
    const text = isRaw ? String(parsed) : (JSON.stringify(parsed) ?? '');
    return Buffer.byteLength(text) > limit ? 'too-large' : isRaw || text === '' ? { text } : { parsed };
  }
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) resolve('too-large');
      else chunks.push(chunk);
    });
    incoming.on('end', () => resolve({ text: new TextDecoder().decode(Buffer.concat(chunks)) }));
    incoming.on('error', reject);
  });
}
