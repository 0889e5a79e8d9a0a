import type { Agent, AgentOptions } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { Duplex } from 'node:stream';
import type { ConnectionOptions } from 'node:tls';
import { Fault } from '../fault.js';
import { hostnameOf, type ProxyServer, portOf } from './proxy.js';

/** A request's options, which Node passes on to the agent that connects. */
export interface SendOptions extends RequestOptions {
  /** Is given a function that gives up a tunnel. Destroying the request does not, since it has no socket yet. */
  onTunnel?: (close: () => void) => void;
}

type GlobalAgent = Agent & { options?: AgentOptions & { proxyEnv?: unknown } };

const pools = new WeakMap<Agent, Map<string, Agent>>();

/** `node:http` or `node:https`. An import would slow the start, and break bundles for other runtimes. */
export function moduleFor({ protocol }: URL): Pick<typeof import('node:https'), 'Agent' | 'request' | 'globalAgent'> {
  return process.getBuiltinModule(protocol === 'https:' ? 'node:https' : 'node:http') as never;
}

/** Whether the global agent chooses where to connect, as a proxy's does, so that only the agent itself will do. */
export function hasOwnAgent(http: ReturnType<typeof moduleFor>): boolean {
  const agent: GlobalAgent = http.globalAgent;
  const isStock = Object.getPrototypeOf(agent) === http.Agent.prototype && !Object.hasOwn(agent, 'createConnection');
  // Node 24 sets `proxyEnv` under --use-env-proxy.
  return !isStock || agent.options?.proxyEnv !== undefined;
}

/** The kept-alive connections to servers of this protocol, through a tunnel if one is given. */
export function poolFor(to: { url: URL; http: ReturnType<typeof moduleFor> }, tunnel: ProxyServer | undefined): Agent {
  const { globalAgent } = to.http;
  const byRoute = pools.get(globalAgent) ?? new Map<string, Agent>();
  const route = tunnel ? `${tunnel.url.href} ${tunnel.headers['proxy-authorization']}` : '';
  if (!byRoute.has(route)) pools.set(globalAgent, byRoute.set(route, createAgent(to.url, tunnel, true)));
  return byRoute.get(route) as Agent;
}

/** An agent with what the application chose for the whole process, such as a private CA. */
export function createAgent(url: URL, tunnel: ProxyServer | undefined, keepAlive: boolean): Agent {
  const { Agent, globalAgent } = moduleFor(url);
  const inherited = { ...(globalAgent as GlobalAgent).options };
  // From Node 24 on the first two are among the options, and would be wrong for a proxy with the other protocol.
  for (const name of ['protocol', 'defaultPort', 'timeout', 'proxyEnv']) Reflect.deleteProperty(inherited, name);
  const agent = new Agent({ ...inherited, keepAlive, maxFreeSockets: Infinity });
  if (!tunnel) return agent;
  return Object.assign(agent, {
    createConnection: (options: SendOptions, done: Connected) => void openTunnel(tunnel, inherited, options, done),
  });
}

type Connected = (error: unknown, socket?: Duplex) => void;

/** Starts TLS with the server inside a `CONNECT` tunnel, so that the proxy sees neither the key nor the prompt. */
function openTunnel({ url, headers }: ProxyServer, trust: AgentOptions, options: SendOptions, done: Connected): void {
  const { Agent, request } = moduleFor(url);
  const { isIP } = process.getBuiltinModule('node:net');
  const authority = `${options.host?.includes(':') ? `[${options.host}]` : options.host}:${options.port}`;
  const hostname = hostnameOf(url);
  const connect = request({
    agent: new Agent({ ...trust, keepAlive: false }),
    hostname,
    port: portOf(url),
    // Node would take the name from the `host` header, which is the server's.
    servername: isIP(hostname) ? '' : hostname,
    method: 'CONNECT',
    path: authority,
    headers: { ...headers, host: authority, connection: 'keep-alive' },
  });
  connect.on('error', done).on('connect', ({ statusCode: status = 0 }, socket) => {
    if (status >= 200 && status < 300) {
      return done(null, process.getBuiltinModule('node:tls').connect({ ...(options as ConnectionOptions), socket }));
    }
    socket.destroy();
    const text = `the proxy at ${url.host} refused a tunnel to ${authority}`;
    done(new Fault('connection', text, { status, retryable: status >= 500 || status === 429 }));
  });
  options.onTunnel?.(() => connect.destroy());
  connect.end();
}
