import { AgentError, type ErrorCode, type ErrorDetails } from '../error.js';
import { isRecord } from '../json.js';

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

// Gemini's per-minute limit also says "exceeded your current quota", so only codes count.
const QUOTA =
  /insufficient_quota|credit_balance_exhausted|_spend_limit_(exceeded|reached)|organization_usage_limit_exceeded|billing_error|"quotaId":"[^"]*PerDay|credit balance is too low/;
const AUTH = /API_KEY_INVALID|invalid_api_key|authentication_error|permission_error|(incorrect|invalid) api key/i;
const RATE_LIMIT = /"(rate_limit\w*|RESOURCE_EXHAUSTED)"[,}]/;
const OVERFLOW =
  /context_length_exceeded|request_too_large|exceeds the (available )?context (window|size)|maximum (context|prompt) length is|prompt (is )?too long|input token count.{0,40} exceeds the maximum|reduce the length of the messages|too large for model with|exceed context limit/i;
const WINDOW =
  /(?:maximum (?:context|prompt) length is|tokens >|tokens allowed \(?|too large for model with|context size \(|context limit: \d+ \+ \d+ >) ?(\d[\d,]*)/i;
const UNKNOWN_MODEL = /model_not_found|invalid_model|not a valid model|model not (found|exist)/i;
// llama.cpp reports a missing command-line flag as a 500.
const SERVER_FLAG = /requires? --[a-z]/;

/** Classifies an error body from any vendor. One that arrived inside a stream has no `status`. */
export function faultOf(body: unknown, status?: number, header?: HeaderOf): Fault {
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
  const retryAfterMs = delayOf(all, header);
  if (retryAfterMs !== undefined && code !== 'quota') details.retryAfterMs = retryAfterMs;
  const window = code === 'context_overflow' && WINDOW.exec(text)?.[1];
  if (window) details.contextWindow = Number(window.replaceAll(',', ''));
  return new Fault(code, text, details);
}

function codeOf(status: number, error: string): ErrorCode {
  // Groq's word for a call that the model wrote badly, and may write well next time.
  if (error.includes('tool_use_failed')) return 'stream';
  if (status === 402 || QUOTA.test(error)) return 'quota';
  if (status === 429 || RATE_LIMIT.test(error)) return 'rate_limit';
  if (status === 401 || status === 403 || AUTH.test(error)) return 'auth';
  if (status === 413 || OVERFLOW.test(error)) return 'context_overflow';
  if (UNKNOWN_MODEL.test(error) || (status === 404 && /\bmodels?\b/i.test(error))) return 'unknown_model';
  if (SERVER_FLAG.test(error)) return 'bad_request';
  return status >= 500 || status === 408 || status === 409 ? 'server' : 'bad_request';
}

function delayOf(error: string, header: HeaderOf | undefined): number | undefined {
  const after = header?.('retry-after') || undefined;
  const delay = [
    Number(header?.('retry-after-ms') || undefined),
    Number(after) * 1000,
    Date.parse(after ?? '') - Date.now(),
    Number(/"retryDelay":"([\d.]+)s"/.exec(error)?.[1]) * 1000,
  ].find(Number.isFinite);
  return delay === undefined ? undefined : Math.max(0, Math.ceil(delay));
}

/** What an error message needs to know of the provider. */
export interface Origin {
  readonly id: string;
  readonly keyVariable: string;
  readonly secrets: readonly string[];
}

/** Turns a fault into the error that users see: one bounded line, free of secrets, that ends with what to do. */
export function explain({ code, text, details }: Fault, { id, keyVariable, secrets }: Origin): AgentError {
  const redact = (raw: string): string => secrets.reduce((safe, secret) => safe.replaceAll(secret, '[redacted]'), raw);
  const advice: Record<string, [cause: string, fix: string]> = {
    auth: ['refused the API key', `Check ${keyVariable} or the apiKey option, and that the key may use this model.`],
    quota: ['has no credit or quota left', "Check the account's billing and limits."],
    rate_limit: ['is rate limited', 'Try again later, or send fewer requests at once.'],
    context_overflow: ['was sent more than fits its context window', 'Shorten or compact the conversation.'],
    unknown_model: ['is not a model that the server knows', 'Check the model id.'],
    bad_request: ['refused the request', details.status === 404 ? 'Check baseURL.' : 'Correct the setting it names.'],
    config: ['answered with a redirect, which is not followed', 'Set baseURL to the final address.'],
    connection: ['could not be reached', 'Check baseURL, the network and that the server is running.'],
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
