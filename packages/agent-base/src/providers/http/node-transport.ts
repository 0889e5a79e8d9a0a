import type { Agent, ClientRequest, IncomingMessage } from 'node:http';
import type { Readable, Transform } from 'node:stream';
import { Fault } from '../fault.js';
import { createAgent, hasOwnAgent, moduleFor, poolFor, type SendOptions } from './agents.js';
import { hostnameOf, type ProxyServer } from './proxy.js';
import type { Receiver, Transport } from './transport.js';

const DECOMPRESSORS = new Map([
  ['gzip', 'createUnzip'],
  ['x-gzip', 'createUnzip'],
  ['deflate', 'createUnzip'],
  ['br', 'createBrotliDecompress'],
  // From Node 22.15 on
  ['zstd', 'createZstdDecompress'],
]);

/** Whether this is Node itself. Other runtimes imitate `node:http` on top of their own, faster, `fetch`. */
export function onNode(): boolean {
  if (typeof process === 'undefined' || typeof process.getBuiltinModule !== 'function') return false;
  return !('Bun' in globalThis || 'Deno' in globalThis || 'WebSocketPair' in globalThis);
}

/** Posts over kept-alive connections, which Node does not let hold the process open while they are idle. */
export function nodeTransport(url: URL, given: Readonly<Record<string, string>>, proxy?: ProxyServer): Transport {
  // A gateway that compresses a stream tends to hold its events back.
  const { 'content-length': _, ...headers }: typeof given = { 'accept-encoding': 'identity', ...given };
  const direct = routeTo(url, headers);
  const { StringDecoder } = process.getBuiltinModule('node:string_decoder');
  const tunnel = url.protocol === 'https:' ? proxy : undefined;
  // Plain HTTP is sent to the proxy itself, with the whole address as its path.
  const usual =
    proxy && !tunnel
      ? { ...routeTo(proxy.url, { host: url.host, ...proxy.headers, ...headers }), path: url.href.split('#')[0] }
      : direct;

  return (body, receiver) => {
    let length = 0;
    for (const piece of body) length += piece.length;
    // The application's own agent comes before the environment's proxy.
    const isOwn = hasOwnAgent(direct.http);
    const route = isOwn ? direct : usual;
    let mayResend = true;
    let closeTunnel: (() => void) | undefined;
    let decoded: Readable | undefined;
    let current = send(isOwn ? direct.http.globalAgent : poolFor(route, tunnel));

    function send(agent: Agent): ClientRequest {
      const { http, hostname: host, servername, port, path } = route;
      const all = { 'content-length': length, ...route.headers };
      const options: SendOptions = { agent, host, port, path, method: 'POST', headers: all };
      if (!isOwn && servername !== undefined) options.servername = servername;
      if (tunnel) options.onTunnel = (close) => (closeTunnel = close);
      const request = http.request(options, (response) => {
        mayResend = false;
        receiver.head(response.statusCode ?? 0, (name) => response.headers[name]?.toString());
        response.on('error', receiver.error);
        decoded = decompress(response, receiver);
        const source = decoded ?? response;
        const decoder = new StringDecoder();
        // Unlike 'data', this joins the events that arrived together, which are then decoded and parsed in one go.
        source.on('end', receiver.end).on('readable', () => {
          for (let bytes = source.read(); bytes; bytes = source.read()) {
            receiver.text(decoder.write(bytes), !decoded && response.complete);
          }
        });
      });
      request.on('error', (error: NodeJS.ErrnoException) => {
        const stale = mayResend && request.reusedSocket && (error.code === 'ECONNRESET' || error.code === 'EPIPE');
        // The server had dropped the idle connection. The rest of the pool may be as stale, so open a new one.
        if (stale) current = send(isOwn ? agent : createAgent(route.url, tunnel, false));
        else receiver.error(error);
      });
      for (let index = 0; index < body.length - 1; index++) request.write(body[index]);
      return request.end(body.at(-1));
    }

    return () => {
      mayResend = false;
      current.destroy();
      closeTunnel?.();
      decoded?.destroy();
    };
  };
}

interface Route extends Pick<SendOptions, 'hostname' | 'servername' | 'port' | 'path'> {
  readonly url: URL;
  readonly http: ReturnType<typeof moduleFor>;
  readonly headers: Readonly<Record<string, string>>;
}

function routeTo(url: URL, headers: Route['headers']): Route {
  const hostname = hostnameOf(url);
  // Node would work the name out for each request, though only TLS uses it, and would take a proxy's from `host`.
  const isNamed = url.protocol === 'https:' && !process.getBuiltinModule('node:net').isIP(hostname);
  const servername = !isNamed ? '' : headers.host ? hostname : undefined;
  return { url, http: moduleFor(url), headers, hostname, servername, port: url.port, path: url.pathname + url.search };
}

/** The decompressed body, for a gateway that compresses unasked. */
function decompress(response: IncomingMessage, receiver: Receiver): Readable | undefined {
  const encoding = response.headers['content-encoding']?.toLowerCase();
  const factory = encoding && DECOMPRESSORS.get(encoding);
  // As `fetch` does, take an unknown label, such as `utf-8`, for none.
  if (!factory) return undefined;
  const create = Reflect.get(process.getBuiltinModule('node:zlib'), factory) as (() => Transform) | undefined;
  if (create) return response.pipe(create()).on('error', receiver.error);
  const text = `the body is compressed with ${encoding}, which needs a later version of Node`;
  receiver.error(new Fault('stream', text, { retryable: false }));
}
