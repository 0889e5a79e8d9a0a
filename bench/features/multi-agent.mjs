// The CPU cost of child agents against sub-agents as tools in other frameworks, and the time of a parallel round.
// Each sample is a fresh process that talks to a mock Chat Completions server in this one. Needs Node 24.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { openaiChat } from '../../packages/agent-base/dist/providers/index.js';
import { Council } from '../../packages/multi-agent/dist/index.js';

const OURS = ['subAgents', 'runtime', 'kernel'];
const PEERS = ['ai-sdk', 'openai-agents', 'strands'];
const UNSTREAMED = ['ai-sdk unstreamed'];
const SAMPLES = 3;
const worker = fileURLToPath(new URL('multi-agent-worker.mjs', import.meta.url));

/** The parent delegates N tasks in one reply. Each child calls one tool and answers, and the parent counts the answers. */
async function decide({ messages, tools = [] }) {
  const textOf = ({ content }) => (typeof content === 'string' ? content : JSON.stringify(content));
  const prompt = textOf(messages.find(({ role }) => role === 'user'));
  const results = messages.filter(({ role }) => role === 'tool').map(textOf);
  const [, delay] = /^Take (\d+) ms/.exec(textOf(messages[0])) ?? [];
  if (delay) return sleep(Number(delay), 'My view.');
  const [, task] = /Task (\d+)/.exec(prompt) ?? [];
  if (task) return results.length > 0 ? `Answer: ${results[0]}` : [['look_up', { key: task }]];

  const numbers = Array.from({ length: Number(/Delegate (\d+)/.exec(prompt)[1]) }, (_, index) => index);
  if (results.length > 0) return `${new Set(results.flatMap((text) => /value-\d+/.exec(text) ?? [])).size} answers`;
  if (tools.some((tool) => tool.function.name === 'delegate'))
    return numbers.map((n) => ['delegate', { input: `Task ${n}` }]);
  const spawns = numbers.map((n) => ['spawn_agent', { name: `c${n}`, preset: 'researcher', task: `Task ${n}` }]);
  return [...spawns, ...numbers.map(() => ['wait_agent', {}])];
}

const server = createServer(async (request, response) => {
  const body = await json(request);
  const said = await decide(body);
  const calls =
    Array.isArray(said) &&
    said.map(([name, args], index) => ({
      index,
      id: `call_${index}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    }));
  const message = { role: 'assistant', ...(calls ? { content: null, tool_calls: calls } : { content: said }) };
  const finish_reason = calls ? 'tool_calls' : 'stop';
  const head = { id: 'reply', created: 1, model: 'mock' };
  const usage = { prompt_tokens: 100_000, completion_tokens: 10, total_tokens: 100_010 };
  response.setHeader('content-type', body.stream ? 'text/event-stream' : 'application/json');
  if (!body.stream)
    return response.end(JSON.stringify({ ...head, choices: [{ index: 0, message, finish_reason }], usage }));
  const deltas = calls ? [{ role: 'assistant' }, ...calls.map((call) => ({ tool_calls: [call] }))] : [message];
  // Strands keeps only the last call of a streamed reply, unless each ends with a finish reason of its own.
  const eachCall = body.model === 'mock-for-strands' ? finish_reason : undefined;
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: delta.tool_calls && eachCall }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    { choices: [], usage },
  ];
  response.end(
    `${chunks.map((chunk) => `data: ${JSON.stringify({ ...head, ...chunk })}\n\n`).join('')}data: [DONE]\n\n`,
  );
});
server.keepAliveTimeout = 60_000;
await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening');
const baseURL = `http://127.0.0.1:${server.address().port}/v1`;

async function cpuMs(contender, children) {
  const samples = [];
  // One sample is enough of what takes many seconds.
  while (samples.length < SAMPLES && !(samples[0] > 3000)) {
    const { stdout } = await promisify(execFile)(process.execPath, [worker, contender, baseURL, children]);
    samples.push(Number(stdout));
  }
  return samples.sort((a, b) => a - b)[samples.length >> 1];
}

const rows = [];
for (const children of [100, 1000]) {
  const ms = {};
  for (const contender of [...OURS, ...PEERS, ...UNSTREAMED]) ms[contender] = await cpuMs(contender, children);
  const best = (peers) => Math.min(...peers.map((peer) => ms[peer]));
  for (const [contender, cpu] of Object.entries(ms)) {
    rows.push({
      children,
      contender,
      'CPU ms': Math.round(cpu),
      'ms a child': +(cpu / children).toFixed(2),
      'best streaming peer / this': +(best(PEERS) / cpu).toFixed(1),
      'best of all / this': +(best([...PEERS, ...UNSTREAMED]) / cpu).toFixed(1),
    });
  }
}
console.table(rows);

const delays = [100, 200, 300, 400, 500, 500, 500, 500];
const members = delays.map((ms, index) => ({ name: `m${index}`, persona: `Take ${ms} ms.` }));
const council = new Council({ mode: 'parallel', members, model: openaiChat('mock', { baseURL, apiKey: 'none' }) });
await council.run('Warm up.');
const began = performance.now();
const { transcript } = await council.run('Why?');
console.log(
  `A parallel round of ${transcript.length} took ${Math.round(performance.now() - began)} ms. Its slowest member takes ${Math.max(...delays)} ms, and all in a row ${delays.reduce((a, b) => a + b)} ms.`,
);
server.close();
server.closeAllConnections();
