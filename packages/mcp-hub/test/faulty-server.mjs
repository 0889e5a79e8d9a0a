// A 2025-11-25 stdio server with faults on demand. It is written without the SDK, which would prevent most of them.
// SETUP names a JSON file, read for each request: { pages, probe, silent, crash, gate, stubborn, badList, restless,
// instructions }.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const setup = () => JSON.parse(readFileSync(process.env.SETUP, 'utf8'));
const log = (line) => appendFileSync(`${process.env.SETUP}.log`, `${line}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const text = (value) => ({ content: [{ type: 'text', text: String(value) }] });
const never = () => new Promise(() => {});

const tools = {
  echo: (args) => text(JSON.stringify(args)),
  raw: ({ result }) => result,
  env: () => text(Object.keys(process.env).sort()),
  variables: ({ names }) => text(names.map((name) => process.env[name])),
  fail: () => ({ ...text(`bad key ${process.env.API_KEY}`), isError: true }),
  reject: () => Promise.reject({ code: -32602, message: `no use for ${process.env.API_KEY}` }),
  die() {
    writeSync(2, `fatal: ${process.env.API_KEY}\n`);
    process.exit(3);
  },
  freeze: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  wait: never,
  big: ({ mib }) => text('x'.repeat(mib * 2 ** 20)),
  async flood() {
    await new Promise((done) => process.stderr.write('noise\n'.repeat(3_000_000), done));
    process.stdout.write('not JSON\n{"nor":"JSON-RPC"}\n');
    return text('flooded');
  },
  async slow({ steps }, { progressToken }) {
    for (let progress = 1; progress <= steps; progress++) {
      send({ method: 'notifications/progress', params: { progressToken, progress, total: steps } });
      await sleep(20);
    }
    return text('done');
  },
  change() {
    send({ method: 'notifications/tools/list_changed' });
    return text('changed');
  },
  async fork({ detached }) {
    const code = 'process.on("SIGTERM", () => {}); console.log("up"); setInterval(() => {}, 1000)';
    const child = spawn(process.execPath, ['-e', code], { detached, stdio: ['ignore', 'pipe', 'inherit'] });
    await new Promise((up) => child.stdout.once('data', up));
    child.stdout.unref();
    child.unref();
    return text(child.pid);
  },
};

const methods = {
  async initialize({ capabilities }) {
    log(`capabilities ${JSON.stringify(capabilities)}`);
    while (setup().gate && !existsSync(setup().gate)) await sleep(10);
    const serverInfo = { name: 'faulty', version: '1' };
    const { instructions } = setup();
    return { protocolVersion: '2025-11-25', capabilities: { tools: { listChanged: true } }, serverInfo, instructions };
  },
  'server/discover'() {
    if (setup().probe === 'exit') process.exit(1);
    return setup().probe === 'ignore' ? never() : Promise.reject({ code: -32601, message: 'Method not found' });
  },
  ping: () => ({}),
  'tools/list'({ cursor = 0 }) {
    if (setup().restless) send({ method: 'notifications/tools/list_changed' });
    if (setup().badList) return { tools: 'none' };
    const { pages = [Object.keys(tools)] } = setup();
    const plain = (tool) => (typeof tool === 'string' ? { name: tool, inputSchema: { type: 'object' } } : tool);
    const next = Number(cursor) + 1;
    return { tools: pages[cursor].map(plain), nextCursor: next < pages.length ? String(next) : null };
  },
  'tools/call'({ name, arguments: args, _meta }) {
    log(`call ${name}`);
    return tools[name]?.(args, _meta) ?? text(`ran ${name}`);
  },
  'notifications/cancelled': () => log('cancelled'),
};

log(`start ${process.pid}`);
if (setup().crash) tools.die();
if (setup().stubborn) setInterval(() => {}, 1000);
createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params = {} } = JSON.parse(line);
  if (setup().silent) return;
  try {
    const result = await methods[method]?.(params);
    if (id !== undefined) send({ id, result });
  } catch (error) {
    send({ id, error });
  }
});
