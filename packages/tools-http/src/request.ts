import { AgentError, messageOf } from '@x/agent-base';
import type { Gate } from './rules.js';

export const READ_METHODS = ['GET', 'HEAD'] as const;
export const WRITE_METHODS = ['POST', 'PUT', 'PATCH', 'DELETE'] as const;

/** The methods that can be sent. */
export type HttpMethod = (typeof READ_METHODS)[number] | (typeof WRITE_METHODS)[number];

type QueryValue = string | number | boolean;

/** One request, with the redirects that follow from it. */
export interface HttpRequest {
  readonly url: string | URL;
  /** Default `GET`. */
  readonly method?: HttpMethod;
  /** Added to the URL's own query. A list repeats its name. */
  readonly query?: Readonly<Record<string, QueryValue | readonly QueryValue[]>>;
  readonly headers?: Readonly<Record<string, string>>;
  /** A value to send as JSON. */
  readonly json?: unknown;
  /** Text to send as it is. */
  readonly body?: string;
  readonly signal?: AbortSignal;
  /** Whether to follow a redirect. One that is not followed is the response. */
  readonly follow?: (target: URL) => boolean;
  /** Runs before the request and before each redirect, outside the time limit. It may wait or throw. */
  readonly beforeSend?: (url: URL) => Promise<void>;
}

/** What goes on the wire once. */
export interface Hop {
  readonly url: URL;
  readonly method: HttpMethod;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
}

/** These would change the host, the framing or the method behind the back of the rules and the approver. */
const RESERVED =
  /^(host|connection|keep-alive|upgrade|expect|te|content-length|transfer-encoding|accept-encoding|x-(http-)?method(-override)?)$/;

export const writes = (method: string): boolean => !READ_METHODS.some((read) => read === method);
const invalid = (message: string): AgentError => new AgentError('invalid_input', message);

export function firstHop(
  gate: Gate,
  { url: given, method = 'GET', query = {}, json, body, ...rest }: HttpRequest,
): Hop {
  const methods = [...READ_METHODS, ...WRITE_METHODS];
  if (!methods.includes(method)) throw invalid(`The method must be one of ${methods.join(', ')}.`);
  const url = gate.checkUrl(given);
  const added = new URLSearchParams();
  for (const [name, values] of Object.entries(query))
    for (const value of [values].flat()) added.append(name, String(value));
  // Joined as text, since `searchParams` would respell the query that is there and break a signed URL.
  if (added.size > 0) url.search += `${url.search ? '&' : ''}${added}`;
  if (url.searchParams.getAll('_method').some((name) => name.toUpperCase() !== method)) {
    throw invalid('Leave out the _method parameter, and use that method itself.');
  }
  if (json !== undefined && body !== undefined) throw invalid('Give either json or body, not both.');
  const text = json === undefined ? body : JSON.stringify(json);
  if (text !== undefined && !writes(method)) throw invalid(`${method} takes no body.`);
  const headers = headersOf(rest.headers);
  if (text !== undefined)
    headers['content-type'] ??= json === undefined ? 'text/plain; charset=utf-8' : 'application/json';
  return { url: gate.checkUrl(url), method, headers, body: text };
}

function headersOf(given: HttpRequest['headers'] = {}): Record<string, string> {
  const entries = Object.entries(given).map(([name, value]) => {
    if (RESERVED.test(name.toLowerCase().replaceAll('_', '-')))
      throw invalid(`Leave out the ${name} header, which cannot be set.`);
    try {
      const http = process.getBuiltinModule('node:http');
      http.validateHeaderName(name);
      http.validateHeaderValue(name, value);
    } catch (cause) {
      throw invalid(`Correct the headers. ${messageOf(cause)}.`);
    }
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(entries);
}

/** The hop that a redirect asks for, unless that is not safe to make. */
export function nextHop(hop: Hop, status: number, url: URL): Hop | undefined {
  const sameOrigin = url.origin === hop.url.origin;
  // Only 307 and 308 say that a write has not happened yet, and its approval was for one host.
  if (writes(hop.method) && !(sameOrigin && status >= 307)) return;
  // Any header may hold a secret, so another origin gets only those known to hold none.
  const kept = Object.entries(hop.headers).filter(
    ([name]) => sameOrigin || /^(accept|accept-language|user-agent|range)$/.test(name),
  );
  return { ...hop, url, headers: Object.fromEntries(kept) };
}
