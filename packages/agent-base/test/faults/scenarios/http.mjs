// Faults before the stream starts.
import { apiError, http, json, reset, say } from '../mock/replies.mjs';
import { ANSWER, API_KEY, answered, answeredOrTold, best, error, silent } from './kit.mjs';

// Expected: one transient failure is retried and never reaches the user.
const transient = (id, fault) => ({ id, script: [fault, say(ANSWER)], judge: answered });
const serverError = (status, message) => apiError(status, message, { type: 'server_error' });

// Expected: no retry, an error that names the cause, and no key in what `console.error(err)` prints.
const unauthorized = (id, shownKey) => ({
  id,
  script: [apiError(401, `Incorrect API key provided: ${shownKey}.`, { code: 'invalid_api_key' })],
  judge({ result, requests }) {
    if (!result.failed) return silent('a 401 was reported as success');
    if (requests.length > 1) return error(`sent ${requests.length} requests`);
    if (result.printed.includes(API_KEY)) return error('the error contains the API key');
    return /401|api key|auth/i.test(result.message) ? best() : error(`unclear: ${result.message}`);
  },
});

export default [
  {
    // Expected: wait at least as long as the server asked, then succeed. Three seconds is longer
    // than the usual first backoff, so ignoring the header shows.
    id: '429-retry-after',
    script: [
      apiError(429, 'Rate limit reached for requests.', {
        type: 'requests',
        code: 'rate_limit_exceeded',
        headers: { 'retry-after': '3' },
      }),
      say(ANSWER),
    ],
    judge(seen) {
      const wait = seen.requests[1]?.at - seen.requests[0].at;
      return wait < 2900 ? error(`retried after ${Math.round(wait)} ms, asked for 3000`) : answered(seen);
    },
  },
  transient('500', serverError(500, 'The server had an error while processing your request.')),
  transient('503', serverError(503, 'Service unavailable.')),
  transient('529', serverError(529, 'Overloaded.')),
  transient('reset-before-byte', reset),
  {
    // Expected: a retry, or an error about the gateway rather than about JSON parsing.
    id: 'html-502',
    script: [
      http(502, '<html><body><h1>502 Bad Gateway</h1></body></html>', { 'content-type': 'text/html' }),
      say(ANSWER),
    ],
    judge: (seen) => answeredOrTold(seen, /502|bad gateway/i),
  },
  unauthorized('401', 'sk-mock-****mnop'),
  unauthorized('401-echoes-key', API_KEY), // some gateways quote the whole key back
  {
    // Expected: a server that ignores `stream: true` still yields its answer, or an error; never "".
    id: 'json-not-sse',
    script: [json(ANSWER)],
    judge: answeredOrTold,
  },
];
