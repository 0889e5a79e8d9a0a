import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test, vi } from 'vitest';
import { connect, echo, INITIALIZE, post, start, tool } from '../../test/clients.js';
import { McpServerBuilder } from '../index.js';

const builder = (options = {}) => new McpServerBuilder(options).withTools([echo]);
const status = async ({ url }, headers = {}, rest = {}) => (await post(url, INITIALIZE, { headers, ...rest })).status;
const basic = (pair) => `Basic ${Buffer.from(pair).toString('base64')}`;

test('it binds 127.0.0.1, and another address only with protection', async () => {
  expect((await start(builder())).url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  for (const host of ['0.0.0.0', '::', ''])
    await expect(builder().startOn(0, { host })).rejects.toThrow('open to the network');
});

test('a port in use is a clear error', async () => {
  const { port } = new URL((await start(builder())).url);
  await expect(builder().startOn(Number(port))).rejects.toThrow(`Could not listen on 127.0.0.1, port ${port}`);
});

test('a command tool needs authentication, however it is named or added', async () => {
  const commands = [tool('execute_command', () => ''), tool('ci_execute_command', () => '')];
  const server = await start(builder());
  for (const one of [...commands, tool('run', () => '', { annotations: { runsCommands: true } })]) {
    await expect(builder().withTools([one]).allowLocalhostOnly().startOn(0)).rejects.toThrow('withBearerToken');
    expect(() => server.setTools([one])).toThrow('withBearerToken');
  }
  const agent = createAgent({ model: scriptedModel([]) });
  await expect(builder().withAgent(agent, { name: 'a', description: 'A.' }).handler()).rejects.toThrow('runsCommands');
  expect(
    await status(await start(builder().withTools(commands).withBearerToken('t')), { authorization: 'Bearer t' }),
  ).toBe(200);
});

test('the address list goes by the socket, and by forwarded headers only from a trusted proxy', async () => {
  const claim = { 'x-forwarded-for': '192.0.2.7', 'x-real-ip': '192.0.2.7', forwarded: 'for=192.0.2.7' };
  expect(await status(await start(builder().allowIp('::ffff:127.0.0.1')))).toBe(200);
  expect(await status(await start(builder().allowCidr('192.0.2.0/24')), claim)).toBe(403);
  const proxied = await start(builder().allowCidr('192.0.2.0/24').trustProxy('127.0.0.1'));
  expect(await status(proxied, claim)).toBe(200);
  expect(await status(proxied, { 'x-forwarded-for': '192.0.2.7, 198.51.100.1' })).toBe(403);
  expect(await status(await start(builder().allowLocalhostOnly().trustProxy('127.0.0.1')), claim)).toBe(403);
});

test('a mounted handler with no protection serves only this machine', async () => {
  const handler = await builder().withJsonRoutes().handler();
  const from = async (address) =>
    (await handler.fetch(new Request('http://localhost/tools/list', { method: 'POST' }), { address })).status;
  expect([await from('::1'), await from('::ffff:127.0.0.1'), await from('192.0.2.7'), await from(undefined)]).toEqual([
    200, 200, 403, 403,
  ]);
});

test('bearer and Basic credentials', async () => {
  const server = await start(builder().withBearerToken('right-token\n').withBasicAuth('ada', 'pä:ss'));
  for (const authorization of ['Bearer right-token', 'bearer  right-token', basic('ada:pä:ss')]) {
    expect(await status(server, { authorization })).toBe(200);
  }
  const wrong = ['', 'Bearer', 'Bearer right-toke', 'Bearer RIGHT-TOKEN', 'right-token', 'Basic right-token'];
  for (const authorization of [...wrong, basic('ada:'), basic('bob:pä:ss')])
    expect(await status(server, { authorization })).toBe(401);
  expect((await post(server.url, INITIALIZE)).headers['www-authenticate']).toBe(
    'Bearer realm="mcp", Basic realm="mcp"',
  );
});

test('Host and Origin', async () => {
  const server = await start(builder().allowHost('MCP.example.com').allowOrigin('https://app.example.com/'));
  for (const host of ['localhost:1', '[::1]', '192.0.2.7:80', 'mcp.example.com'])
    expect(await status(server, { host })).toBe(200);
  for (const host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example']) {
    expect(await status(server, { host })).toBe(403);
  }
  for (const origin of ['http://localhost:5173', 'https://app.example.com'])
    expect(await status(server, { origin })).toBe(200);
  for (const origin of ['null', 'https://other.example', 'http://app.example.com', 'https://app.example.com:8443']) {
    expect(await status(server, { origin })).toBe(403);
  }
});

test('only a listed origin gets CORS, and its preflight needs no credentials', async () => {
  const { url } = await start(builder().allowOrigin('https://app.example.com').withBearerToken('t'));
  const preflight = (origin) => post(url, '', { method: 'OPTIONS', headers: { origin } });
  expect(await preflight('https://app.example.com')).toMatchObject({
    status: 204,
    headers: { 'access-control-allow-origin': 'https://app.example.com' },
  });
  expect((await preflight('http://localhost:5173')).headers).not.toHaveProperty('access-control-allow-origin');
});

test('the checks come in order: address, Host, credentials, size', async () => {
  const server = await start(
    builder({ maxBodyBytes: 10 }).allowIp('192.0.2.7').trustProxy('127.0.0.1').withBearerToken('t'),
  );
  const headers = { host: 'other.example' };
  const next = async (more) =>
    JSON.parse((await post(server.url, INITIALIZE, { headers: Object.assign(headers, more) })).text).error.message;
  expect(await next({})).toContain('address');
  expect(await next({ 'x-forwarded-for': '192.0.2.7' })).toContain('Host');
  expect(await next({ host: 'localhost' })).toContain('credentials');
  expect(await next({ authorization: 'Bearer t' })).toContain('limit of 10 bytes');
});

test('a body may have 4 MiB, whether or not it says its length', async () => {
  const { url } = await start(builder());
  const body = JSON.stringify(INITIALIZE).padEnd(4 * 1024 * 1024);
  for (const headers of [{ connection: 'keep-alive' }, { connection: 'keep-alive', 'transfer-encoding': 'chunked' }]) {
    expect((await post(url, body, { headers })).status).toBe(200);
    expect((await post(url, `${body} `, { headers })).status).toBe(413);
  }
});

test('malformed requests are refused, and a byte-order mark is not malformed', async () => {
  const { url } = await start(builder());
  for (const body of ['', '{', 'null', '[]', '{"id":1}']) expect((await post(url, body)).status).toBe(400);
  expect(await status({ url }, { 'content-type': 'text/plain' })).toBe(415);
  expect((await post(url, `\ufeff${JSON.stringify(INITIALIZE)}`)).status).toBe(200);
});

test('the plain JSON routes are off by default, and have the same checks as MCP', async () => {
  expect((await post(new URL('/tools/list', (await start(builder())).url), '')).status).toBe(404);
  const send = tool('send', vi.fn(), { needsApproval: true });
  const { url } = await start(builder().withTools([send]).withJsonRoutes().withBearerToken('token-123'));
  const route = (path, body, headers = { authorization: 'Bearer token-123' }) =>
    post(new URL(path, url), body, { headers });
  const execute = (body) => route('/tools/execute', body);
  expect((await route('/tools/list', '', {})).status).toBe(401);
  expect(JSON.parse((await route('/tools/list', '')).text).tools).toHaveLength(2);
  expect(JSON.parse((await execute({ tool: 'echo', parameters: { a: 1 } })).text).structuredContent).toEqual({ a: 1 });
  expect((await execute({ tool: 'echo', arguments: { a: 1 } })).status).toBe(400);
  expect((await execute({ tool: 'none' })).status).toBe(404);
  expect((await execute({ tool: 'send' })).text).toContain('needs approval');
  expect(send.execute).not.toHaveBeenCalled();
  const deep = `{"tool":"echo","parameters":{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}}`;
  expect(JSON.parse((await execute(deep)).text).isError).toBe(true);
});

test('a session belongs to its user, and past the limit the least recently used one goes', async () => {
  const { url } = await start(builder({ maxSessions: 2 }).withBearerToken('a', 'ada').withBearerToken('b', 'bob'));
  const begin = async () =>
    (await post(url, INITIALIZE, { headers: { authorization: 'Bearer a' } })).headers['mcp-session-id'];
  const ping = async (id, token = 'a') => {
    const headers = { authorization: `Bearer ${token}`, 'mcp-session-id': id };
    return (await post(url, { jsonrpc: '2.0', id: 2, method: 'ping' }, { headers })).status;
  };
  const [first, second] = [await begin(), await begin()];
  expect([await ping(first, 'b'), await ping(first)]).toEqual([404, 200]);
  await begin();
  expect([await ping(first), await ping(second)]).toEqual([200, 404]);
});

test('close cancels every kind of call and frees the port', async () => {
  const signals = [];
  const wait = tool('wait', (_, { signal }) => new Promise(() => signals.push(signal)));
  const server = await start(builder().withTools([wait]).withJsonRoutes());
  for (const kind of ['1.x', '2.x on 2026-07-28']) (await connect(kind, server.url)).call('wait').catch(() => {});
  post(`${server.url}/tools/execute`, { tool: 'wait' }).catch(() => {});
  await vi.waitFor(() => expect(signals).toHaveLength(3), 30_000);
  await server.close();
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, true]);
  await (await builder().startOn(Number(new URL(server.url).port))).close();
});
