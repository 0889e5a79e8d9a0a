import { MAX_TIMER_MS } from '../../abort.js';
import { AgentError } from '../../error.js';
import type { Origin } from '../fault.js';
import type { ProviderOptions } from '../options.js';
import type { Wire } from '../wire.js';
import { hasOwnAgent, moduleFor } from './agents.js';
import { fetchTransport, hasOwnDispatcher } from './fetch-transport.js';
import { nodeTransport, onNode } from './node-transport.js';
import { type Environment, type ProxyServer, proxyFor } from './proxy.js';
import type { Transport } from './transport.js';

/** A server, ready to be sent requests. */
export interface Endpoint extends Origin {
  /** Where requests go, for messages. */
  readonly host: string;
  readonly transport: Transport;
  readonly stallMs: number;
}

/** Where a preset's server is, and where its key is kept. */
export interface Server {
  readonly baseURL?: string;
  readonly keyVariables: readonly [string, ...string[]];
  readonly keyOptional?: boolean;
}

export type { Environment };

const STALL_MS = 300_000;
// Anything shorter is a placeholder such as "none", and redacting it would only garble messages.
const MIN_SECRET = 6;

/** The server's key, if the environment has one. */
export function keyIn(server: Server, env: Environment = globalThis.process?.env ?? {}): string | undefined {
  return server.keyVariables.map((name) => env[name]?.trim()).find(Boolean);
}

/** The wire's address under a base URL, whose query is kept. */
export function addressOf(id: string, baseURL: string | undefined, path: string): URL {
  const url = baseURL && URL.canParse(baseURL) ? new URL(baseURL) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new AgentError('config', `${id} needs an http or https baseURL, such as http://localhost:8080/v1.`);
  }
  if (url.username || url.password) {
    throw new AgentError('config', `The baseURL of ${id} holds credentials. Pass an authorization header instead.`);
  }
  const [pathname, query] = path.split('?');
  url.pathname = url.pathname.replace(/\/+$/, '') + pathname;
  if (query) url.search += url.search ? `&${query}` : query;
  return url;
}

/** Finds the key, checks the settings and chooses the transport. */
export function openEndpoint(id: string, url: URL, wire: Wire, server: Server, options: ProviderOptions): Endpoint {
  const [keyVariable] = server.keyVariables;
  const apiKey = options.apiKey?.trim() ?? keyIn(server);
  // A gateway, a header or a custom `fetch` may authenticate in its own way.
  if (!apiKey && !server.keyOptional && !options.baseURL && !options.headers && !options.fetch) {
    throw new AgentError('auth', `${id} needs an API key. Set ${keyVariable}, or pass the apiKey option.`);
  }
  const { stallMs = STALL_MS } = options;
  if (!(stallMs > 0)) throw new AgentError('config', `The stallMs of ${id} must be a positive number of milliseconds.`);

  const headers: Record<string, string> = { 'content-type': 'application/json', ...wire.headers(apiKey) };
  // Firewalls refuse a request without one. A browser sends its own, and would ask the server's leave for another.
  if (!('document' in globalThis || 'importScripts' in globalThis)) headers['user-agent'] = 'agent-works';
  for (const [name, value] of Object.entries(options.headers ?? {})) {
    if (value !== undefined) headers[name.toLowerCase()] = String(value).trim();
  }
  for (const [name, value] of Object.entries(headers)) {
    if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~]*$/.test(value)) continue;
    const shown = JSON.stringify(name.split(/[:\s]/)[0]);
    throw new AgentError('config', `The ${shown} header of ${id} has an illegal character. Check the key and headers.`);
  }

  const isNative = onNode() && (!options.fetch || options.fetch === globalThis.fetch);
  const proxy =
    isNative && !hasOwnAgent(moduleFor(url)) && !hasOwnDispatcher() ? proxyFor(url, process.env) : undefined;
  // Any header or query value may be a credential, whole or after a scheme such as "Bearer".
  const given = Object.keys(options.headers ?? {}).map((name) => headers[name.toLowerCase()] ?? '');
  const secrets = [apiKey ?? '', ...given, ...url.searchParams.values(), ...(proxy?.secrets ?? [])]
    .flatMap((value) => [value, value.replace(/^\S+\s+/, '')])
    .filter((value) => value.length >= MIN_SECRET);
  const host = proxy ? `${url.host}, through the proxy at ${proxy.url.host}` : url.host;
  const transport = chooseTransport(url, headers, options.fetch, proxy);
  return { id, keyVariable, secrets, host, transport, stallMs: Math.min(stallMs, MAX_TIMER_MS) };
}

function chooseTransport(
  url: URL,
  headers: Readonly<Record<string, string>>,
  custom: ProviderOptions['fetch'],
  proxy: ProxyServer | undefined,
): Transport {
  const overFetch = fetchTransport(url, headers, custom);
  // Node's own `fetch` ignores the environment's proxy.
  if (!onNode() || (custom && !proxy)) return overFetch;
  const overHttp = nodeTransport(url, headers, proxy);
  // Asked for each request, since an application may install its proxy at any time.
  return (body, receiver) =>
    (hasOwnDispatcher() && !hasOwnAgent(moduleFor(url)) ? overFetch : overHttp)(body, receiver);
}
