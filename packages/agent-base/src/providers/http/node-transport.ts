import type { Agent, AgentOptions, ClientRequest } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { Transport } from './transport.js';

const pools = new Map<string, Agent>();

/** Whether this is Node itself. Other runtimes imitate `node:http` on top of their own, faster, `fetch`. */
export function onNode(): boolean {
  if (typeof process === 'undefined' || typeof process.getBuiltinModule !== 'function') return false;
  return !('Bun' in globalThis || 'Deno' in globalThis || 'WebSocketPair' in globalThis);
}

/** Posts over kept-alive connections, which Node does not let hold the process open while they are idle. */
export function nodeTransport(url: URL, headers: Readonly<Record<string, string>>): Transport {
  // An import would cost 50 ms at start-up, and break bundles for other runtimes.
  const http = process.getBuiltinModule(url.protocol === 'https:' ? 'node:https' : 'node:http');
  // The global agent holds what the application chose for the whole process, such as a proxy or a private CA.
  const { options } = http.globalAgent as Agent & { options?: AgentOptions };
  const inherited = { ...options, timeout: undefined };
  const pool = pools.get(url.protocol) ?? new http.Agent({ ...inherited, keepAlive: true, maxFreeSockets: Infinity });
  pools.set(url.protocol, pool);
  const hostname = url.hostname.replace(/^\[|\]$/g, '');
  const { port } = url;
  // Node would work it out again for each request, though only TLS uses it.
  const servername = url.protocol === 'https:' ? undefined : '';
  const path = url.pathname + url.search;

  return (body, receiver) => {
    let length = 0;
    for (const piece of body) length += piece.length;
    let mayResend = true;
    let current = send(pool);

    function send(agent: Agent): ClientRequest {
      const all = { ...headers, 'content-length': length };
      const options: RequestOptions = { agent, hostname, servername, port, path, method: 'POST', headers: all };
      const request = http.request(options, (response) => {
        mayResend = false;
        receiver.head(response.statusCode ?? 0, (name) => response.headers[name]?.toString());
        response.setEncoding('utf8').on('data', receiver.text).on('end', receiver.end).on('error', receiver.error);
      });
      request.on('error', (error: NodeJS.ErrnoException) => {
        const stale = mayResend && request.reusedSocket && (error.code === 'ECONNRESET' || error.code === 'EPIPE');
        // The server had dropped the idle connection. The rest of the pool may be as stale, so open a new one.
        if (stale) current = send(new http.Agent({ ...inherited, keepAlive: false }));
        else receiver.error(error);
      });
      for (const piece of body) request.write(piece);
      return request.end();
    }

    return () => {
      mayResend = false;
      current.destroy();
    };
  };
}
