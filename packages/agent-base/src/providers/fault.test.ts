import { expect, test } from 'vitest';
import { faultOf } from './fault.js';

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
])('"%s" is an overflow', (message, window) => {
  const { code, details } = faultOf(said(message), 400);
  expect([code, details.contextWindow]).toEqual(['context_overflow', window]);
});

test('takes the delay from the most exact source', () => {
  const delay = (values: Record<string, string>, body = {}) => faultOf(body, 429, headers(values)).details.retryAfterMs;
  expect(delay({ 'retry-after-ms': '250', 'retry-after': '1' })).toBe(250);
  expect(delay({ 'retry-after': '1.5' })).toBe(1500);
  expect(delay({ 'retry-after': new Date(Date.now() + 7_200_000).toUTCString() })).toBeGreaterThan(3_600_000);
  expect(delay({ 'retry-after': new Date(0).toUTCString() })).toBe(0);
  expect(delay({}, geminiLimit('PerMinute'))).toBe(36_000);
  expect(delay({ 'retry-after': 'soon' })).toBeUndefined();
});

test('obeys x-should-retry', () => {
  expect(faultOf({}, 500, headers({ 'x-should-retry': 'false' })).details.retryable).toBe(false);
  expect(faultOf({}, 400, headers({ 'x-should-retry': 'true' })).details.retryable).toBe(true);
});
