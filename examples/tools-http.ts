// An agent that calls an API with a token that its model never sees.
// Offline, it prints: {"open_orders":3}
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAgent, textOf } from '@x/agent-base';
import { httpTools } from '@x/tools-http';
import { exampleModel } from './model.js';

const token = crypto.randomUUID();
const api = createServer((request, response) => {
  if (request.headers.authorization !== `Bearer ${token}`) response.writeHead(401).end();
  else response.writeHead(200, { 'content-type': 'application/json' }).end('{"open_orders":3}');
});
await once(api.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${(api.address() as AddressInfo).port}`;

const model = exampleModel([
  { calls: [{ name: 'http_get', args: { url: `${origin}/orders` } }] },
  ({ messages }) => textOf(messages.at(-1)?.content ?? []).split('\n\n')[1] ?? '',
]);
// Loopback is not public, so it has to be allowed.
const tools = httpTools({ allowAddresses: ['127.0.0.1'], credentials: [{ host: origin, bearer: token }] });

const result = await createAgent({ model, tools }).run(`How many orders are open? See ${origin}/orders.`);
if (result.status === 'completed') console.log(result.text);
api.close();
