import { type AuthProvider, UnsupportedProtocolVersionError } from '@modelcontextprotocol/client';
import { AgentError } from '@x/agent-base';
import type { McpServerConfig } from '../options.js';
import { statusOf } from './failure.js';
import { httpTransport } from './http-transport.js';
import { type Handshake, Link, type LinkOptions } from './link.js';
import { ProcessTransport } from './process-transport.js';

type ConnectMode = Handshake | 'sse';

interface OpenOptions extends LinkOptions {
  readonly signIn?: AuthProvider;
  readonly signal: AbortSignal;
}

/** Connects in the newest way that the server accepts. Most servers take the first, and so start only once. */
export async function openLink(config: McpServerConfig, options: OpenOptions): Promise<Link> {
  const tried = new Set<ConnectMode>();
  let mode: ConnectMode = 'url' in config && config.type === 'sse' ? 'sse' : (config.protocol ?? 'probe');
  let error: AgentError | undefined;
  for (;;) {
    const transport =
      'url' in config
        ? httpTransport(config, mode === 'sse' ? 'sse' : 'http', options.signIn)
        : new ProcessTransport(config);
    const link = new Link(transport, mode === 'sse' ? 'legacy' : mode, options);
    tried.add(mode);
    try {
      await link.open(options.signal);
      return link;
    } catch (thrown) {
      const { kind, message } = link.failureOf(thrown);
      const why = options.signal.aborted ? link.explain('The server did not start in time.') : message;
      // For a wrong URL, the first error is clearer than the SSE fallback's.
      if (!error || mode !== 'sse' || kind === 'auth') {
        error = new AgentError(kind === 'auth' ? 'auth' : 'mcp_unavailable', why);
      }
      await link.close();
      const next = kind === 'auth' || options.signal.aborted ? undefined : nextMode(config, thrown);
      if (!next || tried.has(next) || mode === 'sse') throw error;
      mode = next;
    }
  }
}

function nextMode(config: McpServerConfig, thrown: unknown): ConnectMode | undefined {
  const status = statusOf(thrown);
  if (status && [400, 404, 405].includes(status)) return 'sse';
  if (config.protocol || thrown instanceof AgentError || status === 403) return undefined;
  // A newest-only server was too slow for the probe. Otherwise, an older one may have failed on it.
  return thrown instanceof UnsupportedProtocolVersionError ? 'stateless' : 'legacy';
}
