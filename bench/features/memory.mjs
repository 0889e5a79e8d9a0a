// The cost of @x/memory: a search among MESSAGES (default 100,000) of one owner in sessions of 50, alone and beside
// OWNERS (default 100,000) others; the memory that it holds; and a turn that recalls nothing.
// PARTS picks among searches,turns,peers. STORE=file|memory|postgres picks the store (default file; postgres needs DATABASE_URL).
// `peers` needs bench/'s dependencies. It measures @mastra/memory with the same embedder: both on PEER_MESSAGES (default
// 10,000, since Mastra takes minutes to store them), and Mastra for PEER_TURNS (default 300) turns.
// Run it with --expose-gc.
import fs from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, memoryStore } from '../../packages/agent-base/dist/index.js';
import { openaiChat } from '../../packages/agent-base/dist/providers/index.js';
import { scriptedModel } from '../../packages/agent-base/dist/testing/index.js';
import { createMemory } from '../../packages/memory/dist/index.js';
import { fileStore, postgresStore } from '../../packages/sessions/dist/index.js';
import { conversationLog } from '../lib/conversation.mjs';
import { mastraMemory } from '../lib/mastra-memory.mjs';

if (!globalThis.gc) throw new Error('Run it with --expose-gc.');
const { MESSAGES = 100_000, OWNERS = 100_000, TURNS = 3000, STORE = 'file' } = process.env;
const { PEER_MESSAGES = 10_000, PEER_TURNS = 300 } = process.env;
const PARTS = process.env.PARTS?.split(',') ?? ['searches', 'turns', 'peers'];
const SESSION = 50;
const DIMENSIONS = 384;
const directory = fs.mkdtempSync(join(tmpdir(), 'bench-memory-'));

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
/** Words from 30,000, by Zipf's law. The commonest is in three messages of four, and none is a stop word. */
const words = (count) =>
  Array.from({ length: count }, () => `w${Math.floor(30_000 ** random()).toString(36)}x`).join(' ');

/** Costs almost nothing, so that the figures are the memory's own. */
const table = Float32Array.from({ length: 2 ** 16 + DIMENSIONS }, () => random() - 0.5);
const offsetOf = (text) => [...text.slice(0, 16)].reduce((hash, one) => (hash * 31 + one.charCodeAt(0)) % 2 ** 16, 0);
const embedder = {
  id: 'hash',
  embed: async (texts) => texts.map(offsetOf).map((at) => table.subarray(at, at + DIMENSIONS)),
};

function openStore() {
  if (STORE === 'memory') return { store: memoryStore() };
  if (STORE === 'file') return { store: fileStore(join(directory, 'sessions')) };
  const { Pool } = createRequire(new URL('../../packages/sessions/package.json', import.meta.url))('pg');
  const pool = new Pool({ connectionString: process.env.DATABASE_URL });
  const t = `bench_${process.pid}`;
  async function onTables(statement) {
    const { rows } = await pool.query('SELECT tablename FROM pg_tables WHERE starts_with(tablename, $1)', [`${t}_`]);
    await pool.query(`${statement} ${rows.map(({ tablename }) => tablename).join()}`);
  }
  return {
    store: postgresStore(pool, { tablePrefix: t, listen: false }),
    settle: () => onTables('VACUUM ANALYZE'),
    close: () => onTables('DROP TABLE').then(() => pool.end()),
  };
}
const { store, settle, close } = openStore();
const add = (owner, id, texts, at = Date.now()) => store.append(id, conversationLog(owner, texts, at), { at: 0 });

async function fill(addTo, owner, messages) {
  for (let n = 0; n < messages / SESSION; n++) {
    const texts = Array.from({ length: SESSION }, () => words(20));
    await addTo(owner, `${owner}-${n}`, texts, Date.now() - (n + 1) * 3_600_000);
  }
}

async function timed(work) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return { cpu: (user + system) / 1000, elapsed: performance.now() - start };
}
const middle = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const medianOf = (times) => ({
  cpu: middle(times.map(({ cpu }) => cpu)),
  elapsed: middle(times.map(({ elapsed }) => elapsed)),
});
const ms = ({ cpu, elapsed }) => [cpu, elapsed].map((value) => value.toFixed(value < 100 ? 2 : 0)).join(' / ');
const row = (name, figure, target = '') => console.log(`| ${name} | ${figure} | ${target} |`);

/** The median of the last three quarters of 41 searches, or of as few as 8 once they have taken 20 seconds. */
async function warm(search, before) {
  const times = [];
  const end = performance.now() + 20_000;
  while (times.length < 41 && (times.length < 8 || performance.now() < end)) {
    await before?.();
    times.push(await timed(() => search(words(6))));
  }
  return ms(medianOf(times.slice(times.length >> 2)));
}

function heldMb() {
  for (let pass = 0; pass < 3; pass++) globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

async function searches() {
  await fill(add, 'ada', MESSAGES);
  await settle?.();
  const memories = { words: createMemory({ store }), 'words and meaning': createMemory({ store, embedder }) };
  await createMemory({ store, embedder }).prepare('ada');
  let written = 0;
  const change = () => add('ada', `new-${written++}`, [words(20)]);
  for (const [name, memory] of Object.entries(memories)) {
    const search = (query) => memory.search('ada', query);
    const before = heldMb();
    row(`First search, by ${name}`, ms(await timed(() => search(words(6)))));
    row('Its index', `${(heldMb() - before).toFixed(0)} MB`);
    row('Warm', await warm(search), 'under 20');
    row('Warm, after another session was written', await warm(search, change), 'under 20');
  }
  for (let n = 0; n < OWNERS; n += 50) {
    await Promise.all(
      Array.from({ length: 50 }, (_, k) => add(`owner-${n + k}`, `other-${n + k}`, [words(20), words(20)])),
    );
  }
  await settle?.();
  // These searches also give a tenth of the others stored vectors.
  const bounded = createMemory({ store, embedder, maxCacheBytes: 20e6 });
  const before = heldMb();
  for (let n = 0; n < OWNERS / 10; n++) await bounded.search(`owner-${n}`, words(6));
  row(`Held after searching ${OWNERS / 10} owners`, `${(heldMb() - before).toFixed(0)} MB`, 'maxCacheBytes: 20 MB');
  // Keeps it from being collected before it is measured.
  await bounded.facts('ada');
  await settle?.();
  for (const [name, memory] of Object.entries(memories)) {
    const search = (query) => memory.search('ada', query);
    row(`Warm, by ${name}, beside ${OWNERS} owners`, await warm(search), 'no slower');
    row('The same, after another session was written', await warm(search, change), 'no slower');
  }
}

/** Ten facts, each from a session of its own. */
async function saveFacts(owner) {
  const use = [createMemory({ store })];
  for (let n = 0; n < 10; n++) {
    const model = scriptedModel([{ calls: [{ name: 'remember', args: { topic: `${n}`, fact: words(10) } }] }, 'Fine.']);
    await createAgent({ model, store, use }).run(words(20), { session: `fact-${n}`, owner });
  }
  await settle?.();
  // The file store lists a folder each time until it has been still for two seconds.
  await sleep(2100);
}

/** Sessions of five turns, with and without the memory in turn. A session's first turn also fetches the facts. */
async function turns(name, agents, count, target) {
  const times = { "A session's first turn": [[], []], 'A later turn': [[], []] };
  for (let n = 0; n < count; n += 5) {
    for (const [which, agent] of agents.entries()) {
      const options = { session: `${name}-${which}-${n}`, owner: 'eve' };
      for (let turn = 0; turn < 5; turn++) {
        Object.values(times)[Math.min(turn, 1)][which].push(await timed(() => agent.run(words(20), options)));
      }
    }
  }
  for (const [turn, both] of Object.entries(times)) {
    const [bare, full] = both.map(medianOf);
    const more = ['cpu', 'elapsed'].map((kind) => `${((full[kind] / bare[kind] - 1) * 100).toFixed(0)}%`).join(' / ');
    row(`${turn}, with ${name}`, `${ms(bare)} without, ${ms(full)} with: ${more} more`, target);
  }
}

function ownTurns(name, model) {
  const agents = [[], [createMemory({ store, embedder })]].map((use) => createAgent({ model, store, use }));
  return turns(name, agents, TURNS, 'under 10% more');
}

/** Without, Mastra keeps only the thread's history. With, it has working memory and semantic recall, which searches on every turn. */
async function mastraTurns(url) {
  const { Agent } = await import('@mastra/core/agent');
  const { LibSQLStore, LibSQLVector } = await import('@mastra/libsql');
  const { Memory } = await import('@mastra/memory');
  const file = (id) => ({ id, url: `file:${join(directory, `${id}.db`)}` });
  const doEmbed = async ({ values }) => ({ embeddings: (await embedder.embed(values)).map((one) => [...one]) });
  const recalling = {
    vector: new LibSQLVector(file('turn-vectors')),
    embedder: { specificationVersion: 'v2', provider: 'bench', modelId: 'hash', maxEmbeddingsPerCall: 64, doEmbed },
    options: {
      semanticRecall: { topK: 10, messageRange: 0, scope: 'resource' },
      workingMemory: { enabled: true, scope: 'resource' },
    },
  };
  const agents = [{}, recalling].map((settings, which) => {
    const memory = new Memory({ storage: new LibSQLStore(file(`turns-${which}`)), ...settings });
    const model = { id: 'bench/bench', url, apiKey: 'none' };
    const agent = new Agent({ id: 'bench', name: 'bench', instructions: 'Answer.', model, memory });
    async function run(input, { session, owner }) {
      const result = await agent.stream(input, { memory: { thread: session, resource: owner } });
      if ((await result.text) !== 'Fine.') throw new Error("Mastra's turn failed.");
    }
    return { run };
  });
  await turns('@mastra/memory and a model on loopback', agents, PEER_TURNS);
}

async function overHttp(work) {
  const chunk = { choices: [{ index: 0, delta: { content: 'Fine.' }, finish_reason: 'stop' }] };
  const server = createServer((request, response) =>
    request.resume().on('end', () => {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
    }),
  );
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  await work(`http://127.0.0.1:${server.address().port}/v1`);
  server.close();
  server.closeAllConnections();
}

async function peers() {
  const mastra = await mastraMemory(directory, embedder);
  if (!mastra) return row('@mastra/memory', "not measured: install bench/'s dependencies");
  await overHttp(mastraTurns);
  const own = createMemory({ store, embedder });
  const contenders = [
    ['@x/memory', own, () => fill(add, 'bob', PEER_MESSAGES).then(() => own.prepare('bob'))],
    ['@mastra/memory', mastra, () => fill(mastra.add, 'bob', PEER_MESSAGES)],
  ];
  for (const [name, memory, storeAll] of contenders) {
    const before = heldMb();
    row(`${name}: storing and embedding ${PEER_MESSAGES} messages`, ms(await timed(storeAll)));
    row('A warm search among them', await warm((query) => memory.search('bob', query)));
    row('Held by JavaScript, which leaves out a native database', `${(heldMb() - before).toFixed(0)} MB`);
  }
}

console.log(`| ${STORE} store, ${MESSAGES} messages | CPU / elapsed, in ms | Target |\n|---|---|---|`);
try {
  if (PARTS.includes('turns')) {
    await saveFacts('eve');
    await overHttp((baseURL) => ownTurns('a model on loopback', openaiChat('bench', { baseURL, apiKey: 'none' })));
    await ownTurns(
      'a scripted model',
      scriptedModel(() => 'Fine.'),
    );
  }
  if (PARTS.includes('searches')) await searches();
  if (PARTS.includes('peers')) await peers();
} finally {
  await close?.();
  fs.rmSync(directory, { recursive: true });
}
