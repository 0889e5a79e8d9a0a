import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { currentServer } from '../../test/current-server.mjs';
import { olderServer } from '../../test/older-server.js';
import { API_KEY, call, hubOf, listen, until } from '../../test/setup.js';

test.each([404, 400])('%i for an old session costs one handshake, and one retry of each call', async (goneStatus) => {
  const server = olderServer({ streams: false, goneStatus });
  const hub = hubOf({ s: { url: (await listen(server.handle)).url } });
  await hub.connectAll();
  server.forget();
  const results = await Promise.all([1, 2, 3].map(() => call(hub, 'mcp__s__count')));
  expect(results.map(({ text }) => text).sort()).toEqual(['1', '2', '3']);
  await hub.close();
  expect(server.seen).toMatchObject({ handshakes: 2, calls: 3 });
});

test.each([false, true])('a call whose connection breaks is unknown, and not sent again (SSE: %s)', async (sse) => {
  const server = olderServer({ sse });
  const { url, cut } = await listen(server.handle);
  const hub = hubOf({ s: { url } }, { timeoutMs: Number.POSITIVE_INFINITY });
  const result = await call(hub, 'mcp__s__wait', {}, { onEvent: ({ type }) => type === 'tool-progress' && cut() });
  expect(result.status).toBe('unknown');
  expect(server.seen.calls).toBe(1);
  await until(async () => expect((await call(hub, 'mcp__s__count')).status).toBe('ok'));
});

test.each([
  [502, 'unknown'],
  [429, 'error'],
])('HTTP %i gives the status %s, and no retry', async (code, status) => {
  const server = olderServer({ streams: false });
  let failures: number | undefined;
  const { url } = await listen((request, response) => {
    if (failures === undefined || failures++ > 0) return server.handle(request, response);
    response.writeHead(code).end();
  });
  const hub = hubOf({ s: { url } });
  await hub.connectAll();
  failures = 0;
  expect(await call(hub, 'mcp__s__count')).toEqual({ status, text: expect.stringContaining(`HTTP ${code}`) });
  expect(server.seen.calls).toBe(0);
});

test('an idle hub notices that an older server has gone, and that it is back', async () => {
  const server = olderServer();
  const http = await listen(server.handle);
  const hub = hubOf({ s: { url: http.url } });
  await hub.connectAll();
  await until(() => expect(server.seen.streams).toBe(1));
  await http.stop();
  server.forget();
  await until(() => expect(hub.status()[0].error).toContain('ECONNREFUSED'));
  await http.start();
  await until(() => expect(hub.status()[0].state).toBe('ready'));
  await hub.close();
  await until(() => expect(server.seen.ended).toBe(1));
});

test('a stateless server announces changes, also after its stream was cut', async () => {
  const extra: string[] = [];
  const handler = createMcpHandler(() => currentServer({ extra }));
  const http = await listen(toNodeHandler(handler));
  const hub = hubOf({ s: { url: http.url } });
  expect(await hub.connectAll()).toMatchObject([{ protocolVersion: '2026-07-28', tools: ['mcp__s__deploy'] }]);
  for (const name of ['a', 'b', 'c']) {
    if (name === 'b') http.cut();
    extra.push(name);
    handler.notify.toolsChanged();
    await until(() => expect(hub.status()[0].tools).toContain(`mcp__s__${name}`));
  }
});

test('one bad tool does not fail the listing of a stateless server', async () => {
  const handler = createMcpHandler(() => currentServer());
  const fetch = async (request: Request) => {
    const response = await handler.fetch(request);
    if (request.headers.get('mcp-method') !== 'tools/list') return response;
    const body = (await response.text()).replace(
      '"tools":[',
      '"tools":[{"name":"bad","inputSchema":{"type":"string"}},',
    );
    return new Response(body, { headers: { 'content-type': response.headers.get('content-type') ?? '' } });
  };
  const hub = hubOf({ s: { url: (await listen(toNodeHandler({ fetch }))).url } });
  expect(await hub.connectAll()).toMatchObject([
    { tools: ['mcp__s__deploy'], warnings: [expect.stringContaining('"bad"')] },
  ]);
});

test('credentials are sent, and stay out of what a refusal says', async () => {
  const server = olderServer();
  const accepted = [`Bearer ${API_KEY}`, `Basic ${btoa('me:p@ss')}`];
  const { url } = await listen((request, response) => {
    const { authorization = '' } = request.headers;
    if (accepted.includes(authorization)) return server.handle(request, response);
    response.writeHead(request.url === '/mcp' ? 401 : 404).end(`no ${authorization} at ${request.url}`);
  });
  const status = await hubOf(
    {
      bearer: { url, headers: { Authorization: accepted[0] } },
      basic: { url: url.replace('//', '//me:p%40ss@') },
      wrong: { url, headers: { Authorization: 'Bearer hunter2-a' } },
      lost: { url: `${url}/x?api_key=hunter2-b`, headers: { Authorization: 'Bearer hunter2-c' } },
      lostBasic: { url: `${url}/x`.replace('//', '//me:hunter2-d@') },
    },
    { reconnectDelayMs: 60_000 },
  ).connectAll();
  expect(status.map(({ state }) => state)).toEqual(['ready', 'ready', 'needs-auth', 'failed', 'failed']);
  expect(status[2].error).toContain('Check its Authorization header');
  expect(status[3].error).toContain('404');
  expect(JSON.stringify(status)).not.toMatch(new RegExp(`hunter2|p%40ss|${btoa('me:hunter2-d')}`));
});

test.each(['http', 'sse'] as const)('a silent %s server is given up', async (type) => {
  const hub = hubOf(
    { s: { type, url: (await listen(() => {})).url } },
    { connectTimeoutMs: 100, reconnectDelayMs: 60_000 },
  );
  expect(await hub.connectAll()).toMatchObject([{ state: 'failed', error: expect.stringContaining('in time') }]);
});
