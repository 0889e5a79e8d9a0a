// Times the HTTP and scrape tools through an agent against undici and cheerio called directly.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGzip } from 'node:zlib';
import { createHttpClient, httpTools } from '../../packages/tools-http/dist/index.js';
import { scrapeTools } from '../../packages/tools-scrape/dist/index.js';
import { printHeader, timeImport, timeTool } from '../lib/tool-timing.mjs';

const libraryOf = (name) => createRequire(new URL(`../../packages/${name}/package.json`, import.meta.url));
const { request } = libraryOf('tools-http')('undici');
const { load } = libraryOf('tools-scrape')('cheerio');

const routes = new Map();
const server = createServer((incoming, response) => {
  const [status, headers, body] = routes.get(incoming.url) ?? [404];
  incoming.resume().on('end', () => response.writeHead(status, headers).end(body));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

function publish(headers, body) {
  const path = `/${routes.size}`;
  routes.set(path, [200, headers, Buffer.from(body)]);
  return { url: `http://127.0.0.1:${server.address().port}${path}`, size: `${Math.round(body.length / 1000)} kB` };
}

const options = { allowAddresses: ['127.0.0.1'], intervalMs: 0 };
const fetchText = async (url, init) => (await request(url, init)).body.text();
const records = (count) => Array.from({ length: count }, (_, id) => ({ id, name: `Café ${id}`, tags: ['a', 'b'] }));
const section = (_, id) => `
  <section><h2>Part ${id}</h2>
    <p>Some <b>plain</b> prose with <a href="/page/${id}">a link</a>, and words enough to fill out a line of text.</p>
    <ul><li>One</li><li>Two <code>x</code></li></ul>
    <table><tr><th>Item</th><th>Price</th></tr><tr><td>Tea</td><td class="price">${id}.50</td></tr></table>
  </section>`;
const page = (scale) => publish({ 'content-type': 'text/html' }, Array.from({ length: 30 * scale }, section).join(''));

printHeader();
await timeTool('`http_get`', (scale) => {
  const { url, size } = publish({ 'content-type': 'application/json' }, JSON.stringify(records(1000 * scale)));
  return {
    tools: httpTools(options),
    name: 'http_get',
    args: { url },
    direct: () => fetchText(url),
    expect: 'Café 0',
    size,
  };
});
// No agent can avoid parsing the call's arguments once, so the second baseline does too.
for (const parses of [false, true]) {
  await timeTool(`\`http_send\`${parses ? ', baseline parses' : ''}`, (scale) => {
    const { url } = publish({ 'content-type': 'text/plain' }, 'stored');
    const json = records(200 * scale);
    const args = JSON.stringify({ method: 'POST', url, json });
    const direct = () =>
      fetchText(url, { method: 'POST', body: JSON.stringify(parses ? JSON.parse(args).json : json) });
    const size = `${Math.round(args.length / 1000)} kB`;
    return { tools: httpTools(options), name: 'http_send', args, direct, expect: 'stored', size };
  });
}

function timeScrape(label, selector, selectors, expect) {
  const prepare = (scale) => {
    const { url, size } = page(scale);
    const direct = async () => load(await fetchText(url))(selector).text();
    return { tools: scrapeTools(options), name: 'web_scrape', args: { url, selectors }, direct, expect, size };
  };
  // A child process parses the page, which CPU time would leave out.
  return timeTool(`\`web_scrape\`, ${label}`, prepare, { clock: 'wall' });
}
await timeScrape('Markdown', 'body', [], '## Part 0');
await timeScrape('selectors', '.price', ['.price'], '0.50');

const zeros = Readable.from(Array(1000).fill(Buffer.alloc(1_000_000)));
const { url } = publish({ 'content-encoding': 'gzip' }, await buffer(zeros.pipe(createGzip())));
const start = performance.now();
const { code } = await createHttpClient(options)
  .request({ url })
  .catch((error) => error);
console.log(`\nA gzip body of 1 GB: ${code} after ${(performance.now() - start).toFixed(0)} ms`);
server.close().closeAllConnections();
timeImport('tools-http');
timeImport('tools-scrape');
