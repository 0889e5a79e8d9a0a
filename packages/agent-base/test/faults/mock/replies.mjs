// A reply is `(res, request) => void | Promise<void>`.
import { setTimeout as sleep } from 'node:timers/promises';

const ENVELOPE = { id: 'chatcmpl-mock', created: 1700000000, model: 'mock-model' };
const USAGE = { prompt_tokens: 20, completion_tokens: 10, total_tokens: 30 };
export const SSE_HEADERS = { 'content-type': 'text/event-stream; charset=utf-8' };

const envelope = (request, object) => ({ ...ENVELOPE, id: `chatcmpl-${request.number}`, object });

/** The SSE `data:` payloads for a list of deltas. Without `finish` the stream has no ending. */
export function payloads(request, deltas, finish) {
  const base = envelope(request, 'chat.completion.chunk');
  const chunk = (delta, finish_reason = null) => ({ ...base, choices: [{ index: 0, delta, finish_reason }] });
  const body = [chunk({ role: 'assistant', content: '' }), ...deltas.map((delta) => chunk(delta))];
  if (finish) body.push(chunk({}, finish), { ...base, choices: [], usage: USAGE });
  return [...body.map((item) => JSON.stringify(item)), ...(finish ? ['[DONE]'] : [])];
}

export const stream =
  (deltas, finish, end = (res) => res.end()) =>
  async (res, request) => {
    res.writeHead(200, SSE_HEADERS);
    for (const data of payloads(request, deltas, finish)) res.write(`data: ${data}\n\n`);
    if (!finish) await sleep(50); // let the client read the partial output first
    await end(res);
  };

export const http =
  (status, body, headers = {}) =>
  (res) => {
    res.writeHead(status, { 'content-type': 'application/json', ...headers });
    res.end(typeof body === 'string' ? body : JSON.stringify(body));
  };

export const apiError = (status, message, { type = 'invalid_request_error', code = null, headers } = {}) =>
  http(status, { error: { message, type, param: null, code } }, headers);

export const json = (content) => (res, request) =>
  http(200, {
    ...envelope(request, 'chat.completion'),
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
    usage: USAGE,
  })(res);

export const say = (content) => (res, request) =>
  (request.body.stream ? stream([{ content }], 'stop') : json(content))(res, request);

export const reset = (res) => res.socket.resetAndDestroy();

/** One tool call as real providers stream it: a header delta, then the arguments in two pieces. */
export function callDeltas({ index = 0, id, name, args }) {
  const text = typeof args === 'string' ? args : JSON.stringify(args);
  const half = text.length >> 1;
  return [
    { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] },
    ...[text.slice(0, half), text.slice(half)]
      .filter(Boolean)
      .map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
  ];
}

export const call =
  (name, args, finish = 'tool_calls') =>
  (res, request) =>
    stream(callDeltas({ id: `call_${request.number}`, name, args }), finish)(res, request);
