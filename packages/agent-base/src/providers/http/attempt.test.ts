import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { inspect, promisify } from 'node:util';
import { build } from 'esbuild';
import { describe, expect, test, vi } from 'vitest';
import { user } from '../../../test/providers/messages.js';
import { drop, frames, hang, http, type Reply, serve, sse } from '../../../test/providers/server.js';
import { KEY, WIRES } from '../../../test/providers/wires.js';
import { type ProviderOptions, resolveModel } from '../index.js';

const { chat } = WIRES;
const request = { messages: [user('Hi')] };
const HELLO = { content: [{ type: 'text', text: 'Hello' }], finish: 'stop' };
const eventually = (check: () => void) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

describe.each([
  ['node:http', {}],
  ['fetch', { fetch }],
])('over %s', (_, transport) => {
  async function setUp(replies: Reply[], options: ProviderOptions = {}) {
    const server = await serve(...replies);
    const model = resolveModel('compatible/m', { baseURL: server.baseURL, apiKey: KEY, ...transport, ...options });
    return { ...server, model };
  }

  test('sends the key, the headers and a body that is not ASCII', async () => {
    const { model, requests } = await setUp([sse(chat.say('Hello'))], { headers: { 'X-Team': 'blue' } });
    expect(await model.generate({ instructions: 'Svar på 中文', messages: [user('😀')] })).toMatchObject(HELLO);
    expect(requests[0]?.headers).toMatchObject({ authorization: `Bearer ${KEY}`, 'x-team': 'blue' });
    expect(requests[0]?.body.messages).toEqual([
      { role: 'system', content: 'Svar på 中文' },
      { role: 'user', content: '😀' },
    ]);
  });

  test.each([
    ['before the headers', hang, 'connection'],
    ['in the stream', sse(chat.start('Hel'), hang), expect.stringMatching(/stream|connection/)],
  ])('gives up on silence %s', async (_, reply, code) => {
    const { model } = await setUp([reply], { stallMs: 100 });
    const message = expect.stringContaining('stalled');
    await expect(model.generate(request)).rejects.toMatchObject({ code, retryable: true, message });
  });

  test.each([
    ['before the headers', hang],
    ['in the stream', sse(chat.start('Hel'), hang)],
  ])('closes the connection when cancelled %s', async (_, reply) => {
    const { model, requests } = await setUp([reply]);
    const controller = new AbortController();
    const outcome = model.generate(request, { signal: controller.signal }).catch((error) => error);
    await eventually(() => expect(requests).toHaveLength(1));
    controller.abort();
    expect(await outcome).toMatchObject({ code: 'cancelled' });
    await eventually(() => expect(requests[0]?.closed).toBe(true));
  });

  test('sends nothing when already cancelled', async () => {
    const { model, requests } = await setUp([sse(chat.say('Hello'))]);
    await expect(model.generate(request, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' });
    await model.generate(request);
    expect(requests).toHaveLength(1);
  });

  test.each([
    ['left open', hang],
    ['dropped', drop],
  ])('keeps a finished reply whose connection is %s', async (_, end) => {
    const opened: Parameters<Reply>[0][] = [];
    const remember: Reply = (response) => {
      opened.push(response);
      sse(chat.say('Hello'), hang)(response);
    };
    const { model } = await setUp([remember]);
    expect(await model.generate(request, { onDelta: () => opened.forEach(end) })).toMatchObject(HELLO);
  });

  test('does not follow a redirect', async () => {
    const other = await serve(sse(chat.say('Hello')));
    const { model } = await setUp([http(307, '', { location: `${other.baseURL}/chat/completions` })]);
    const message = expect.stringContaining(other.baseURL);
    await expect(model.generate(request)).rejects.toMatchObject({ code: 'config', retryable: false, message });
    expect(other.requests).toEqual([]);
  });

  test('names a server that is not running', async () => {
    const { model, close, baseURL } = await setUp([hang]);
    close();
    const message = expect.stringContaining(new URL(baseURL).host);
    await expect(model.generate(request)).rejects.toMatchObject({ code: 'connection', retryable: true, message });
  });

  test.each([
    ['an error body', (said: string) => http(401, { error: { message: said } })],
    ['the end of a long one', (said: string) => http(500, 'x'.repeat(985) + said)],
    ['an error event', (said: string) => sse([{ error: { message: said } }])],
    ['a broken event', (said: string) => sse([said])],
  ])('keeps secrets quoted in %s out of the error', async (_, reply) => {
    const headers = { 'proxy-authorization': 'Bearer gateway-token' };
    const { model } = await setUp([reply(`${KEY} gateway-token`)], { headers });
    const printed = inspect(await model.generate(request).catch((error) => error), { depth: null });
    expect(printed).toContain('[redacted]');
    expect(printed).not.toMatch(/sk-test|gateway-token/);
  });

  test('stops reading an error body that never ends', async () => {
    const { model } = await setUp([(response) => response.writeHead(503).write('busy '.repeat(100_000))]);
    const error = await model.generate(request).catch((failure) => failure);
    expect(error).toMatchObject({ code: 'server', status: 503 });
    expect(error.message.length).toBeLessThan(1200);
  });

  test("passes on a listener's own error", async () => {
    const { model, requests } = await setUp([sse(chat.start('Hel'), hang)]);
    const mine = new Error('mine');
    const onDelta = () => {
      throw mine;
    };
    await expect(model.generate(request, { onDelta })).rejects.toBe(mine);
    await eventually(() => expect(requests[0]?.closed).toBe(true));
  });

  test.each([
    ['a byte-order mark', `\uFEFF${frames(chat.say('Hello'))}`],
    ['no blank line at the end', frames(chat.say('Hello').slice(0, -1)).trimEnd()],
    ['pings and empty events', `event: ping\ndata: alive\n\ndata:\n\n${frames(chat.say('Hello'))}`],
  ])('reads events labelled as JSON, with %s', async (_, body) => {
    const { model } = await setUp([http(200, body)]);
    expect(await model.generate(request)).toMatchObject(HELLO);
  });

  test('says what came in place of a reply', async () => {
    const { model } = await setUp([http(200, '<html>Sign in</html>', { 'content-type': 'text/html' })]);
    await expect(model.generate(request)).rejects.toThrow(/text\/html.*baseURL/);
  });
});

test('refuses an event past the size limit', async () => {
  const { baseURL } = await serve((response) => response.write(`data: ${'x'.repeat(2 ** 26)}`));
  const outcome = resolveModel('compatible/m', { baseURL }).generate(request);
  await expect(outcome).rejects.toMatchObject({ code: 'stream', retryable: false });
});

test("keeps a custom fetch's error, with the request that it holds, out of the cause", async () => {
  const failing: ProviderOptions['fetch'] = async (_, init) => {
    throw Object.assign(new Error(`no route for ${KEY}`), { init });
  };
  const { baseURL } = await serve(hang);
  const model = resolveModel('compatible/m', { baseURL, apiKey: KEY, fetch: failing });
  const error = await model.generate(request).catch((failure) => failure);
  expect(error.cause.message).toBe('no route for [redacted]');
  expect(inspect(error, { depth: null })).not.toContain(KEY);
});

describe('kept-alive connections', () => {
  const hello = sse(chat.say('Hello'));

  test('are reused, and replaced at once when the server has dropped one', async () => {
    const { baseURL, requests } = await serve(hello, drop, hello);
    const model = resolveModel('compatible/m', { baseURL });
    await model.generate(request);
    expect(await model.generate(request)).toMatchObject(HELLO);
    const [first, dropped, resent] = requests;
    expect(dropped?.connection).toBe(first?.connection);
    expect(resent?.raw).toBe(dropped?.raw);
  });

  test('are replaced only once', async () => {
    const { baseURL, requests } = await serve(hello, drop);
    const model = resolveModel('compatible/m', { baseURL });
    await model.generate(request);
    await expect(model.generate(request)).rejects.toMatchObject({ code: 'connection', retryable: true });
    expect(requests).toHaveLength(3);
  });

  test('let the process exit', async () => {
    const { baseURL, server } = await serve(hello);
    server.keepAliveTimeout = 0;
    const contents = `import { resolveModel } from '../index.js';
      const reply = await resolveModel('compatible/m', { baseURL: '${baseURL}' }).generate(${JSON.stringify(request)});
      console.log(reply.finish);`;
    const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
    const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: 'esm', write: false });
    const running = promisify(execFile)(process.execPath, ['--input-type=module']);
    running.child.stdin?.end(outputFiles[0]?.text);
    expect((await running).stdout).toBe('stop\n');
  });
});
