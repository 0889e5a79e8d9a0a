// Start-up of the command in fresh processes, against bare Node and the peers' cold starts, and the printer's speed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { CliEventPrinter } from '../../packages/cli/dist/index.js';

const ROUNDS = 11;
const PEERS = ['pi', 'ai-compat', 'strands', 'openai-agents'];
const BIN = join(import.meta.dirname, '../../packages/cli/bin.js');

const server = createServer(async (request, response) => {
  await json(request);
  const chunk = (delta, finish_reason = null) =>
    `data: ${JSON.stringify({ id: 'c', object: 'chat.completion.chunk', created: 1, model: 'm', choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`${chunk({ role: 'assistant', content: 'Pong' })}${chunk({}, 'stop')}data: [DONE]\n\n`);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const baseURL = `http://127.0.0.1:${server.address().port}/v1`;

const home = mkdtempSync(join(tmpdir(), 'bench-cli-'));
const [plain, full] = [join(home, 'plain'), join(home, 'full')];
for (const folder of [plain, join(full, 'agents'), join(full, '.agents/skills/one')])
  mkdirSync(folder, { recursive: true });
writeFileSync(join(full, 'AGENTS.md'), 'Be brief.\n'.repeat(200));
writeFileSync(join(full, '.agents/skills/one/SKILL.md'), '---\nname: one\ndescription: One.\n---\nDo it.\n');
writeFileSync(join(full, 'agents/mine.ts'), "import { defineAgent } from '@x/cli';\nexport default defineAgent({});\n");

const meter = join(home, 'meter.cjs');
writeFileSync(meter, "process.on('exit', () => require('fs').writeSync(3, JSON.stringify(process.cpuUsage())));");

async function time(args, expected, cwd = plain) {
  const started = performance.now();
  const stdio = ['ignore', 'pipe', 'inherit', 'pipe'];
  const child = spawn(process.execPath, ['-r', meter, ...args], { cwd, env: { HOME: home }, stdio });
  const [output, used, [code]] = await Promise.all([text(child.stdout), json(child.stdio[3]), once(child, 'close')]);
  if (code !== 0 || !output.includes(expected)) throw new Error(`${args.join(' ')} gave ${code}: ${output}`);
  return { wall: performance.now() - started, cpu: (used.user + used.system) / 1000 };
}

// A peer only imports itself, makes an agent with one tool and gets one answer.
const peer = (name) => `
  const { create } = await import(${JSON.stringify(new URL(`../contenders/${name}.mjs`, import.meta.url))});
  const tools = [{ name: 'echo', description: 'Echo.', execute: async () => '' }];
  const run = await create({ baseURL: '${baseURL}', apiKey: 'none', model: 'm', system: 'Be brief.', tools, maxSteps: 5 });
  await run('Ping', (text) => process.stdout.write(text));
  process.exit();`;
const ask = [BIN, 'Ping', '--new-session', '--model', 'compatible/m', '--base-url', baseURL];
const cases = [
  ['Bare Node', ['--input-type=module', '-e', ''], ''],
  ['`--help`', [BIN, '--help'], 'Usage'],
  ['One answer', ask, 'Pong'],
  ['One answer, with AGENTS.md, a skill and an agent module', ask, 'Pong', full],
  ...PEERS.map((name) => [`Peer: ${name}`, ['--input-type=module', '-e', peer(name)], 'Pong']),
];

await time([BIN, 'trust'], 'trusted', full);
const samples = cases.map(() => []);
for (let round = 0; round < ROUNDS; round++) {
  for (const [at, [, ...job]] of cases.entries()) samples[at].push(await time(...job));
}
console.log(
  `Node ${process.version}\n\n| Milliseconds | Wall, median | CPU, median | CPU, first run |\n|---|--:|--:|--:|`,
);
for (const [at, [name]] of cases.entries()) {
  const median = (key) => samples[at].map((sample) => sample[key]).sort((a, b) => a - b)[ROUNDS >> 1];
  console.log(`| ${name} | ${[median('wall'), median('cpu'), samples[at][0].cpu].map(Math.round).join(' | ')} |`);
}
server.close().closeAllConnections();
rmSync(home, { recursive: true });

process.env.TERM = 'xterm';
console.log('\n| Printer, CPU µs for a delta of 5 characters | 100 kB | 1 MB |\n|---|--:|--:|');
const texts = {
  Markdown: '- Some **bold** text with `code` in a line of prose.\n',
  'One line of stray marks': '[a *b `c **d ',
};
for (const [name, unit] of Object.entries(texts)) {
  const costs = [100_000, 1_000_000].map((size) => {
    const source = unit.repeat(size / unit.length);
    const { print } = new CliEventPrinter({ isTTY: true, columns: 80, write() {} });
    const before = process.cpuUsage();
    for (let at = 0; at < source.length; at += 5) print({ type: 'text-delta', text: source.slice(at, at + 5) });
    return (process.cpuUsage(before).user / (source.length / 5)).toFixed(1);
  });
  console.log(`| ${name} | ${costs.join(' | ')} |`);
}
