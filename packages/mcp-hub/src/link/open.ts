import { type AuthProvider, UnsupportedProtocolVersionError } from '@modelcontextprotocol/client';
import { AgentError } from '@x/agent-base';
import type { McpServerConfig } from '../options.js';
import { statusOf } from './fault.js';
import { httpTransport } from './http-transport.js';
import { type Handshake, Link, type LinkOptions } from './link.js';
import { ProcessTransport } from './process-transport.js';

type Way = Handshake | 'sse';

interface OpenOptions extends LinkOptions {
  readonly signIn?: AuthProvider;
  readonly signal: AbortSignal;
}

/** Connects in the newest way that the server accepts. Most servers take the first, and so start only once. */
export async function openLink(config: McpServerConfig, options: OpenOptions): Promise<Link> {
  const tried = new Set<Way>();
  let way: Way = 'url' in config && config.type === 'sse' ? 'sse' : (config.protocol ?? 'probe');
  let failure: AgentError | undefined;
  for (;;) {
    const transport =
      'url' in config
        ? httpTransport(config, way === 'sse' ? 'sse' : 'http', options.signIn)
        : new ProcessTransport(config);
    const link = new Link(transport, way === 'sse' ? 'legacy' : way, options);
    tried.add(way);
    try {
      await link.open(options.signal);
      return link;
    } catch (thrown) {
      const { kind, message } = link.faultOf(thrown);
      const why = options.signal.aborted ? link.explain('It did not start in time.') : message;
      // A wrong URL is better told by the first answer than by the fallback's.
      if (!failure || way !== 'sse' || kind === 'auth') {
        failure = new AgentError(kind === 'auth' ? 'auth' : 'mcp_unavailable', why);
      }
      await link.close();
      const next = kind === 'auth' || options.signal.aborted ? undefined : nextWay(config, thrown);
      if (!next || tried.has(next) || way === 'sse') throw failure;
      way = next;
    }
  }
}

function nextWay(config: McpServerConfig, thrown: unknown): Way | undefined {
  const status = statusOf(thrown);
  if (status && [400, 404, 405].includes(status)) return 'sse';
  if (config.protocol || thrown instanceof AgentError || status === 403) return undefined;
  // A newest-only server was too slow for the probe. Otherwise, an older one may have choked on it.
  return thrown instanceof UnsupportedProtocolVersionError ? 'stateless' : 'legacy';
}
