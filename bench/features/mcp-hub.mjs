// CPU of a call through the hub against the bare SDK client, and the cost of listing many tools.
// Each contender runs in a process of its own, against a server in another. Rounds alternate between them.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { cpus } from 'node:os';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const self = import.meta.filename;
const sdk = '../../packages/mcp-hub/node_modules/@modelcontextprotocol/client/dist';
const [role, ...rest] = process.argv.slice(2);
const ROUNDS = 9;
const CASES = [
  { transport: 'stdio', revision: '2025-11-25', bytes: 20, calls: 1500 },
  { transport: 'stdio', revision: '2026-07-28', bytes: 20, calls: 1500 },
  { transport: 'stdio', revision: '2025-11-25', bytes: 500_000, calls: 15 },
  { transport: 'http', revision: '2025-11-25', bytes: 20, calls: 100 },
  { transport: 'http', revision: '2026-07-28', bytes: 20, calls: 100 },
];

/** The least that a server can do, so that it takes little of the machine. */
function answer({ id, method, params }, revision, tools) {
  if (id === undefined) return undefined;
  const capabilities = { tools: {} };
  const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
  const isNew = revision === '2026-07-28';
  const result = {
    'server/discover': () => isNew && { supportedVersions: [revision], capabilities },
    initialize: () => ({ protocolVersion: revision, capabilities, serverInfo: { name: 'bench', version: '1' } }),
    'tools/list': () => ({
      tools: Array.from({ length: tools }, (_, n) => ({
        name: `echo${n}`,
        inputSchema,
        annotations: { readOnlyHint: true },
      })),
    }),
    'tools/call': () => ({ content: [{ type: 'text', text: params.arguments.text }] }),
  }[method]?.();
  if (!result) return JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32601, message: 'Method not found' } });
  const caching = method === 'tools/call' ? {} : { ttlMs: 0, cacheScope: 'private' };
  return JSON.stringify({
    jsonrpc: '2.0',
    id,
    result: isNew ? { ...result, ...caching, resultType: 'complete' } : result,
  });
}

function serveStdio(revision, tools) {
  createInterface(process.stdin).on('line', (line) => {
    const reply = answer(JSON.parse(line), revision, Number(tools));
    if (reply) process.stdout.write(`${reply}\n`);
  });
}

async function serveHttp(revision) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const reply = answer(JSON.parse(await text(request)), revision, 20);
    response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.unref();
}

const stdioConfig = (revision, tools) => ({
  command: process.execPath,
  args: [self, 'server', revision, String(tools)],
});

/** Each gives a function that makes one call. */
const contenders = {
  async sdk(config) {
    const { Client, StreamableHTTPClientTransport } = await import(`${sdk}/index.mjs`);
    const { StdioClientTransport } = await import(`${sdk}/stdio.mjs`);
    const client = new Client({ name: 'bench', version: '1' }, { versionNegotiation: { mode: 'auto' } });
    await client.connect(
      config.url ? new StreamableHTTPClientTransport(new URL(config.url)) : new StdioClientTransport(config),
    );
    await client.listTools();
    return (args) => client.callTool({ name: 'echo7', arguments: args });
  },
  async callTool(config) {
    const hub = await hubOf(config);
    return (args) => hub.callTool('s', 'echo7', args);
  },
  // With the kernel's validation, timeout and log.
  async kernel(config) {
    const { callTool } = await import('../../packages/agent-base/dist/index.js');
    const tool = (await (await hubOf(config)).listTools()).find(({ name }) => name === 'mcp__s__echo7');
    return (args) => callTool(tool, args);
  },
};

async function hubOf(config) {
  const { McpHub } = await import('../../packages/mcp-hub/dist/index.js');
  const hub = new McpHub({ trusted: ['s'] }).addServer('s', config);
  await hub.connectAll();
  return hub;
}

async function cpuOf(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

async function contend(name, config) {
  const call = await contenders[name](JSON.parse(config));
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ calls, bytes }) => {
    const args = { text: 'x '.repeat(bytes / 2) };
    const micros = await cpuOf(async () => {
      for (let n = 0; n < calls; n++) {
        if ((await call(args)).content[0].text.length !== bytes) throw new Error('Wrong result');
      }
    });
    process.send(micros / calls);
  });
  process.send('ready');
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function measure({ transport, revision, bytes, calls }) {
  const server = transport === 'http' && (await serveHttp(revision));
  const config = server ? { url: `http://127.0.0.1:${server.address().port}` } : stdioConfig(revision, 20);
  const children = Object.keys(contenders).map((name) => fork(self, ['contender', name, JSON.stringify(config)]));
  for (const child of children) child.on('exit', (code) => code && process.exit(code));
  await Promise.all(children.map((child) => once(child, 'message')));
  const samples = children.map(() => []);
  // The rounds below zero warm up.
  for (let round = -4; round < ROUNDS; round++) {
    for (const [index, child] of children.entries()) {
      child.send({ calls, bytes });
      const [micros] = await once(child, 'message');
      if (round >= 0) samples[index].push(micros);
    }
  }
  for (const child of children) child.disconnect();
  const ratio = (index) => median(samples[index].map((micros, round) => micros / samples[0][round])).toFixed(2);
  console.log(
    `| ${transport} | ${revision} | ${bytes} | ${median(samples[0]).toFixed(0)} | ${ratio(1)} | ${ratio(2)} |`,
  );
}

async function main() {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
  console.log(
    '| Transport | Revision | Bytes each way | SDK, µs | hub.callTool | Through the kernel |\n|---|---|---|---|---|---|',
  );
  for (const each of CASES) await measure(each);

  console.log('\n| Tools | Connect and list, ms of CPU |\n|---|---|');
  await (await hubOf(stdioConfig('2025-11-25', 1000))).close();
  for (const tools of [100, 1000, 10_000]) {
    let hub;
    const micros = await cpuOf(async () => {
      hub = await hubOf(stdioConfig('2025-11-25', tools));
    });
    console.log(`| ${hub.status()[0].tools.length} | ${(micros / 1000).toFixed(0)} |`);
    await hub.close();
  }
}

await ({ server: serveStdio, contender: contend }[role] ?? main)(...rest);
