// Whether the cost of a turn follows what the model sees, and not what the log holds. Name parts to run only those.
// The model answers at once, so nothing hides the library's own cost. Postgres is measured when DATABASE_URL is set,
// which should name a scratch database.
import { execFileSync } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool, memoryStore } from '../../packages/agent-base/dist/index.js';
import { compaction } from '../../packages/context/dist/index.js';
import { budget } from '../../packages/guard/dist/index.js';
import { subAgents } from '../../packages/multi-agent/dist/index.js';
import { fileStore, postgresStore } from '../../packages/sessions/dist/index.js';
import { median } from '../lib/report.mjs';

const usage = { input: 0, output: 0, cachedInput: 0 };
const text = (words) => ({ content: [{ type: 'text', text: words }], finish: 'stop', usage });
const call = (name, json) => ({
  type: 'tool-call',
  id: `call_${randomBytes(12).toString('hex')}`,
  name,
  arguments: json,
});
const toolOf = (name, execute) => defineTool({ name, description: name, input: { type: 'object' }, execute });

/** Makes the calls that `callsOf` gives after each message of the user's, and then answers. */
const modelOf = (callsOf, contextWindow) => ({
  id: 'bench/instant',
  contextWindow,
  async generate({ tools, messages }) {
    const mayCall = tools?.length && messages.at(-1).role === 'user';
    return mayCall ? { content: callsOf(), finish: 'tool_calls', usage } : text('answer '.repeat(100));
  },
});

async function cpuMs(work) {
  const from = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(from);
  return (user + system) / 1000;
}

/** The mean CPU time of each of two jobs. They take turns, so that both meet the same noise. */
async function compare(label, times, ...jobs) {
  const sums = [0, 0];
  for (let n = 0; n < times; n++) for (const [index, job] of jobs.entries()) sums[index] += await cpuMs(job);
  report(label, sums[0] / times, sums[1] / times);
}

function report(label, base, grown) {
  console.log(`| ${label} | ${base.toFixed(2)} | ${grown.toFixed(2)} | ${(grown / base).toFixed(2)} |`);
}

const storeAt = (place) => (place.startsWith('postgres') ? postgresStore(place) : fileStore(place));

/** A turn as a server runs it: with a key, a call with an effect, and compaction. */
function turn(store, session, input = 'question '.repeat(20)) {
  const model = modelOf(() => [call('order', '{"id":7}')], 16_000);
  const tools = [toolOf('order', () => 'The order left the warehouse on Monday.')];
  return createAgent({ model, tools, store, use: [compaction()] }).run(input, { session, key: randomUUID() });
}

/** A stored session of these inputs. All but the last few are run in memory, which is quicker. */
async function sessionOf(store, inputs) {
  const [session, memory] = [randomUUID(), memoryStore()];
  for (const input of inputs.slice(0, -3)) await turn(memory, session, input);
  await store.append(session, await memory.read(session), { at: 0 });
  for (const input of inputs.slice(-3)) await turn(store, session, input);
  return session;
}

/** Compares turns in two sessions on each store: in a process that has them cached, one that has not, and a new one. */
async function compareSessions(label, inputs, { times, processes }) {
  const folder = mkdtempSync(join(tmpdir(), 'bench-growth-'));
  const places = { files: folder, ...(process.env.DATABASE_URL && { Postgres: process.env.DATABASE_URL }) };
  for (const [name, place] of Object.entries(places)) {
    const store = storeAt(place);
    const sessions = [await sessionOf(store, inputs[0]), await sessionOf(store, inputs[1])];
    await compare(`${label}, ${name}, warm`, times, ...sessions.map((id) => () => turn(store, id)));
    // The cache belongs to the store object.
    await compare(`${label}, ${name}, not cached`, times, ...sessions.map((id) => () => turn({ ...store }, id)));
    const inNewProcess = (id) => Number(execFileSync(process.execPath, [import.meta.filename, '--turn', place, id]));
    const samples = Array.from({ length: processes }, () => sessions.map(inNewProcess));
    report(`${label}, ${name}, new process`, ...[0, 1].map((index) => median(samples.map((pair) => pair[index]))));
    await store.close?.();
  }
  rmSync(folder, { recursive: true });
}

const parts = {
  turns: () =>
    compareSessions(
      'Turn 100; turn 10,000',
      [100, 10_000].map((n) => Array(n).fill()),
      { times: 100, processes: 5 },
    ),

  images() {
    const image = () => ({ type: 'image', mediaType: 'image/png', data: randomBytes(750_000).toString('base64') });
    // A text of as many tokens stands for an image that was never sent, so both sessions end with the same view.
    const sentIn = (sent) =>
      Array.from({ length: 200 }, (_, n) => ['Look.', n >= 200 - sent ? image() : 'x'.repeat(2000)]);
    return compareSessions('After 30 images of 1 MB; after 200', [sentIn(30), sentIn(200)], { times: 5, processes: 3 });
  },

  async arguments() {
    const line = 'export const label = "Zürich, 12:30";\t// a comment\n';
    const rows = Array.from({ length: 65_000 }, (_, id) => ({ id, name: `Customer ${id}`, paid: true, total: id / 4 }));
    for (const [shape, args] of Object.entries({ text: { content: line.repeat(75_000) }, records: { rows } })) {
      const json = JSON.stringify(args);
      for (const needsApproval of [false, true]) {
        const tools = [{ ...toolOf('write', () => 'ok'), needsApproval }];
        const agent = createAgent({ model: modelOf(() => [call('write', json)]), tools, approve: () => 'allow-once' });
        const run = () => agent.run('Go.');
        await run();
        const label = `Parsing 4 MB of ${shape}; a run with that argument${needsApproval ? ' and an approval' : ''}`;
        await compare(label, 20, () => JSON.parse(json), run);
      }
    }
  },

  async waiters() {
    const spent = { ...text('ok'), usage: { ...usage, input: 10, output: 10 } };
    const generate = () => new Promise((resolve) => setImmediate(resolve, spent));
    async function perRun(runs) {
      // Room for 31 reservations at once.
      const use = [budget({ tokens: 1e6, per: 'shared' })];
      const agent = createAgent({ model: { id: 'bench/instant', maxOutputTokens: 32_000, generate }, use });
      return (await cpuMs(() => Promise.all(Array.from({ length: runs }, () => agent.run('Hi.'))))) / runs;
    }
    await perRun(5000);
    report('A run among 500 that wait on a budget; among 5,000', await perRun(500), await perRun(5000));
  },

  async children() {
    const model = modelOf(
      () => [
        call('spawn_agent', '{"name":"k","system_prompt":"x","task":"t"}'),
        call('wait_agent', '{}'),
        call('close_agent', '{"agent_path":"k"}'),
      ],
      8000,
    );
    const agent = createAgent({ model, use: [subAgents(), compaction()] });
    const turnIn = (session) => () => agent.run('Go.', { session });
    for (let n = 0; n < 1400; n++) await turnIn('old')();
    await compare('A turn after no closed children; after 1,400', 100, turnIn('new'), turnIn('old'));
  },
};

const [first, ...rest] = process.argv.slice(2);
if (first === '--turn') {
  const store = storeAt(rest[0]);
  console.log(String(await cpuMs(() => turn(store, rest[1]))));
  await store.close?.();
} else {
  console.log('| Small; large | CPU ms | CPU ms | Ratio |\n|---|---:|---:|---:|');
  for (const name of first ? [first, ...rest] : Object.keys(parts)) await parts[name]();
}
