// The command beside pi's, in a git repository of FILES files, and what a checkpoint adds to a turn there.
// It needs Linux, git and script(1). PI names pi's cli.js if that is not installed in bench/.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent } from '../../packages/agent-base/dist/index.js';
import { scriptedModel } from '../../packages/agent-base/dist/testing/index.js';
import { bashTools } from '../../packages/tools-bash/dist/index.js';
import { checkpoints, fsTools } from '../../packages/tools-fs/dist/index.js';

const FILES = Number(process.env.FILES ?? 8000);
const ROUNDS = Number(process.env.ROUNDS ?? 11);
/** The time that the model takes to answer a result. The comparison after a command runs meanwhile. */
const MODEL_MS = Number(process.env.MODEL_MS ?? 200);
const OURS = join(import.meta.dirname, '../../packages/cli/bin.js');
const PI =
  process.env.PI ?? join(import.meta.dirname, '../node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js');

const server = createServer(async (request, response) => {
  await json(request);
  const chunk = (delta, finish_reason) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`${chunk({ role: 'assistant', content: 'Pong' })}${chunk({}, 'stop')}data: [DONE]\n\n`);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;

const base = mkdtempSync(join(tmpdir(), 'bench-cli-'));
const [home, cwd, meter] = ['home', 'repository', 'meter.cjs'].map((name) => join(base, name));
function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
for (let at = 0; at < FILES; at++) {
  write(join(cwd, `packages/p${at % 40}/src/d${at % 800}/f${at}.ts`), `export const v${at} = ${at};\n`.repeat(100));
}
write(join(cwd, 'AGENTS.md'), 'Be brief.\n'.repeat(200));
const mock = { baseUrl, api: 'openai-completions', apiKey: 'none', models: [{ id: 'bench-model' }] };
write(join(home, '.pi/agent/models.json'), JSON.stringify({ providers: { mock } }));
write(
  meter,
  `const fs = require('fs');
  fs.writeFileSync('${base}/pid', String(process.pid));
  process.on('SIGUSR2', () => process.exit());
  process.prependListener('exit', () => fs.writeFileSync('${base}/cpu', JSON.stringify(process.cpuUsage())));`,
);
const env = { HOME: home, PATH: process.env.PATH, TERM: 'xterm', PI_OFFLINE: '1' };
for (const args of ['init -q', 'add -A', '-c user.name=a -c user.email=a@example.com -c gc.auto=0 commit -qm first']) {
  execFileSync('git', args.split(' '), { cwd, env });
}

function sample(wall) {
  const { user, system } = JSON.parse(readFileSync(join(base, 'cpu'), 'utf8'));
  return { wall, cpu: (user + system) / 1000 };
}

async function answer(args) {
  const started = performance.now();
  const child = spawn(process.execPath, ['-r', meter, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
  if (!output.includes('Pong')) throw new Error(`${args.join(' ')} gave: ${output}`);
  return sample(performance.now() - started);
}

/** Until a pseudo-terminal shows `mark`, which is drawn with the prompt. */
async function prompt(args, mark) {
  const command = [process.execPath, '-r', meter, ...args].map((word) => `'${word}'`).join(' ');
  const started = performance.now();
  const child = spawn('script', ['-qec', `stty cols 100 rows 30; exec ${command}`, '/dev/null'], { cwd, env });
  const closed = once(child, 'close');
  let shown = '';
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      shown += chunk;
      if (shown.includes(mark)) resolve();
    });
    closed.then(() => reject(new Error(`${command} gave: ${shown}`)));
  });
  const wall = performance.now() - started;
  process.kill(Number(readFileSync(join(base, 'pid'), 'utf8')), 'SIGUSR2');
  await closed;
  return sample(wall);
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const ours = [OURS, '--new-session', '--model', 'compatible/bench-model', '--base-url', baseUrl];
const pi = [PI, '--provider', 'mock', '--model', 'bench-model'];
const contests = {
  'First prompt': [() => prompt(ours, 'New session'), () => prompt(pi, 'bench-model')],
  'One answer': [() => answer([...ours, 'Ping']), () => answer([...pi, '-p', 'Ping'])],
};
console.log(`Node ${process.version}, ${FILES} files, medians of ${ROUNDS}\n`);
console.log('| Milliseconds | Clock | agent-works | pi | Ratio | Target |\n|---|---|--:|--:|--:|--:|');
for (const [name, contenders] of Object.entries(contests)) {
  const samples = [[], []];
  // The first rounds fill the compile caches.
  for (let round = -2; round < ROUNDS; round++) {
    for (const [at, run] of contenders.entries()) samples[at].push(await run());
  }
  for (const clock of ['wall', 'cpu']) {
    const [a, b] = samples.map((all) => median(all.slice(2).map((one) => one[clock])));
    console.log(`| ${name} | ${clock} | ${Math.round(a)} | ${Math.round(b)} | ${(a / b).toFixed(2)} | 0.50 |`);
  }
}

// Where the time of one answer goes. Each stage is a process that also does all of the stages above it.
const LOADED = [
  'commander',
  '@x/agent-base/providers',
  '@x/sessions',
  '@x/guard',
  '@x/context',
  '@x/multi-agent',
].concat(
  ['code-mode', 'tools-bash', 'tools-calculator', 'tools-fs', 'tools-http', 'tools-scrape'].map((name) => `@x/${name}`),
);
function loading(names) {
  const script = `(await import('node:module')).enableCompileCache('${base}/compiled');
    await Promise.all(${JSON.stringify(names)}.map((name) => import(name)));
    console.log('Pong');`;
  const file = join(base, `stages/${names.length}.mjs`);
  write(file, script);
  return [file];
}
const stages = Object.entries({
  'Node itself': loading([]),
  'Loading zod': loading(['zod']),
  'Loading the packages': loading(['zod', ...LOADED]),
  'Defining tools, and the run': [...ours, 'Ping'],
});
symlinkSync(join(dirname(OURS), 'node_modules'), join(base, 'stages/node_modules'));
const times = stages.map(() => []);
for (let round = 0; round <= ROUNDS; round++) {
  for (const [at, [, args]] of stages.entries()) times[at].push((await answer(args)).cpu);
}
console.log('\n| CPU milliseconds of one answer | Added | In all |\n|---|--:|--:|');
const totals = times.map((all) => Math.round(median(all.slice(1))));
for (const [at, [name]] of stages.entries()) {
  console.log(`| ${name} | ${totals[at] - (totals[at - 1] ?? 0)} | ${totals[at]} |`);
}
server.close().closeAllConnections();

/** The CPU time of this process and of the children that it has waited for, in milliseconds. */
function cpuNow() {
  const ticks = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(11, 15);
  return ticks.reduce((sum, count) => sum + count * 10, 0);
}

const tools = [...fsTools({ root: cwd, needsApproval: false }), ...bashTools({ cwd, needsApproval: false })];
const saved = checkpoints({ root: cwd, directory: join(base, 'saved') });
async function turn(call, use) {
  const model = scriptedModel(({ messages }) => (messages.length === 1 ? { calls: [call] } : sleep(MODEL_MS, 'Done.')));
  const [wall, cpu] = [performance.now(), cpuNow()];
  await createAgent({ model, tools, use }).run('Go', { session: 's' });
  return { wall: performance.now() - wall, cpu: cpuNow() - cpu };
}
const command = (command) => ({ name: 'execute_command', args: { command } });
const calls = {
  'An edit': { name: 'append_file', args: { path: 'AGENTS.md', content: 'More.\n' } },
  'A command that changes nothing': command('true'),
  'A command that changes a file': command('echo More. >> AGENTS.md'),
};
console.log(
  '\n| Milliseconds that checkpoints add to a turn with | Wall | CPU, with git | Target |\n|---|--:|--:|--:|',
);
const first = await turn(command('true'), [saved]);
console.log(`| The first command ever in the folder | ${Math.round(first.wall)} | ${first.cpu} | |`);
// Git reads a file again while its time is within a second of the index's.
await sleep(1100);
for (const [name, call] of Object.entries(calls)) {
  const added = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [without, withIt] = [await turn(call, []), await turn(call, [saved])];
    added.push({ wall: withIt.wall - without.wall, cpu: withIt.cpu - without.cpu });
  }
  const [wall, cpu] = ['wall', 'cpu'].map((clock) => Math.round(median(added.map((one) => one[clock]))));
  console.log(`| ${name} | ${wall} | ${cpu} | 50 |`);
}
rmSync(base, { recursive: true });
