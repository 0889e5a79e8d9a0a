// The server's CPU for a tool call against the SDK's documented set-up, then its memory under 200 clients.
// Each server is a process of its own, called by the SDK's client. Usage: mcp-server.mjs [cpu|soak]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';

const require = createRequire(new URL('../../packages/mcp-server/package.json', import.meta.url));
const load = (name) => import(pathToFileURL(require.resolve(name).replace(/\.cjs$/, name === 'zod' ? '.js' : '.mjs')));
const { z } = await load('zod');
const REVISIONS = { '2026-07-28': { versionNegotiation: { mode: { pin: '2026-07-28' } } }, '2025-11-25': {} };

const schema = () => z.object({ text: z.string(), limit: z.number().int().optional() });
const names = (count) => Array.from({ length: count }, (_, n) => `tool_${n}`);

async function serveOurs(count, stdio) {
  const { McpServerBuilder } = await import('../../packages/mcp-server/dist/index.js');
  const tools = names(count).map((name) => ({ name, description: name, input: schema(), execute: ({ text }) => text }));
  const builder = new McpServerBuilder().withTools(tools).withBearerToken('benchmark-token');
  return stdio ? builder.startStdio() : builder.startOn(0);
}

/** A factory that registers each tool, as the SDK documents. `hoisted` improves on that by making schemas once. */
async function serveSdk(count, stdio, hoisted) {
  const { createMcpHandler, McpServer } = await load('@modelcontextprotocol/server');
  const { toNodeHandler } = await import('@modelcontextprotocol/node');
  const schemas = names(count).map(schema);
  const factory = () => {
    const server = new McpServer({ name: 'sdk', version: '1' });
    for (const [n, name] of names(count).entries()) {
      const config = { description: name, inputSchema: hoisted ? schemas[n] : schema() };
      server.registerTool(name, config, ({ text }) => ({ content: [{ type: 'text', text }] }));
    }
    return server;
  };
  if (stdio) return (await load('@modelcontextprotocol/server/stdio')).serveStdio(factory);
  const http = createServer({ keepAliveTimeout: 120_000 }, toNodeHandler(createMcpHandler(factory))).listen(
    0,
    '127.0.0.1',
  );
  await once(http, 'listening');
  return { url: `http://127.0.0.1:${http.address().port}/mcp` };
}

async function start(kind, count, wire = 'http') {
  const child = fork(import.meta.filename, ['serve', kind, count, wire], {
    execArgv: ['--expose-gc'],
    stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
  });
  const [{ url }] = await once(child, 'message');
  const read = async (what) => {
    child.send(what);
    return (await once(child, 'message'))[0];
  };
  return { kind, count, url, child, read, stop: () => child.disconnect() };
}

async function connect({ url, child }, revision) {
  const { Client, StreamableHTTPClientTransport } = await load('@modelcontextprotocol/client');
  const client = new Client({ name: 'bench', version: '1' }, REVISIONS[revision]);
  const requestInit = { headers: { authorization: 'Bearer benchmark-token' } };
  // The stdio framing is the same in both directions, and this transport takes the streams of a running child.
  const { StdioServerTransport } = await load('@modelcontextprotocol/server/stdio');
  await client.connect(
    url
      ? new StreamableHTTPClientTransport(new URL(url), { requestInit })
      : new StdioServerTransport(child.stdout, child.stdin),
  );
  return client;
}

async function call(client, times, text = 'hello') {
  for (let n = 0; n < times; n++) {
    const { content } = await client.callTool({ name: 'tool_0', arguments: { text } });
    if (content[0].text !== text) throw new Error(`A wrong result: ${JSON.stringify(content)}`);
  }
}

/** Median CPU microseconds a call. The servers take turns, so that a busy moment falls on all of them. */
async function cpuPerCall(servers, revision, { warmUp, calls, text }) {
  const clients = await Promise.all(servers.map((server) => connect(server, revision)));
  await Promise.all(clients.map((client) => call(client, warmUp, text)));
  const samples = servers.map(() => []);
  for (let round = 0; round < 5; round++) {
    for (const [n, server] of servers.entries()) {
      const before = await server.read('cpu');
      await call(clients[n], calls, text);
      samples[n].push(((await server.read('cpu')) - before) / calls);
    }
  }
  await Promise.all(clients.map((client) => client.close()));
  return samples.map((each) => each.sort((a, b) => a - b)[2]);
}

async function cpu() {
  const setUps = [
    ['sdk', 100],
    ['sdk-hoisted', 100],
    ['ours', 1],
    ['ours', 100],
    ['ours', 1000],
  ];
  const servers = await Promise.all(setUps.map((setUp) => start(...setUp)));
  const report = async (label, chosen, revision, load) => {
    const costs = await cpuPerCall(chosen, revision, load);
    console.log(`\n${label}`);
    const row = ({ kind, count }, n) => ({
      server: kind,
      tools: count,
      'CPU µs a call': Math.round(costs[n]),
      'of the SDK': (costs[n] / costs[0]).toFixed(2),
    });
    console.table(chosen.map(row));
  };
  for (const revision of Object.keys(REVISIONS)) await report(revision, servers, revision, { warmUp: 400, calls: 80 });
  for (const size of [200_000, 2_000_000]) {
    const load = { warmUp: 3, calls: 4, text: 'a'.repeat(size) };
    await report(`${size} bytes each way`, [servers[0], servers[3]], '2026-07-28', load);
  }
  const piped = await Promise.all([start('sdk', 100, 'stdio'), start('ours', 100, 'stdio')]);
  await report('stdio', piped, '2025-11-25', { warmUp: 2000, calls: 400 });
  for (const server of [...servers, ...piped]) server.stop();
}

async function soak() {
  const server = await start('ours', 100);
  const revisions = Object.keys(REVISIONS);
  const clients = await Promise.all(Array.from({ length: 200 }, (_, n) => connect(server, revisions[n % 2])));
  let calls = 0;
  let running = true;
  const work = clients.map(async (client) => {
    for (; running; calls++) await call(client, 1);
  });
  const rows = [];
  for (let seconds = 10; seconds <= 60; seconds += 10) {
    await sleep(10_000);
    const { heapUsed, rss } = await server.read('memory');
    rows.push({ seconds, calls, 'heap MB': (heapUsed / 1e6).toFixed(1), 'RSS MB': Math.round(rss / 1e6) });
  }
  running = false;
  await Promise.all(work);
  await Promise.all(clients.map((client) => client.close()));
  server.stop();
  console.log('\n200 clients, half on each revision, calling without a pause');
  console.table(rows);
}

const [mode, kind, count, wire] = process.argv.slice(2);
if (mode === 'serve') {
  process.on('disconnect', () => process.exit());
  process.on('message', (what) => {
    if (what === 'memory') globalThis.gc();
    const { user, system } = process.cpuUsage();
    process.send(what === 'memory' ? process.memoryUsage() : user + system);
  });
  const serve = kind === 'ours' ? serveOurs : serveSdk;
  const { url } = await serve(Number(count), wire === 'stdio', kind === 'sdk-hoisted');
  process.send({ url });
} else {
  if (mode !== 'soak') await cpu();
  if (mode !== 'cpu') await soak();
}
