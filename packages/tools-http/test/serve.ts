import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** Rules under which every name leads to this machine, so that no test asks DNS or can leave it. */
export const LOCAL = { allowAddresses: ['127.0.0.1'], resolve: async () => ['127.0.0.1'] };

/** Starts a loopback server for one test. A route is a handler, or `[status, headers, body]`. */
export async function serve(routes) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    seen.push({ method, url, headers, body: await text(request) });
    const route = routes[url.split('?')[0]] ?? [404];
    const answer = typeof route === 'function' ? route(request, response) : route;
    if (Array.isArray(answer)) response.writeHead(answer[0], answer[1]).end(answer[2]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { seen, port, at: (host, path = '') => `http://${host}:${port}${path}` };
}
