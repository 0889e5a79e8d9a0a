import { once } from 'node:events';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LOCAL, serve } from '../test/serve.js';
import { createHttpClient } from './index.js';

const send = (request, options = {}) => createHttpClient({ ...LOCAL, ...options }).request(request);
const redirect = (request) => {
  const query = new URLSearchParams(request.url.split('?')[1]);
  return [Number(query.get('status') ?? 302), { location: query.get('to') }];
};

test.each(['POST', 'PUT', 'PATCH', 'DELETE'])('sends %s with a query, headers and JSON', async (method) => {
  const { at, seen } = await serve({ '/': [201, {}, 'made'] });
  const request = {
    method,
    url: at('a.test', '/?s=a%20b'),
    query: { q: ['x&y', 2] },
    headers: { 'X-A': 'b' },
    json: { é: 1 },
  };
  expect(await send(request)).toMatchObject({ status: 201, text: 'made' });
  expect(seen).toMatchObject([
    {
      method,
      url: '/?s=a%20b&q=x%26y&q=2',
      body: '{"é":1}',
      headers: { 'x-a': 'b', 'content-type': 'application/json' },
    },
  ]);
});

test.each([
  { headers: { Host: 'b.test' } },
  { headers: { 'X-HTTP-Method-Override': 'DELETE' } },
  { query: { _method: 'delete' } },
  { headers: { a: 'b\r\nc: d' } },
  { headers: { 'a b': 'c' } },
  { body: 'text' },
  { method: 'TRACE' },
  { method: 'POST', body: '', json: {} },
])('refuses %j before sending', async (request) => {
  const { at, seen } = await serve({});
  await expect(send({ url: at('a.test'), ...request })).rejects.toMatchObject({ code: 'invalid_input' });
  expect(seen).toEqual([]);
});

test('by default, its own test server is out of reach by address and by name', async () => {
  const { at, seen } = await serve({});
  for (const host of ['127.0.0.1', '2130706433', 'a.test']) {
    await expect(send({ url: at(host) }, { allowAddresses: undefined })).rejects.toMatchObject({ code: 'blocked' });
  }
  expect(seen).toEqual([]);
});

test('connects to the address that it checked, with one lookup', async () => {
  const { at } = await serve({ '/': [200] });
  const asked = [];
  const resolve = async (name) => (asked.push(name) === 1 ? ['127.0.0.1'] : []);
  expect((await send({ url: at('a.test') }, { resolve })).status).toBe(200);
  expect(asked).toEqual(['a.test']);
});

test('every redirect passes the rules', async () => {
  const { at, seen } = await serve({ '/go': redirect, '/loop': [302, { location: '/loop' }] });
  const go = (to, options) => send({ url: at('a.test', '/go'), query: { to } }, options);
  await expect(go(at('b.test', '/end'), { blockDomains: ['b.test'] })).rejects.toThrow(/redirects.*blocks b.test/);
  await expect(go(at('user:pw@a.test', '/end'))).rejects.toThrow(/redirects.*user name/);
  await expect(go('data:,x')).rejects.toThrow(/redirects.*whole URL/);
  const resolve = async (name) => (name === 'a.test' ? ['127.0.0.1'] : []);
  await expect(go(at('b.test', '/end'), { resolve })).rejects.toThrow(/b.test has no address/);
  expect(seen.filter(({ url }) => url === '/end')).toEqual([]);
  await expect(send({ url: at('a.test', '/loop') })).rejects.toThrow(/10 redirects/);
  expect((await go(Buffer.from('/é').toString('latin1'))).url).toBe(at('a.test', '/%C3%A9'));
});

test('credentials and headers stay with their origin', async () => {
  const { at, seen } = await serve({ '/go': redirect });
  const other = await serve({});
  const credentials = [{ host: at('a.test'), username: 'Aladdin', password: 'open sesame' }];
  const last = async (from, to, log = seen) => {
    await send({ url: at(from, '/go'), query: { to }, headers: { 'x-key': 'k' } }, { credentials });
    return [log.at(-1).headers.authorization, log.at(-1).headers['x-key']];
  };
  expect(await last('a.test', '/end')).toEqual(['Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==', 'k']);
  expect(await last('a.test', at('sub.a.test'))).toEqual([undefined, undefined]);
  expect(await last('a.test', other.at('a.test'), other.seen)).toEqual([undefined, undefined]);
  expect(await last('b.test', at('a.test'))).toEqual([undefined, undefined]);
});

test('a credential for a bare host is not sent in the clear, and a missing one is an error', async () => {
  const { at, seen, port } = await serve({});
  await send({ url: at('a.test') }, { credentials: [{ host: `a.test:${port}`, bearer: 'token' }] });
  expect(seen[0].headers.authorization).toBeUndefined();
  expect(() => createHttpClient({ credentials: [{ host: 'a.test', bearer: undefined }] })).toThrow(/needs `bearer`/);
});

test('a write is sent again only for a 307 or 308 within its origin', async () => {
  const { at, seen } = await serve({ '/go': redirect });
  const post = (status, to) => send({ method: 'POST', url: at('a.test', '/go'), query: { status, to }, body: 'x' });
  expect(await post(303, '/end')).toMatchObject({ status: 303, redirect: at('a.test', '/end') });
  expect(await post(307, at('b.test', '/end'))).toMatchObject({ status: 307 });
  await post(308, '/end');
  expect(seen.filter(({ url }) => url === '/end')).toMatchObject([{ method: 'POST', body: 'x' }]);
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
  ['deflate, GZIP', (bytes) => gzipSync(deflateSync(bytes))],
])('reads %s, and stops a bomb of it', async (encoding, pack) => {
  const headers = { 'content-encoding': encoding };
  const { at } = await serve({
    '/': [200, headers, pack('héllo')],
    '/bomb': [200, headers, pack(Buffer.alloc(1_000_001))],
  });
  expect((await send({ url: at('a.test') })).text).toBe('héllo');
  expect((await send({ url: at('a.test'), method: 'HEAD' })).text).toBe('');
  await expect(send({ url: at('a.test', '/bomb') }, { maxBytes: 1_000_000 })).rejects.toMatchObject({
    code: 'too_large',
  });
});

test('hangs up on an endless body, a stalled one and a cancelled one', async () => {
  const closed = [];
  const controller = new AbortController();
  const endless = (_, response) => {
    closed.push(once(response, 'close'));
    const write = () => response.write(Buffer.alloc(1 << 20));
    response.on('drain', write);
    write();
  };
  const cancel = (_, response) => {
    closed.push(once(response, 'close'));
    controller.abort();
  };
  const { at } = await serve({
    '/endless': endless,
    '/cancel': cancel,
    '/stall': (_, response) => response.write('a'),
  });
  await expect(send({ url: at('a.test', '/endless') })).rejects.toThrow(/over 10000000 bytes/);
  await expect(send({ url: at('a.test', '/stall') }, { timeoutMs: 50 })).rejects.toMatchObject({ code: 'timeout' });
  await expect(send({ url: at('a.test', '/cancel'), signal: controller.signal })).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(await Promise.all(closed)).toHaveLength(2);
});

test.each([
  ['text/plain; charset="ISO-8859-1"', Buffer.from([0x80, 0xe9]), '€é'],
  ['text/csv', Buffer.from('\ufeffé', 'utf16le'), 'é'],
  ['application/problem+json', '\ufeff"<meta charset=koi8-r>é"', '"<meta charset=koi8-r>é"'],
  ['text/plain; charset=nonsense', 'é', 'é'],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'PK', undefined],
])('decodes %s', async (type, body, text) => {
  const { at } = await serve({ '/': [200, { 'content-type': type }, body] });
  expect((await send({ url: at('a.test') })).text).toBe(text);
});
