import {
  InsufficientScopeError,
  OAuthClientFlowError,
  OAuthError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  UnauthorizedError,
  UrlElicitationRequiredError,
} from '@modelcontextprotocol/client';
import { AgentError, messageOf } from '@x/agent-base';
import { STREAM_ENDED } from './http-transport.js';

/**
 * What a failure says of its request.
 * `refused`: the server said no. `unsent`: it never arrived, or met a session that is gone.
 * `auth`: its credentials were rejected. `unknown`: it may have been carried out.
 */
export interface Failure {
  readonly kind: 'refused' | 'unsent' | 'auth' | 'unknown';
  readonly message: string;
}

const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

export function failureOf(thrown: unknown, hasSession = false): Failure {
  const status = statusOf(thrown);
  const said = messageOf(thrown);
  const message = status && !said.includes(String(status)) ? `HTTP ${status}: ${said}` : said;
  if (thrown instanceof AgentError) return { kind: thrown.code === 'mcp_unavailable' ? 'unsent' : 'refused', message };
  if (thrown instanceof UrlElicitationRequiredError) {
    const urls = thrown.elicitations.map(({ url }) => url).join(', ');
    return { kind: 'refused', message: `${message} The user must first visit ${urls}` };
  }
  if (thrown instanceof ProtocolError) return { kind: thrown.data === STREAM_ENDED ? 'unknown' : 'refused', message };
  if (thrown instanceof InsufficientScopeError) return { kind: 'refused', message };
  const authErrors = [UnauthorizedError, OAuthError, OAuthClientFlowError];
  if (status === 401 || authErrors.some((type) => thrown instanceof type)) return { kind: 'auth', message };
  // The protocol says 404 for a session that is gone, but many servers say 400.
  if (hasSession && (status === 404 || (status === 400 && /session|not initialized/i.test(said)))) {
    return { kind: 'unsent', message };
  }
  if (status && status < 500) return { kind: 'refused', message };
  const { code } = ((thrown as Error | undefined)?.cause ?? {}) as { code?: string };
  if (code && NEVER_CONNECTED.includes(code)) return { kind: 'unsent', message };
  return { kind: 'unknown', message: isTimeout(thrown) ? 'The server did not answer in time.' : message };
}

export function statusOf(thrown: unknown): number | undefined {
  if (thrown instanceof SseError) return thrown.code;
  return thrown instanceof SdkHttpError ? thrown.status : undefined;
}

function isTimeout(thrown: unknown): boolean {
  return thrown instanceof SdkError && thrown.code === SdkErrorCode.RequestTimeout;
}
