// An agent that reads a web page as Markdown.
// Offline, it prints: Green tea costs **4.50**.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAgent, textOf } from '@x/agent-base';
import { scrapeTools } from '@x/tools-scrape';
import { exampleModel } from './model.js';

const site = createServer((request, response) => {
  if (request.url !== '/menu') response.writeHead(404).end();
  else
    response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Menu</title><p>Green tea costs <b>4.50</b>.');
});
await once(site.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/menu`;

const model = exampleModel([
  { calls: [{ name: 'web_scrape', args: { url } }] },
  ({ messages }) => textOf(messages.at(-1)?.content ?? []).split('\n\n')[1] ?? '',
]);
// Loopback is not public, so it has to be allowed.
const agent = createAgent({ model, tools: scrapeTools({ allowAddresses: ['127.0.0.1'] }) });

const result = await agent.run(`What does green tea cost at ${url}?`);
if (result.status === 'completed') console.log(result.text);
site.close();
