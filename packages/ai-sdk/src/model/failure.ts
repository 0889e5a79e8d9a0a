import { AgentError, isRecord, messageOf } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import { serverError } from '@x/agent-base/providers';

/** The fields of the AI SDK's errors. Its classes are not imported, since each provider may have its own copy. */
interface SdkError {
  readonly name?: string;
  readonly message?: unknown;
  readonly statusCode?: number;
  readonly responseBody?: string;
  readonly responseHeaders?: Record<string, string>;
  readonly isRetryable?: boolean;
  readonly type?: unknown;
  readonly code?: unknown;
  readonly cause?: unknown;
}

const MAX_TEXT = 1000;
/** The key is the SDK's and unknown here, so every word that could be one counts as one. */
const MAYBE_KEY = /[\w+=-]{20,}/g;
const MISSING_SETTING = /^AI_Load(APIKey|Setting)Error$/;
const REFUSED_BY_SDK = /^AI_(UnsupportedFunctionality|InvalidPrompt|InvalidArgument)Error$/;
/** For a first event that it cannot read, `@ai-sdk/anthropic` throws a plain error that speaks of a stream error. */
const GARBLED = /^AI_(JSONParse|TypeValidation|InvalidResponseData|EmptyResponseBody)Error |stream error$/;

export function brokenReply(id: string, why = 'it ended before its finish reason'): AgentError {
  return new AgentError('stream', `${id} sent a broken reply: ${why}. Try again.`, { retryable: true });
}

/** The error for whatever a model threw or streamed. The original holds the request, so it is never the `cause`. */
export function failureOf(id: string, thrown: unknown, isStreaming: boolean): AgentError {
  if (thrown instanceof AgentError) return thrown;
  const error: SdkError = Object(thrown);
  const { name = '', statusCode, responseHeaders: headers } = error;
  const status = statusCode !== undefined && statusCode >= 400 ? statusCode : undefined;
  const redact = (text: string): string =>
    text.replace(MAYBE_KEY, (word) => (/\d/.test(word) && !id.includes(word) ? '[redacted]' : word));

  // An error event inside a stream is plain data.
  if (status !== undefined || !(thrown instanceof Error)) {
    const body = JSON.stringify(bodyOf(error, thrown), (_, value) =>
      typeof value === 'string' ? redact(value) : value,
    );
    const failure = serverError(id, JSON.parse(body), { status, headers });
    if (failure.code !== 'auth') return failure;
    // Servers quote the key that they refuse, and it may be of any shape.
    return new AgentError('auth', `${id} refused the credentials. Check those given to its provider.`, { ...failure });
  }

  const safe = redact(messageOf(thrown));
  const said = safe.replace(/\s+/g, ' ').slice(0, MAX_TEXT).toWellFormed().replace(/\.$/, '');
  if (isStreaming || statusCode !== undefined || GARBLED.test(`${name} ${said}`)) return brokenReply(id, said);
  if (MISSING_SETTING.test(name))
    return new AgentError(name.includes('Key') ? 'auth' : 'config', `${id} is not set up: ${said}.`);
  if (REFUSED_BY_SDK.test(name)) return new AgentError('bad_request', `${id} cannot send this request: ${said}.`);
  if (!error.isRetryable) return new AgentError('model', `${id} failed: ${said}.`);
  const message = `${id} could not be reached: ${said}. Check its base URL and the network.`;
  return new AgentError('connection', message, { retryable: true });
}

function bodyOf({ responseBody, message, type, code, cause }: SdkError, thrown: unknown): unknown {
  if (!responseBody) {
    // The gateway wraps the error that has the body.
    if (isRecord(cause) && cause.responseBody) return bodyOf(cause, cause);
    return message === undefined ? (thrown ?? 'no reason given') : { message, type, code };
  }
  return tryParseJson(responseBody) ?? responseBody;
}
