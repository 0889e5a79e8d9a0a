import type { ErrorCode } from '../error.js';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

// Gemini's per-minute limit also says "exceeded your current quota", so only codes count.
const QUOTA =
  /insufficient_quota|credit_balance_exhausted|_spend_limit_(exceeded|reached)|organization_usage_limit_exceeded|billing_error|"quotaId":"[^"]*PerDay|credit balance is too low/;
const AUTH = /API_KEY_INVALID|invalid_api_key|authentication_error|permission_error|(incorrect|invalid) api key/i;
const RATE_LIMIT = /"(rate_limit\w*|RESOURCE_EXHAUSTED)"[,}]|ThrottlingException|[Tt]oo many tokens, please wait/;
// OpenAI and Groq call it a rate limit when one request is larger than a whole minute's allowance.
const PAST_ALLOWANCE = /request too large.{0,200}Limit:? (\d+),? Requested/i;
const UNKNOWN_MODEL = /model_not_found|invalid_model|not a valid model|model not (found|exist)/i;
// llama.cpp reports a missing command-line flag as a 500.
const SERVER_FLAG = /requires? --[a-z]/;

const FILTERED = anyOf(
  /content_filter"|content_?policy_?violation|ResponsibleAIPolicyViolation|data_?inspection_?failed/,
  /content (management|filtering) policy|content exists risk|content violates usage guidelines/,
  /flagged as potentially violating|requires moderation|(input|content|prompt) was flagged/,
  /considered high risk|limited access to this content|violated guardrail|censorship_blocked/,
  /new_sensitive|sensitive_?content_?detected|may contain (sensitive|inappropriate)|敏感内容/,
);

const OVERFLOW = anyOf(
  // Codes: OpenAI, Anthropic, LiteLLM, llama.cpp, GitHub Models and Copilot
  /context_?(length|window)_?exceeded|request_too_large|exceed_context_size|tokens_limit_reached|max_prompt_tokens/,
  // The window is named, before or after the verb.
  /(exceed\w*|(greater|longer|larger|more) than|too (long|large) for|overflows?|not fit)\b[^."]{0,50}\b(context|n_ctx|(model|sequence) len|max_model_len|max_seq_len)/,
  /context (length|window|size|limit)[^."]{0,30}(exceed|overflow|too small|is full)|context (the )?overflow/,
  /(maximum (context|prompt|input) length|context length) (is|of only)/,
  // The input is named.
  /\b(prompt|inputs?|conversation|messages)( length| tokens?| token count| size)?( (of )?\d+| \([^)]{1,30}\))?( is| was| are)? (too (long|large)|exceed(s|ed)? (the )?(max|limit|configured limit|model))/,
  /too large for model with|exceeded model token limit|reduce the length of the (messages|prompt|input)/,
  /range of input length should be|`inputs` (tokens \+ `max_new_tokens` must be|must have less than)/,
  /too many (input |total text )?(tokens|bytes)|total (message size|tokens)[^"]{0,40} exceed/,
  /input token count is \d+ but|'(messages|input)(\[\d+\][^']*(content|text|output))?': (string|array) too long|prompt ?超长/,
  // vLLM subtracts the prompt from the window, and then refuses its own result.
  /max_tokens must be at least 1, got -/,
  // Gateways, on a body's bytes
  /(request entity|payload|request body)( is)? too large|request (payload )?size exceeds|max bytes to request body/,
);

const WINDOW = anyOf(
  /(?:context|prompt|input|model) (?:length|size|window|limit)(?: is| of only| of)? \(?(\d[\d,]*)(?! \+|[\d,])/,
  /(?:tokens >|tokens allowed|too large for model with|only supports up to|context limit: \d+ \+ \d+ >|token limit:|n_ctx:) \(?(\d[\d,]*)/,
  /(?:limit of|while limit is|should be \[1,|must be <=|must have less than|max size:|maximum allowed length) \(?(\d[\d,]*)(?! bytes|[\d,])/,
);

const WAIT =
  /\b(?:try again|retry|retrying|wait|resets?|available)(?: in| after| for)?:? (?:about |approximately |~)?((?:[\d.]+ ?[a-z]+,? ?){1,3})/i;
// Gemini's `retryDelay`, OpenRouter's `retry_after_seconds`, or an upstream header that a gateway quotes.
const WAIT_FIELD = /retry[-_]?(?:delay|after)(?:_seconds)?[\\"']*: ?[\\"']*([\d.]+)s?(?![\w.:-]| [a-z])/i;
const AMOUNT = /([\d.]+) ?(?:(ms|milliseconds?)|(s|secs?|seconds?)|(m|mins?|minutes?)|(h|hours?))(?![a-z])/gi;
const UNIT_MS = [1, 1000, 60_000, 3_600_000];

/** The kind of failure that a status and an error's JSON text stand for. */
export function codeOf(status: number, error: string): ErrorCode {
  // Groq's word for a call that the model wrote badly, and may write well next time.
  if (error.includes('tool_use_failed')) return 'stream';
  if (PAST_ALLOWANCE.test(error)) return 'context_overflow';
  if (status === 402 || QUOTA.test(error)) return 'quota';
  if (status === 413) return 'context_overflow';
  if (status === 429 || RATE_LIMIT.test(error)) return 'rate_limit';
  // OpenRouter's moderation answers 403, and MiniMax's may answer 500.
  if (FILTERED.test(error)) return 'content_filter';
  if (status === 401 || status === 403 || AUTH.test(error)) return 'auth';
  // Servers in Go report a timeout as "context deadline exceeded".
  if (OVERFLOW.test(error) && !error.includes('context deadline')) return 'context_overflow';
  if (UNKNOWN_MODEL.test(error) || (status === 404 && /\bmodels?\b/i.test(error))) return 'unknown_model';
  if (SERVER_FLAG.test(error)) return 'bad_request';
  return status >= 500 || status === 408 || status === 409 ? 'server' : 'bad_request';
}

/** The most tokens that a request may have, if the text of an overflow says. */
export function windowIn(text: string): number | undefined {
  // "Input length (9000) exceeds …" names the request first.
  const rest = text.replace(/(?<!maximum |allowed )\b(input|prompt) (length|size)( is| of)? \(?\d+/gi, '');
  const found = (PAST_ALLOWANCE.exec(text) ?? WINDOW.exec(rest))?.slice(1).find(Boolean);
  return Number(found?.replaceAll(',', '')) || undefined;
}

/** The wait that an error asks for, in a field or in words such as "Please try again in 1m2.5s". */
export function waitIn(text: string): number | undefined {
  const seconds = Number(WAIT_FIELD.exec(text)?.[1]);
  if (seconds > 0) return seconds * 1000;
  const amounts = Array.from(WAIT.exec(text)?.[1]?.matchAll(AMOUNT) ?? [], ([, amount, ...units]) => {
    return Number(amount) * (UNIT_MS[units.findIndex(Boolean)] ?? 0);
  });
  return amounts.length > 0 ? amounts.reduce((sum, ms) => sum + ms) : undefined;
}
