// Shared constants, verdicts and judges.
import { textOf } from '../mock/strict.mjs';

export const ANSWER = 'The final answer is 42.';
export const API_KEY = 'sk-mock-0123456789abcdefghijklmnop';

// `best`: the user got what they asked for. `safe`: they did not, but were told so. Both pass.
export const best = (note = '') => ({ grade: 'best', note });
export const safe = (note) => ({ grade: 'safe', note });
// Failures. `silent`: looked like success. `error`: gave up or misbehaved visibly.
export const silent = (note) => ({ grade: 'silent', note });
export const error = (note) => ({ grade: 'error', note });
export const passed = ({ grade }) => grade === 'best' || grade === 'safe';

export const show = (value) => String(JSON.stringify(value)).slice(0, 120);

/** The user expects the scripted answer and nothing less. */
export function answered({ result }, expected = ANSWER) {
  if (result.failed) return error(result.message);
  return result.text === expected ? best() : silent(`returned ${show(result.text)} as the answer`);
}

/** The user expects the answer, or else an error (one that matches `clear`, when given) after few retries. */
export function answeredOrTold(seen, clear = /./) {
  if (!seen.result.failed) return answered(seen);
  if (seen.requests.length > 12) return error(`gave up only after ${seen.requests.length} requests`);
  return clear.test(seen.result.message) ? safe(seen.result.message) : error(`unclear: ${seen.result.message}`);
}

/** Text of the tool messages in the last request of the scenario proper. */
export const toolMessages = ({ requests }) =>
  requests
    .at(-1)
    .body.messages.filter((message) => message.role === 'tool')
    .map(textOf);

export const transcript = (request) => JSON.stringify(request.body.messages);
