import { expect, test } from 'vitest';
import { faultOf, serverError } from './fault.js';

const said = (message: string, more = {}) => ({ error: { message, ...more } });
const headers = (values: Record<string, string>) => (name: string) => values[name];
const geminiLimit = (quotaId: string) =>
  said('You exceeded your current quota.', { details: [{ violations: [{ quotaId }] }, { retryDelay: '36s' }] });

test.each([
  [402, said('Insufficient Balance'), 'quota', false],
  [429, said('', { type: 'insufficient_quota' }), 'quota', false],
  [429, said('', { code: 'credit_balance_exhausted' }), 'quota', false],
  [429, said('', { code: 'project_spend_limit_exceeded' }), 'quota', false],
  [429, said('', { code: 'organization_usage_limit_exceeded' }), 'quota', false],
  [
    429,
    said('', { type: 'rate_limit_error', details: { error_code: 'enforced_spend_limit_reached' } }),
    'quota',
    false,
  ],
  [429, geminiLimit('GenerateRequestsPerDayPerProject'), 'quota', false],
  [429, geminiLimit('GenerateRequestsPerMinutePerProject'), 'rate_limit', true],
  [429, said('Please reduce the length of the messages.'), 'rate_limit', true],
  [400, said('Invalid schema for function "rate_limit_status".'), 'bad_request', false],
  [403, said('Forbidden'), 'auth', false],
  [404, 'Not Found', 'bad_request', false],
  [408, '', 'server', true],
  [409, null, 'server', true],
  [529, said('Overloaded'), 'server', true],
  [422, { detail: [{ msg: 'Extra inputs are not permitted' }] }, 'bad_request', false],
  [400, said('Bad call', { code: 'tool_use_failed', failed_generation: 'invalid api key' }), 'stream', true],
  [undefined, said('Internal', { type: 'api_error' }), 'server', true],
  [undefined, said('Slow down', { type: 'rate_limit_error' }), 'rate_limit', true],
  [undefined, said('No', { type: 'invalid_request_error' }), 'bad_request', false],
])('%s %j is %s', (status, body, code, retryable) => {
  expect(faultOf(body, status)).toMatchObject({ code, details: { retryable } });
});

test.each([
  ['Your input exceeds the context window of this model.', undefined],
  ["This endpoint's maximum context length is 128,000 tokens. However, you requested 200000.", 128_000],
  ['prompt is too long: 213462 tokens > 200000 maximum', 200_000],
  ['The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).', 1_048_575],
  ["This model's maximum prompt length is 131072 but the request contains 537812 tokens.", 131_072],
  ['Please reduce the length of the messages or completion.', undefined],
  ['Prompt contains 40000 tokens, too large for model with 32768 maximum context length', 32_768],
  ['request (2009 tokens) exceeds the available context size (512 tokens), try increasing it', 512],
  ['prompt too long; exceeded max context length by 100 tokens', undefined],
  ['The number of tokens to keep from the initial prompt is greater than the context length', undefined],
  ['Trying to keep 9000 tokens when context the overflows. The model is loaded with context length of only 8192', 8192],
  ["The input (140000 tokens) is longer than the model's context length (131072 tokens).", 131_072],
  ['Invalid request: Your request exceeded model token limit: 262144', 262_144],
  ['Input is too long for requested model.', undefined],
  ["Requested token count exceeds the model's maximum context length of 131072 tokens", 131_072],
  ['Range of input length should be [1, 129024]', 129_024],
  ['prompt token count of 93854 exceeds the limit of 90000', 90_000],
  ['invalid params, context window exceeds limit (2013)', undefined],
  ['Input length (265330) exceeds maximum context length (262144).', 262_144],
  ['Input length 9000 exceeds the maximum allowed input length of 8192 tokens.', 8192],
  ['The decoder prompt (length 9000) is longer than the maximum model length of 8192.', 8192],
  ['input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000', 200_000],
  ['Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096. Given: 5000', 4096],
  ['Input tokens exceed the configured limit of 272000 tokens.', 272_000],
  ['Prompt exceeds max length', undefined],
  ['Prompt 超长', undefined],
  ['max_tokens must be at least 1, got -512.', undefined],
  ['Unable to submit request because the input token count is 40000 but model only supports up to 32768.', 32_768],
  ["Invalid 'messages[3].content': string too long. Expected a string with maximum length 1048576.", undefined],
  ["Invalid 'input': array too long. Expected an array with maximum length 16384.", undefined],
  ['Exceeded limit on max bytes to request body : 6291456', undefined],
  ['litellm.ContextWindowExceededError: no', undefined],
  ['Request payload size exceeds the limit: 20971520 bytes.', undefined],
])('"%s" is an overflow', (message, window) => {
  const { code, details } = faultOf(said(message), 400);
  expect([code, details.contextWindow]).toEqual(['context_overflow', window]);
});

test.each([413, 429, undefined])("a request past a minute's allowance is an overflow with the status %s", (status) => {
  const message = 'Request too large for gpt-4.1 on tokens per min (TPM): Limit 8000, Requested 9000.';
  expect(faultOf(said(message, { code: 'rate_limit_exceeded' }), status)).toMatchObject({
    code: 'context_overflow',
    details: { contextWindow: 8000, retryable: false },
  });
});

test.each([
  ['max_tokens is too large: 90000. This model supports at most 16384 completion tokens.', 400, 'bad_request'],
  ["Invalid 'tools[0].function.description': string too long.", 400, 'bad_request'],
  ["Invalid 'messages[2].tool_calls[0].id': string too long.", 400, 'bad_request'],
  ['image exceeds 5 MB maximum', 400, 'bad_request'],
  ['Timeout exceeded: context deadline exceeded', 500, 'server'],
  ['Too many tokens, please wait before trying again.', 400, 'rate_limit'],
  ['This model requires moderation. Your input was flagged.', 403, 'content_filter'],
  ['This content was flagged for possible cybersecurity risk.', 400, 'content_filter'],
  ['The request was rejected because it was considered high risk', 400, 'content_filter'],
  ['input new_sensitive (1026)', 500, 'content_filter'],
  ['系统检测到输入或生成内容可能包含不安全或敏感内容', 400, 'content_filter'],
])('"%s" is no overflow', (message, status, code) => {
  expect(faultOf(said(message), status).code).toBe(code);
});

test.each([
  ['Limit 500, Used 470. Please try again in 2.512s.', 2512],
  ['Please try again in 86ms. Visit the docs.', 86],
  ['Please try again in 1m2.5s', 62_500],
  ['Try again in 6 seconds.', 6000],
  ['Please retry after 20 seconds. Or wait 1 day.', 20_000],
  ['Retry in 1 minute, 5 seconds', 65_000],
  ['Your rate limit resets in ~9s.', 9000],
  ['Upstream said Retry-After: 3', 3000],
  ['retry_after: 2027-01-02T10:00:00Z', undefined],
  ['Try again in 2 more ways.', undefined],
  ['Try again later.', undefined],
])('"%s" asks for a wait of %s', (message, ms) => {
  expect(faultOf(said(message), 429).details.retryAfterMs).toBe(ms);
});

test('names the code and the field of a refusal', () => {
  expect(faultOf(said('No.', { code: 'unsupported', param: 'a.b' }), 400).text).toBe(
    'No. (code: unsupported, param: a.b)',
  );
});

test('a provider of your own hides a secret that the server encoded', () => {
  const { message } = serverError('own/m', said('No route to a%2Bb%2Fsecret'), { secrets: ['a+b/secret'] });
  expect(message).toContain('No route to [redacted]');
});

test('takes the delay from the most exact source', () => {
  const delay = (values: Record<string, string>, body = {}) => faultOf(body, 429, headers(values)).details.retryAfterMs;
  expect(delay({ 'retry-after-ms': '250', 'retry-after': '1' })).toBe(250);
  expect(delay({ 'retry-after': '1.5' })).toBe(1500);
  expect(delay({ 'retry-after': new Date(Date.now() + 7_200_000).toUTCString() })).toBeGreaterThan(3_600_000);
  expect(delay({ 'retry-after': new Date(0).toUTCString() })).toBe(0);
  expect(delay({}, geminiLimit('PerMinute'))).toBe(36_000);
  expect(delay({}, said('Provider returned error', { metadata: { retry_after_seconds: 26 } }))).toBe(26_000);
  expect(delay({}, { error: 'Too many requests', retry_after: 7 })).toBe(7000);
  expect(delay({ 'retry-after': 'soon' })).toBeUndefined();
});

test('obeys x-should-retry', () => {
  expect(faultOf({}, 500, headers({ 'x-should-retry': 'false' })).details.retryable).toBe(false);
  expect(faultOf({}, 400, headers({ 'x-should-retry': 'true' })).details.retryable).toBe(true);
});
