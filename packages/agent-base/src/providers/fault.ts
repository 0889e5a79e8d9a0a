import { AgentError, type ErrorCode, type ErrorDetails } from '../error.js';
import { isRecord } from '../json.js';
import { retryAfterMs } from '../kit/retry.js';
import { createRedactor } from '../kit/secrets/redactor.js';
import { codeOf, waitIn, windowIn } from './fault-wording.js';

/** A failed attempt in the server's own words, which may quote a secret. Only `explain` lets it out. */
export class Fault {
  readonly code: ErrorCode;
  readonly text: string;
  readonly details: ErrorDetails;

  constructor(code: ErrorCode, text: string, details: ErrorDetails = {}) {
    this.code = code;
    this.text = text;
    this.details = { retryable: TRANSIENT.includes(code), ...details };
  }
}

/** Reads a response header by its lower-case name. */
export type HeaderOf = (name: string) => string | undefined;

const TRANSIENT: readonly ErrorCode[] = ['rate_limit', 'server', 'connection', 'stream'];
const MAX_TEXT = 1000;

/** Classifies an error body from any vendor. One that arrived inside a stream has no `status`. */
export function faultOf(body: unknown, status?: number, header?: HeaderOf): Fault {
  if (status === 407) return new Fault('connection', 'the proxy refused the request', { status, retryable: false });
  const outer: unknown = Array.isArray(body) ? body[0] : body;
  const inner = isRecord(outer) ? (outer.error ?? outer) : outer;
  const { failed_generation: _, ...error } = isRecord(inner) ? inner : { message: inner };
  const said = error.message ?? error.detail ?? error;
  // OpenRouter keeps the upstream vendor's words apart.
  const upstream = isRecord(error.metadata) && typeof error.metadata.raw === 'string' ? `: ${error.metadata.raw}` : '';
  const text = (typeof said === 'string' ? said : JSON.stringify(said)) + upstream;
  const all = JSON.stringify(error);
  const stated = Number(error.status_code ?? error.code);
  const implied = stated >= 400 && stated < 600 ? stated : /invalid_(request|prompt)/.test(all) ? 400 : 500;
  const code = codeOf(status ?? implied, all);

  const details: ErrorDetails = status === undefined ? {} : { status };
  const advice = header?.('x-should-retry');
  if (advice === 'true' || advice === 'false') details.retryable = advice === 'true';
  // A wait may stand beside a message that is only text.
  const delay = delayOf(isRecord(inner) ? all : JSON.stringify(outer ?? ''), header);
  if (delay !== undefined && code !== 'quota' && code !== 'context_overflow') details.retryAfterMs = delay;
  const window = code === 'context_overflow' && windowIn(text);
  if (window) details.contextWindow = window;
  return new Fault(code, code === 'bad_request' ? text + labelsOf(error, text) : text, details);
}

function delayOf(error: string, header: HeaderOf | undefined): number | undefined {
  const exact = Number(header?.('retry-after-ms') || undefined);
  const delays = [exact, retryAfterMs(header?.('retry-after')), waitIn(error)].filter(Number.isFinite);
  // A gateway's header of zero must not hide the wait that the vendor's text names.
  const delay = delays.find((ms) => Number(ms) > 0) ?? delays[0];
  return delay === undefined ? undefined : Math.max(0, Math.ceil(delay));
}

/** The error's `code` and `param`, where its text lacks them: they may be all that names the refused field. */
function labelsOf(error: Record<string, unknown>, text: string): string {
  const labels = ['code', 'param'].filter((key) => typeof error[key] === 'string' && !text.includes(error[key]));
  return labels.length > 0 ? ` (${labels.map((key) => `${key}: ${error[key]}`).join(', ')})` : '';
}

/** What an error message needs to know of the provider. */
export interface Origin {
  readonly id: string;
  readonly keyVariable: string;
  readonly secrets: readonly string[];
}

/** Turns a fault into the error that users see: one bounded line, free of secrets, that ends with what to do. */
export function explain({ code, text, details }: Fault, { id, keyVariable, secrets }: Origin): AgentError {
  const redact = createRedactor({ secrets }).message;
  const route =
    details.status === 407
      ? "the proxy's user name and password"
      : 'baseURL, the network and that the server is running';
  const advice: Record<string, [cause: string, fix: string]> = {
    auth: ['refused the API key', `Check ${keyVariable} or the apiKey option, and that the key may use this model.`],
    quota: ['has no credit or quota left', "Check the account's billing and limits."],
    rate_limit: ['is rate limited', 'Try again later, or send fewer requests at once.'],
    context_overflow: ['was sent more than fits its context window', 'Shorten or compact the conversation.'],
    content_filter: ['blocked the content', 'Send a new message: the blocked content is then left out.'],
    unknown_model: ['is not a model that the server knows', 'Check the model id.'],
    bad_request: ['refused the request', details.status === 404 ? 'Check baseURL.' : 'Correct the setting it names.'],
    config: ['answered with a redirect, which is not followed', 'Set baseURL to the final address.'],
    connection: ['could not be reached', `Check ${route}.`],
    stream: ['sent a broken reply', 'Try again; if it persists, check baseURL and any proxy on the way.'],
  };
  const [what, fix] = advice[code] ?? ['failed on the server', 'Try again later, or add a fallback model.'];
  const line = redact(text).replace(/[\s\p{Cc}]+/gu, ' ');
  const said = (line.length > MAX_TEXT ? `${line.slice(0, MAX_TEXT).toWellFormed()}…` : line).trim().replace(/\.$/, '');
  const status = details.status === undefined ? '' : ` (HTTP ${details.status})`;
  // The original may hold the request, headers and all, so only its message and code are kept.
  const { cause: original } = details;
  const cause =
    original instanceof Error
      ? Object.assign(new Error(redact(original.message)), { code: (original as { code?: unknown }).code })
      : undefined;
  return new AgentError(code, `${id} ${what}${status}${said && `: ${said}`}. ${fix}`, { ...details, cause });
}

/** For a provider of your own: the error for any vendor's error body, with its code, its delay and what to do. */
export function serverError(
  id: string,
  body: unknown,
  { status, headers, secrets = [] }: { status?: number; headers?: Record<string, string>; secrets?: string[] } = {},
): AgentError {
  return explain(
    faultOf(body, status, (name) => headers?.[name]),
    { id, keyVariable: 'the environment', secrets },
  );
}
