import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Received {
  url: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: ReturnType<typeof JSON.parse>;
  /** The client's port, which tells connections apart. */
  connection: number | undefined;
  closed: boolean;
}

export type Reply = (response: ServerResponse) => unknown;

/** A loopback server for the current test. Each request takes the next reply, and the last one repeats. */
export async function serve(...replies: Reply[]) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const raw = Buffer.concat(await request.toArray()).toString();
    const { url = '', headers, socket } = request;
    const received = { url, headers, raw, body: JSON.parse(raw), connection: socket.remotePort, closed: false };
    socket.once('close', () => {
      received.closed = true;
    });
    socket.setMaxListeners(0);
    requests.push(received);
    await replies[Math.min(requests.length, replies.length) - 1]?.(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  return { baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, server, close };
}

export const frames = (events: readonly unknown[]) =>
  events.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join('');

/** Streams events, and once they are sent, ends as told. */
export const sse =
  (events: readonly unknown[], end: Reply = (response) => response.end()): Reply =>
  (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(`: open\n\n${frames(events)}`, () => end(response));
  };

export const http =
  (status: number, body: unknown, headers: Record<string, string> = {}): Reply =>
  (response) => {
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  };

export const drop: Reply = (response) => response.socket?.destroy();
export const hang: Reply = () => {};
