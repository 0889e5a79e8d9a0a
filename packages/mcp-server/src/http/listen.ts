import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { AgentError, messageOf } from '@x/agent-base';
import type { McpHttpServer } from '../definition.js';
import { isWithin, LOOPBACK, parseAddress, parseRange } from './addresses.js';
import { createHandler, type HttpDefinition } from './handler.js';

/** Longer than clients and proxies keep an idle socket, so that none sends a call into one that is closing. */
const KEEP_ALIVE_MS = 125_000;

export async function listen(definition: HttpDefinition, port: number, host: string): Promise<McpHttpServer<unknown>> {
  const { access, jsonRoutes } = definition;
  const isLocal = host === 'localhost' || isWithin(parseAddress(host), LOOPBACK.map(parseRange));
  if (!isLocal && access.credentials.length === 0 && access.ranges.length === 0) {
    const fix = 'Add withBearerToken(), withBasicAuth(), allowIp() or allowCidr().';
    throw new AgentError('config', `On "${host}" the server would be open to the network. ${fix}`);
  }
  const { node, fetch: _, ...running } = createHandler(definition);
  const path = jsonRoutes ? /^(\/mcp|(\/mcp)?\/tools\/(list|execute))\/?(\?|$)/ : /^\/mcp\/?(\?|$)/;
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    if (path.test(request.url ?? '')) void node(request, response);
    else response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found. The MCP endpoint is /mcp.');
  });
  try {
    await once(server.listen({ port, host }), 'listening');
  } catch (cause) {
    throw new AgentError('config', `Could not listen on ${host}, port ${port}: ${messageOf(cause)}`, { cause });
  }

  const bound = server.address() as AddressInfo;
  const address = { '0.0.0.0': '127.0.0.1', '::': '::1' }[bound.address] ?? bound.address;
  return {
    ...running,
    url: `http://${address.includes(':') ? `[${address}]` : address}:${bound.port}/mcp`,
    async close() {
      const stopped = new Promise((resolve) => server.close(resolve));
      await running.close();
      server.closeAllConnections();
      await stopped;
    },
  };
}
