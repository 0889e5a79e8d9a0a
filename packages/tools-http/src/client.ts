import { AgentError, checkRange, messageOf } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { createKeyring, type HttpCredential } from './credentials.js';
import { firstHop, type HttpRequest, nextHop } from './request.js';
import { createGate, type HttpRules } from './rules.js';
import type { Transport } from './transport.js';

/** Options of `createHttpClient`. */
export interface HttpClientOptions extends HttpRules {
  /** Secrets that are added to requests for their own origin, and hidden in responses. */
  readonly credentials?: readonly HttpCredential[];
  /** For a request with its redirects and body. Default 30,000. */
  readonly timeoutMs?: number;
  /** The largest response, before and after decompression. Default 10,000,000. */
  readonly maxBytes?: number;
  /** Default 10. */
  readonly maxRedirects?: number;
  /** Default `agent-works`. */
  readonly userAgent?: string;
}

/** A whole response, of any status. */
export interface HttpResponse {
  /** Where it came from, after redirects. */
  readonly url: string;
  readonly status: number;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string>>;
  /** The decompressed body. Unlike the other fields, it is not redacted. */
  readonly bytes: Uint8Array;
  /** The body in its charset, unless its type is not text. */
  readonly text?: string;
  /** Says why `text` may be garbled: its charset was guessed, or does not fit its bytes. */
  readonly charsetNote?: string;
  /** The target of a redirect that was not followed. */
  readonly redirect?: string;
}

/** Sends requests under one set of rules. */
export interface HttpClient {
  request(request: HttpRequest): Promise<HttpResponse>;
  /** Throws what `request` would for its arguments and URL, but sends and resolves nothing. Gives the whole URL. */
  check(request: HttpRequest): URL;
  /** Closes idle connections, which in any case keep no process alive. */
  close(): Promise<void>;
  readonly userAgent: string;
  /** The origins that have credentials. */
  readonly authenticated: readonly string[];
}

/** With those of `httpTools` and of the scraper, since programs pass one object to all three. */
const OPTIONS = [
  'allowDomains',
  'blockDomains',
  'allowAddresses',
  'resolve',
  'credentials',
  'timeoutMs',
  'maxBytes',
  'maxRedirects',
  'userAgent',
  'readOnly',
  'askPerHost',
  'askForLocalhost',
  'needsApproval',
  'intervalMs',
  'maxWaitMs',
  'parseTimeoutMs',
  'maxMatches',
  'maxChars',
  'obeyRobots',
];
const REDIRECTS = [301, 302, 303, 307, 308];

/** An HTTP client for URLs that cannot be trusted. */
export function createHttpClient(options: HttpClientOptions = {}): HttpClient {
  checkOptions('The HTTP client', options, OPTIONS);
  const { timeoutMs = 30_000, maxBytes = 10_000_000, maxRedirects = 10, userAgent = 'agent-works' } = options;
  checkRange({ timeoutMs, maxBytes }, 1);
  checkRange({ maxRedirects }, 0);
  const gate = createGate(options);
  const { headersFor, redact, origins } = createKeyring(options.credentials ?? []);
  let loaded: Promise<Transport> | undefined;

  async function request(given: HttpRequest): Promise<HttpResponse> {
    let hop = firstHop(gate, given);
    // Added once, so that no other origin can redirect a request into being authenticated.
    hop = {
      ...hop,
      headers: { 'user-agent': userAgent, accept: '*/*', ...hop.headers, ...headersFor(hop.url.origin) },
    };
    loaded ??= import('./transport.js').then(({ createTransport }) => createTransport(gate));
    const transport = await loaded;
    for (let redirects = 0, spentMs = 0; ; redirects++) {
      await given.beforeSend?.(new URL(hop.url));
      const start = performance.now();
      // Part of a compressed body cannot be read.
      const headers = { ...hop.headers, 'accept-encoding': hop.headers.range ? 'identity' : 'gzip, br' };
      const exchange = await transport.send({ ...hop, headers }, { timeoutMs, spentMs, maxBytes }, given.signal);
      spentMs += performance.now() - start;
      const { status, bytes, text, charsetNote } = exchange;
      const target = targetOf(status, exchange.headers.location, hop.url);
      const next = target && maxRedirects > 0 && nextHop(hop, status, target);
      if (next) checkRedirect(next.url, redirects);
      if (next && (given.follow?.(next.url) ?? true)) {
        hop = next;
        continue;
      }
      return {
        url: redact(hop.url.href),
        status,
        bytes,
        text: text && redact(text),
        charsetNote,
        headers: Object.fromEntries(Object.entries(exchange.headers).map(([name, value]) => [name, redact(value)])),
        redirect: target && redact(target.href),
      };
    }
  }

  function checkRedirect(url: URL, earlier: number): void {
    if (earlier >= maxRedirects)
      throw new AgentError('too_many_redirects', `Gave up after ${earlier} redirects. Try another URL.`);
    try {
      gate.checkUrl(url);
    } catch (error) {
      throw new AgentError('blocked', redact(`The server redirects to a URL that is refused. ${messageOf(error)}`));
    }
  }

  return {
    request,
    check: (given) => firstHop(gate, given).url,
    async close() {
      const closing = loaded;
      loaded = undefined;
      await (await closing)?.close();
    },
    userAgent,
    authenticated: origins,
  };
}

function targetOf(status: number, location: string | undefined, base: URL): URL | undefined {
  if (!REDIRECTS.includes(status) || location === undefined) return;
  // Headers arrive as Latin-1, and servers write raw UTF-8 into this one.
  const text = Buffer.from(location, 'latin1').toString();
  return URL.canParse(text, base.href) ? new URL(text, base) : undefined;
}
