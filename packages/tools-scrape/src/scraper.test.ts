import { gzipSync } from 'node:zlib';
import { callTool, createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { LOCAL, serve } from '../../tools-http/test/serve.js';
import { createScraper, scrapeTools } from './index.js';

const FAST = { ...LOCAL, intervalMs: 0 };
const html = (body, type = 'text/html') => [200, { 'content-type': type }, body];
const paths = (seen) => seen.map(({ url }) => url);

test.each([
  'User-agent: *\nDisallow: /private\nAllow: /private/open',
  '\ufeffUSER-AGENT : * # all\r\n\r\ndisallow:/private\r\nallow:\t/private/open  \r\n',
  'User-agent: *\nDisallow: /\n\nUser-agent: Agent-Works\nDisallow: /*vate$',
])('obeys %j, also after a redirect, and fetches it once', async (robots) => {
  const { at, seen } = await serve({
    '/robots.txt': [200, {}, robots],
    '/private/open': html('ok'),
    '/go': [302, { location: '/private' }],
  });
  const { scrape } = createScraper(FAST);
  const results = await Promise.allSettled(
    ['/private/open', '/private', '/go'].map((path) => scrape({ url: at('a.test', path) })),
  );
  expect(results).toMatchObject([
    { value: { markdown: 'ok' } },
    { reason: { code: 'robots' } },
    { reason: { code: 'robots' } },
  ]);
  expect(paths(seen).sort()).toEqual(['/go', '/private/open', '/robots.txt']);
});

test('a failing robots.txt forbids everything until it recovers, and a missing one nothing', async () => {
  const statuses = [500, 404];
  const { at } = await serve({
    '/robots.txt': () => [statuses.shift(), {}, 'User-agent: *\nDisallow: /'],
    '/': html('ok'),
  });
  const { scrape } = createScraper(FAST);
  await expect(scrape({ url: at('a.test') })).rejects.toThrow(/status 500/);
  expect((await scrape({ url: at('a.test') })).markdown).toBe('ok');
});

test('retries after a short Retry-After, and leaves the host alone after a long one', async () => {
  const answers = [[429, { 'retry-after': '0' }], html('ok'), [503, { 'retry-after': '3600' }]];
  const { at, seen } = await serve({ '/': () => answers.shift(), '/busy': [429, { 'retry-after': '0' }] });
  const { scrape } = createScraper({ ...FAST, obeyRobots: false });
  await expect(scrape({ url: at('a.test', '/busy') })).rejects.toMatchObject({ status: 429 });
  expect((await scrape({ url: at('a.test') })).markdown).toBe('ok');
  for (const path of ['/', '/other'])
    await expect(scrape({ url: at('a.test', path) })).rejects.toMatchObject({ code: 'rate_limit' });
  expect(paths(seen)).toEqual(['/busy', '/busy', '/busy', '/', '/', '/']);
});

test.each([
  ['Crawl-delay', {}],
  ['the interval', { obeyRobots: false, intervalMs: 3_600_000 }],
])('%s holds back the second page of a host, and no other host', async (_, options) => {
  const { at } = await serve({ '/robots.txt': [200, {}, 'User-agent: *\nCrawl-delay: 3600'], '/': html('ok') });
  const { scrape } = createScraper({ ...FAST, ...options });
  await scrape({ url: at('a.test') });
  await expect(scrape({ url: at('a.test') })).rejects.toMatchObject({ code: 'rate_limit' });
  expect((await scrape({ url: at('b.test') })).markdown).toBe('ok');
});

test.each([
  ['text/html; charset=Shift_JIS', '<meta charset=utf-8>\x93\xfa\x96\x7b', '日本'],
  ['text/html', '<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">\xc4\xe0', 'Да'],
  ['text/html', '\xc3\xa9', 'é'],
  ['text/plain', '<b>\n  text', '<b>\n  text'],
])('decodes %s %j', async (type, bytes, markdown) => {
  const { at } = await serve({ '/': html(Buffer.from(bytes, 'latin1'), type) });
  expect((await createScraper(FAST).scrape({ url: at('a.test') })).markdown).toBe(markdown);
});

test('keeps to the rules and limits of the HTTP client', async () => {
  const { at, seen } = await serve({
    '/bomb': [200, { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(10_000_001))],
    '/pdf': html('%PDF', 'application/pdf'),
  });
  const scrape = (url, options) => createScraper({ ...FAST, ...options }).scrape({ url });
  await expect(scrape(at('a.test'), { allowAddresses: [] })).rejects.toMatchObject({ code: 'blocked' });
  await expect(scrape(at('0x7f.1'), { allowAddresses: [] })).rejects.toMatchObject({ code: 'blocked' });
  await expect(scrape(at('me@a.test'))).rejects.toMatchObject({ code: 'invalid_input' });
  expect(seen).toEqual([]);
  await expect(scrape(at('a.test', '/bomb'))).rejects.toMatchObject({ code: 'too_large' });
  await expect(scrape(at('a.test', '/pdf'))).rejects.toThrow(/application\/pdf/);
});

test.each(['/', '/robots.txt'])('with askPerHost, a redirect of %s reaches no other host', async (path) => {
  const other = await serve({});
  const { at, seen, port } = await serve({ [path]: [301, { location: other.at('b.test', path) }] });
  const [tool] = scrapeTools({ ...FAST, askPerHost: true });
  expect((await callTool(tool, { url: at('a.test') })).approvals).toMatchObject([{ scope: `a.test:${port}` }]);
  expect(seen).toEqual([]);
  const { content } = await callTool(tool, { url: at('a.test') }, { approve: () => 'allow-always' });
  expect(textOf(content)).toContain(`${other.at('b.test', path)}, which was not followed`);
  expect(other.seen).toEqual([]);
});

test('a long page is read in parts that add up to it', async () => {
  const text = 'a😀😀'.repeat(4);
  const { at } = await serve({ '/': html(text) });
  const [tool] = scrapeTools({ ...FAST, maxChars: 4 });
  let whole = '';
  for (let offset = 0; offset !== undefined; ) {
    const [head, part] = textOf((await callTool(tool, { url: at('a.test'), offset })).content).split('\n\n');
    whole += part;
    offset = JSON.parse(head).next_offset;
  }
  expect(whole).toBe(text);
});

test('a session reads the parts of a page from one copy', async () => {
  const versions = ['abcdef', 'XXabcdef'];
  const { at } = await serve({ '/': () => html(versions.shift()) });
  const part = (offset) => ({ calls: [{ name: 'web_scrape', args: { url: at('a.test'), offset } }] });
  const model = scriptedModel([part(0), part(4), ({ messages }) => textOf(messages.at(-1).content)]);
  const { text } = await createAgent({ model, tools: scrapeTools({ ...FAST, maxChars: 4 }) }).run('Go.');
  expect(text.split('\n\n')[1]).toBe('ef');
});
