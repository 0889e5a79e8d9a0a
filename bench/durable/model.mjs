// A Chat Completions server that has an agent count to a number, and checks that it got there.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** The call to ask for next, or nothing once the count is right. `script=N` counts in one script, `steps=N` call by call. */
function nextCall({ messages, tools }) {
  const [, kind, goal] = /(script|steps)=(\d+)/.exec(JSON.stringify(messages));
  const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.stringify(content));
  const expected = kind === 'script' ? `reached ${goal}.` : String(results.length);
  if (results.length > 0 && !results.at(-1).includes(expected)) throw new Error(`A call gave ${results.at(-1)}`);
  if (kind === 'steps') return results.length < goal ? { name: 'next', args: { n: results.length } } : undefined;
  if (results.length > 0) return undefined;
  const { name, parameters } = tools.map((tool) => tool.function).find((tool) => /code|workflow/.test(tool.name));
  const code = `let n = 0; for (let i = 0; i < ${goal}; i++) n = Number(await tools.next({ n })); return 'reached ' + n + '.';`;
  return { name, args: { [parameters.required[0]]: code } };
}

/** Its `finished` is the number of conversations that have reached their end. */
export async function startModel() {
  const server = createServer(async (request, response) => {
    const call = nextCall(await json(request));
    if (!call) server.finished++;
    const made = call && { name: call.name, arguments: JSON.stringify(call.args) };
    const id = `call_${crypto.randomUUID()}`;
    const delta = call ? { tool_calls: [{ index: 0, id, type: 'function', function: made }] } : { content: 'Done.' };
    const choices = [{ index: 0, delta, finish_reason: call ? 'tool_calls' : 'stop' }];
    const usage = { prompt_tokens: 500, completion_tokens: 10, total_tokens: 510 };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ id: 'c', model: 'bench', choices, usage })}\n\ndata: [DONE]\n\n`);
  });
  server.finished = 0;
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
