import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { apiError } from '../../agent-base/test/faults/mock/replies.mjs';
import { violation } from '../../agent-base/test/faults/mock/strict.mjs';

/** A Chat Completions server that refuses invalid and oversized histories, and keeps only the reasons. */
export async function startMock(window, replyTo) {
  const refused = [];
  let number = 0;
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const body = JSON.parse(raw);
    const tokens = JSON.stringify([body.messages, body.tools]).length / 4;
    const tooLong = tokens > window ? `This model's maximum context length is ${window} tokens.` : undefined;
    const problem = violation(body.messages) ?? tooLong;
    if (problem) refused.push(problem);
    await (problem ? apiError(400, problem) : replyTo(body))(response, { body, number: ++number });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { baseURL: `http://127.0.0.1:${server.address().port}/v1`, refused, close };
}
