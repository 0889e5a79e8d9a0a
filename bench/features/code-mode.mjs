// CPU for a script and for a nested call, beside pi-durable, eve and the AI SDK. Needs Node 24, and `npm install` in
// the folder code-mode. CALLS lists the sizes of scripts, and ONLY picks contenders by the start of their names.
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { CONTENDERS } from './code-mode/contenders.mjs';

const SIZES = (process.env.CALLS ?? '100,1000,10000').split(',').map(Number);
const RUNS = Number(process.env.RUNS ?? 21);
// eve's build would fetch a catalogue of models.
const NODE_OPTIONS = `--no-warnings --import=${import.meta.resolve('../lib/loopback-only.mjs')}`;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A Chat Completions server that asks for a script of as many calls as the prompt says, and checks its result. */
async function startModel() {
  const server = createServer(async (request, response) => {
    const { messages, tools } = await json(request);
    const calls = Number(/calls=(\d+)/.exec(JSON.stringify(messages))[1]);
    let delta = { content: 'Done.' };
    if (messages.at(-1).role === 'tool') {
      const result = JSON.stringify(messages.at(-1).content);
      if (result.includes(`reached ${calls}.`)) server.emit('checked');
      else if (calls > 0) throw new Error(`A script gave ${result}`);
    } else if (calls > 0) {
      const { name, parameters } = tools.map((tool) => tool.function).find((tool) => /code|workflow/.test(tool.name));
      const code = `let n = 0; for (let i = 0; i < ${calls}; i++) n = Number(await tools.next({ n })); return 'reached ' + n + '.';`;
      const call = { name, arguments: JSON.stringify({ [parameters.required[0]]: code }) };
      delta = { tool_calls: [{ index: 0, id: `call_${crypto.randomUUID()}`, type: 'function', function: call }] };
    }
    const choices = [{ index: 0, delta, finish_reason: delta.content ? 'stop' : 'tool_calls' }];
    const usage = { prompt_tokens: 500, completion_tokens: 10, total_tokens: 510 };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ id: 'c', model: 'bench', choices, usage })}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function measure(name, ...place) {
  const { create, maxCalls = Number.POSITIVE_INFINITY } = CONTENDERS[name];
  const run = await create(...place);
  let scripts = 0;
  async function cpuMs(calls, times) {
    const samples = [];
    for (let n = 0; n < times; n++) {
      const from = process.cpuUsage();
      await run(`calls=${calls}`);
      const { user, system } = process.cpuUsage(from);
      samples.push((user + system) / 1000);
      if (calls > 0) scripts++;
    }
    return median(samples);
  }
  await cpuMs(1, 10);
  await cpuMs(100, 5);
  const script = await cpuMs(1, RUNS);
  const figures = { 'no script': await cpuMs(0, RUNS), 'a script': script };
  for (const size of SIZES.filter((one) => one <= maxCalls)) {
    figures[`a call of ${size}`] = ((await cpuMs(size, size > 100 ? 1 : 3)) - script) / (size - 1);
  }
  process.send({ figures, scripts }, () => process.exit());
}

async function sample(name, server) {
  const folder = mkdtempSync(join(tmpdir(), 'code-mode-bench-'));
  const env = { PATH: process.env.PATH, CALLS: SIZES.join(), RUNS, EVE_TELEMETRY_DISABLED: '1', NODE_OPTIONS };
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  if (name === 'eve') {
    const cwd = join(import.meta.dirname, 'code-mode/eve');
    execFileSync('../node_modules/.bin/eve', ['build'], { cwd, env: { ...env, MODEL_URL: url, HOME: folder } });
  }
  const spare = await startModel();
  const { port } = spare.address();
  spare.close();
  let checked = 0;
  server.removeAllListeners('checked').on('checked', () => checked++);
  const child = fork(import.meta.filename, [name, url, folder, port], { env, stdio: [0, 'ignore', 2, 'ipc'] });
  const exit = once(child, 'exit');
  const [{ figures, scripts } = {}] = await Promise.race([once(child, 'message'), exit.then(() => [])]);
  await exit;
  rmSync(folder, { recursive: true });
  if (checked !== scripts) throw new Error(`${name} finished ${checked} of ${scripts} scripts.`);
  return figures;
}

async function main() {
  const server = await startModel();
  const rows = {};
  for (const name of Object.keys(CONTENDERS).filter((one) => one.startsWith(process.env.ONLY ?? ''))) {
    rows[name] = await sample(name, server);
  }
  server.close();
  const rounded = (row) => Object.fromEntries(Object.entries(row).map(([key, ms]) => [key, Number(ms.toPrecision(2))]));
  console.log('CPU ms. "A script" is a whole run: two requests, and a script of one call.');
  console.table(Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, rounded(row)])));
  for (const [key, own] of Object.entries(rows['agent-works'] ?? {}).slice(1)) {
    const peers = Object.keys(rows).flatMap((name) => (CONTENDERS[name].isDurablePeer && rows[name][key]) || []);
    if (peers.length > 0) console.log(`${key}: ${(Math.min(...peers) / own).toFixed(1)} times less (target: 3)`);
  }
}

await (process.argv[2] ? measure(...process.argv.slice(2)) : main());
