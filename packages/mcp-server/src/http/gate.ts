import { createHash, timingSafeEqual } from 'node:crypto';
import { localhostAllowedHostnames, validateHostHeader, validateOriginHeader } from '@modelcontextprotocol/server';
import type { Identity } from '../connection.js';
import type { Access } from './access.js';
import { clientAddress, isWithin, LOOPBACK, parseAddress, parseRange } from './addresses.js';
import { refusal } from './refusal.js';

/** What is known of a request before its body is read. */
export interface RequestHead {
  readonly method: string;
  readonly address: string | undefined;
  header(name: string): string | undefined;
}

/** Who the client is, or the response that ends its request. `instanceof` cannot tell: adapters replace `Response`. */
type Outcome =
  | { readonly identity: Identity; readonly response?: undefined }
  | { readonly response: Response; readonly identity?: undefined };

/** An outcome, with the CORS headers to add. */
export type GateResult = Outcome & { readonly cors?: Readonly<Record<string, string>> };

/** Checks the address, then Host and Origin, then credentials. */
export function createGate({
  ranges,
  proxies,
  hosts,
  origins,
  credentials,
}: Access): (head: RequestHead) => GateResult {
  // A mounted handler cannot know what its host listens on, so with no protection at all it serves only this machine.
  const allowed = ranges.length === 0 && credentials.length === 0 ? LOOPBACK.map(parseRange) : ranges;
  const local = localhostAllowedHostnames();
  const names = [...local, ...hosts];
  const digests = credentials.map(({ scheme, value, user }) => ({ digest: digestOf(scheme, value), user }));
  const challenge = [...new Set(credentials.map(({ scheme }) => `${scheme} realm="mcp"`))].join(', ');

  function isOurHost(header: string | undefined): boolean {
    const { ok, hostname = '' } = validateHostHeader(header, names);
    // DNS rebinding needs a name, so a bare address is safe.
    return ok || parseAddress(hostname.replace(/^\[|\]$/g, '')) !== undefined;
  }

  function authenticate(header = '', address: string | undefined): Outcome {
    if (digests.length === 0) return { identity: { address } };
    const [, scheme = '', value = ''] = /^(\S+) +(\S+)$/.exec(header) ?? [];
    const offered = digestOf(scheme, value);
    // Digests have one length, and every one is compared, so that timing reveals nothing.
    const [match] = digests.filter(({ digest }) => timingSafeEqual(digest, offered));
    if (match) return { identity: { address, user: match.user } };
    const headers = { 'www-authenticate': challenge };
    return { response: refusal(401, 'Send valid credentials in the Authorization header.', headers) };
  }

  return ({ method, address: socket, header }) => {
    const address = clientAddress(socket, header('x-forwarded-for'), proxies);
    if (allowed.length > 0 && !isWithin(address, allowed)) {
      const unknown = 'Your address is unknown. The server must pass { address } to fetch(), or listen on TCP.';
      return { response: refusal(403, socket ? 'Your address is not allowed.' : unknown) };
    }
    if (!isOurHost(header('host'))) {
      return { response: refusal(403, 'This Host is not allowed. The server can add it with allowHost().') };
    }
    const origin = header('origin');
    const isListed = origin !== undefined && origins.includes(origin);
    if (!isListed && !validateOriginHeader(origin, local).ok) {
      return { response: refusal(403, 'This Origin is not allowed. The server can add it with allowOrigin().') };
    }
    const cors = isListed ? corsFor(origin) : undefined;
    // A browser sends no credentials with its preflight.
    if (cors && method === 'OPTIONS') return { cors, response: preflight(header('access-control-request-headers')) };
    return { cors, ...authenticate(header('authorization'), address?.toString()) };
  };
}

function digestOf(scheme: string, value: string): Buffer {
  return createHash('sha256').update(`${scheme.toLowerCase()} ${value}`).digest();
}

function corsFor(origin: string): Record<string, string> {
  return {
    'access-control-allow-origin': origin,
    'access-control-expose-headers': 'mcp-session-id, www-authenticate',
    vary: 'origin',
  };
}

function preflight(requested = ''): Response {
  const headers = { 'access-control-allow-methods': 'GET, POST, DELETE', 'access-control-allow-headers': requested };
  return new Response(null, { status: 204, headers });
}
