import {
  type AuthProvider,
  extractWWWAuthenticateParams,
  type FetchLike,
  INTERNAL_ERROR,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import type { McpRemoteServer } from '../options.js';
import { basicCredentials } from '../secrets.js';

/** The `data` of the error that stands in for an answer that a broken stream did not bring. */
export const STREAM_ENDED = Symbol('stream ended');

export function httpTransport(
  config: McpRemoteServer,
  type: 'http' | 'sse',
  signIn: AuthProvider | undefined,
): Transport {
  const url = new URL(config.url);
  const headers = new Headers(config.headers);
  const credentials = basicCredentials(url);
  // `fetch` refuses a URL with credentials.
  if (credentials) {
    headers.set('authorization', `Basic ${credentials}`);
    url.username = url.password = '';
  }
  const send = withHeaders(url.origin, [...headers]);
  const options =
    headers.has('authorization') || !signIn
      ? { fetch: send, authProvider: config.authProvider }
      : { fetch: withStepUp(send), authProvider: signIn };
  return type === 'sse'
    ? new SSEClientTransport(url, options)
    : failBrokenStreams(new StreamableHTTPClientTransport(url, options));
}

/** The SDK's `requestInit` would send these headers to the authorization server as well. */
function withHeaders(origin: string, extra: [string, string][]): FetchLike | undefined {
  if (extra.length === 0) return undefined;
  return (url, init) => {
    if (new URL(url).origin !== origin) return fetch(url, init);
    const headers = new Headers(init?.headers);
    for (const [name, value] of extra) if (!headers.has(name)) headers.set(name, value);
    return fetch(url, { ...init, headers });
  };
}

/** The SDK tells an `AuthProvider` only of a 401, and a demand for a wider scope needs the same care. */
function withStepUp(send: FetchLike = fetch): FetchLike {
  return async (url, init) => {
    const response = await send(url, init);
    const isStepUp = response.status === 403 && extractWWWAuthenticateParams(response).error === 'insufficient_scope';
    return isStepUp ? new Response(response.body, { status: 401, headers: response.headers }) : response;
  };
}

/** The SDK lets a request wait for its timeout when its stream ends without an answer. */
function failBrokenStreams(transport: Transport): Transport {
  const send = transport.send.bind(transport);
  const waiting = new Set<unknown>();
  transport.onmessage = (message) => {
    if (!('method' in message)) waiting.delete(message.id);
  };
  transport.send = async (message, options) => {
    if (!('method' in message && 'id' in message) || options?.onRequestStreamEnd) return send(message, options);
    const { id } = message;
    const error = { code: INTERNAL_ERROR, message: 'The connection ended before the answer came.', data: STREAM_ENDED };
    const onRequestStreamEnd = (): void => {
      if (waiting.has(id)) transport.onmessage?.({ jsonrpc: '2.0', id, error });
    };
    waiting.add(id);
    options?.requestSignal?.addEventListener('abort', () => waiting.delete(id));
    try {
      await send(message, { ...options, onRequestStreamEnd });
    } catch (thrown) {
      waiting.delete(id);
      throw thrown;
    }
  };
  return transport;
}
