import nodeHttp from 'node:http';
import { connect } from 'node:net';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { user } from '../../../test/providers/messages.js';
import { serveProxy } from '../../../test/providers/proxy.js';
import { frames, type Reply, serve, sse } from '../../../test/providers/server.js';
import { KEY, WIRES } from '../../../test/providers/wires.js';
import { type ProviderOptions, resolveModel } from '../index.js';
import { proxyFor } from './proxy.js';

const request = { messages: [user('Hi')] };
const HELLO = { content: [{ type: 'text', text: 'Hello' }] };
const portOf = (baseURL: string) => Number(new URL(baseURL).port);

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^(https?|no)_proxy$/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

describe.each(Object.entries(WIRES))('%s', (name, wire) => {
  async function setUp(reply: Reply, options: ProviderOptions = {}) {
    const { baseURL, requests } = await serve(reply);
    const model = resolveModel(wire.model, { baseURL, apiKey: KEY, ...options });
    return { baseURL, requests, ask: () => model.generate(request) };
  }
  const repeating = (piece: string): Reply =>
    sse(wire.start('Hel'), (response) => {
      const timer = setInterval(() => response.write(piece), 2);
      response.on('close', () => clearInterval(timer));
    });

  test.each([{}, { fetch }])('names itself in a User-Agent', async (transport) => {
    const { ask, requests } = await setUp(sse(wire.say('Hello')), transport);
    await ask();
    expect(requests[0]?.headers['user-agent']).toBe('agent-works');
  });

  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['br', brotliCompressSync],
  ])('reads a reply and an error in %s', async (encoding, compress) => {
    const packed =
      (status: number, text: string): Reply =>
      (response) =>
        response.writeHead(status, { 'content-encoding': encoding }).end(compress(text));
    expect(await (await setUp(packed(200, frames(wire.say('Hello'))))).ask()).toMatchObject(HELLO);
    const { ask } = await setUp(packed(400, JSON.stringify(wire.overflow)));
    await expect(ask()).rejects.toMatchObject({ code: 'context_overflow' });
  });

  test.each([{}, { fetch }])("goes through the environment's proxy", async (transport) => {
    const { ask, baseURL } = await setUp(sse(wire.say('Hello')), transport);
    const proxy = await serveProxy(portOf(baseURL));
    vi.stubEnv('HTTP_PROXY', `http://me:p%40ss@${proxy.host}`);
    expect(await ask()).toMatchObject(HELLO);
    expect(proxy.asked[0]?.url).toContain(baseURL);
    expect(proxy.asked[0]?.headers).toMatchObject({
      host: new URL(baseURL).host,
      'proxy-authorization': `Basic ${btoa('me:p@ss')}`,
    });
  });

  test('gives up on a stream of nothing but keep-alives', async () => {
    const own = {
      chat: { choices: [{ delta: { role: 'assistant', content: '' } }] },
      responses: { type: 'keepalive' },
    };
    const ping = own[name as keyof typeof own] ?? (name === 'gemini' ? { usageMetadata: {} } : { type: 'ping' });
    const { ask } = await setUp(repeating(`: alive\n\n${frames([ping])}`), { stallMs: 60 });
    await expect(ask()).rejects.toMatchObject({ retryable: true, message: expect.stringContaining('stalled') });
  });

  test('gives up on text that never ends', async () => {
    const { ask } = await setUp(repeating(frames(wire.start('again '.repeat(100_000)))));
    await expect(ask()).rejects.toMatchObject({ code: 'stream', retryable: false });
  });
});

test('keep-alives buy six times the silence, and each piece of the reply starts that again', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { readable, writable } = new TransformStream<string, Uint8Array>({
    transform: (text, out) => out.enqueue(Buffer.from(text)),
  });
  const writer = writable.getWriter();
  const options = { baseURL: 'http://127.0.0.1:1', stallMs: 1000, fetch: async () => new Response(readable) };
  let failure: unknown;
  void resolveModel('compatible/m', options)
    .generate(request)
    .catch((error) => (failure = error));
  async function ping(times: number) {
    for (let n = 0; n < times; n++)
      await Promise.all([writer.write(': alive\n\n').catch(() => {}), vi.advanceTimersByTimeAsync(500)]);
  }
  await ping(11);
  await writer.write(frames([{ choices: [{ delta: { tool_calls: [{ function: { arguments: '{' } }] } }] }]));
  await ping(11);
  expect(failure).toBeUndefined();
  await ping(2);
  expect(failure).toMatchObject({ message: expect.stringContaining('only keep-alives for 6000 ms') });
});

describe('a proxy', () => {
  const hello = sse(WIRES.chat.say('Hello'));

  test('as the global agent carries requests from the moment that it is set', async () => {
    const [direct, other] = await Promise.all([serve(hello), serve(hello)]);
    const model = resolveModel('compatible/m', { baseURL: direct.baseURL });
    await model.generate(request);
    const { globalAgent } = nodeHttp;
    onTestFinished(() => void Object.assign(nodeHttp, { globalAgent }));
    nodeHttp.globalAgent = new (class extends nodeHttp.Agent {
      override createConnection = () => connect(portOf(other.baseURL), '127.0.0.1');
    })();
    await model.generate(request);
    expect([direct.requests.length, other.requests.length]).toEqual([1, 1]);
  });

  test.each(['http', 'https'])('that wants credentials for %s is named, and not tried again', async (scheme) => {
    const { baseURL } = await serve(hello);
    const proxy = await serveProxy(portOf(baseURL), 407);
    vi.stubEnv(`${scheme}_proxy`, proxy.host);
    const outcome = resolveModel('compatible/m', { baseURL: baseURL.replace('http', scheme) }).generate(request);
    const message = expect.stringContaining("the proxy's user name and password");
    await expect(outcome).rejects.toMatchObject({ code: 'connection', retryable: false, message });
  });

  test('that never opens its tunnel is let go of on cancelling', async () => {
    const { baseURL } = await serve(hello);
    const proxy = await serveProxy(portOf(baseURL), 'nothing');
    vi.stubEnv('HTTPS_PROXY', proxy.host);
    const controller = new AbortController();
    const model = resolveModel('compatible/m', { baseURL: baseURL.replace('http', 'https') });
    const outcome = model.generate(request, { signal: controller.signal }).catch((error) => error);
    await vi.waitFor(() => expect(proxy.tunnels).toHaveLength(1), { timeout: 30_000 });
    controller.abort();
    expect(await outcome).toMatchObject({ code: 'cancelled' });
    await vi.waitFor(() => expect(proxy.tunnels[0]?.destroyed).toBe(true), { timeout: 30_000 });
  });

  // These only choose a route, and connect to nothing.
  test.each([
    ['https://api.example.com', {}, 'upper'],
    ['https://api.example.com', { https_proxy: 'lower:1' }, 'lower'],
    ['http://api.example.com', {}, undefined],
    ['https://localhost:8080', {}, undefined],
    ['https://[::1]', { HTTPS_PROXY: 'socks5://a' }, undefined],
    ['https://api.example.com', { NO_PROXY: '*' }, undefined],
    ['https://api.example.com', { no_proxy: 'a.org, .EXAMPLE.com' }, undefined],
    ['https://example.com', { NO_PROXY: '*.example.com' }, undefined],
    ['https://api.example.com', { NO_PROXY: 'example.com:443' }, undefined],
    ['https://api.example.com', { NO_PROXY: 'example.com:8443,ample.com,' }, 'upper'],
    ['https://192.0.2.7', { NO_PROXY: '192.0.2.0/24' }, undefined],
    ['https://192.0.2.7', { NO_PROXY: '2.7,198.51.100.0/24,192.0.2.0/99' }, 'upper'],
    ['https://[2001:db8::1]', { NO_PROXY: '2001:db8::1' }, undefined],
  ])('for %s with %j is %s', (target, env, expected) => {
    expect(proxyFor(new URL(target), { HTTPS_PROXY: 'http://upper:1', ...env })?.url.hostname).toBe(expected);
  });

  test('of another kind is refused by name', () => {
    expect(() => proxyFor(new URL('https://example.com'), { https_proxy: 'socks5://a' })).toThrow(/HTTPS_PROXY/);
  });
});
