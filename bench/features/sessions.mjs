// The cost of a step on each store beside the bare writes of the same bytes, and of a resume beside reading and parsing.
// Postgres is measured when DATABASE_URL is set, in tables that are dropped afterwards.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool, memoryStore } from '../../packages/agent-base/dist/index.js';
import { fileStore, postgresStore } from '../../packages/sessions/dist/index.js';

const STEPS = 50;
const ROUNDS = 9;
const ENTRIES_PER_STEP = 4;
const usage = { input: 0, output: 10, cachedInput: 0 };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function clock() {
  const { user, system } = process.cpuUsage();
  return { cpu: (user + system) / 1000, wall: performance.now() };
}

const between = (from, to) => ({ cpu: to.cpu - from.cpu, wall: to.wall - from.wall });

async function timed(work) {
  const from = clock();
  await work();
  return between(from, clock());
}

/** Runs `steps` steps of one call each, with an instant model. Gives the clock at the first and last request. */
async function run(store, session, steps, readOnly = true) {
  const marks = [];
  let step = 0;
  const model = {
    id: 'bench/model',
    async generate() {
      if (step === 0 || step === steps) marks.push(clock());
      const call = { type: 'tool-call', id: crypto.randomUUID(), name: 'order', arguments: `{"id":${step}}` };
      const content = [step++ < steps ? call : { type: 'text', text: 'Done.' }];
      return { content, finish: 'stop', usage };
    },
  };
  const order = defineTool({
    name: 'order',
    description: 'An order.',
    input: { type: 'object' },
    annotations: { readOnly },
    execute: ({ id }) => `Order ${id} has two items, was paid by card, and left the warehouse on Monday. `.repeat(3),
  });
  await createAgent({ model, tools: [order], store, maxSteps: Infinity }).run('Go on.', { session });
  return marks;
}

async function history(entries) {
  const store = memoryStore();
  await run(store, 's', entries / ENTRIES_PER_STEP);
  return store.read('s');
}

/** The appends that `STEPS` steps make. */
async function appendsOf(readOnly) {
  const [inner, appends] = [memoryStore(), []];
  const append = (session, entries, options) => {
    if (entries.some((entry) => entry.callId || entry.finish === 'tool_calls')) appends.push({ entries, ...options });
    return inner.append(session, entries, options);
  };
  await run({ ...inner, append }, 's', STEPS, readOnly);
  return appends;
}

function fileTarget() {
  const directory = fs.mkdtempSync(join(tmpdir(), 'bench-sessions-'));
  return {
    name: 'file',
    open: () => fileStore(directory),
    async write({ entries, durable }) {
      const text = entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
      fs.appendFileSync(join(directory, 'bare'), text, { flush: durable });
    },
    async parse(session) {
      const text = await fs.promises.readFile(join(directory, `${session}.ndjson`), 'utf8');
      return text
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line));
    },
    close: () => fs.rmSync(directory, { recursive: true }),
  };
}

async function postgresTarget(connectionString) {
  const { Pool } = createRequire(new URL('../../packages/sessions/package.json', import.meta.url))('pg');
  const pool = new Pool({ connectionString });
  const t = `bench_${process.pid}`;
  await pool.query(`CREATE TABLE ${t}_bare (id bigserial PRIMARY KEY, entry text)`);
  return {
    name: 'postgres',
    open: () => postgresStore(pool, { tablePrefix: t }),
    write: ({ entries }) => pool.query(`INSERT INTO ${t}_bare (entry) VALUES ($1)`, [JSON.stringify(entries)]),
    async parse(session) {
      const own = `session = (SELECT id FROM ${t}_sessions WHERE name = $1)`;
      const sql = `SELECT entry FROM ${t}_entries WHERE ${own} ORDER BY position`;
      return (await pool.query(sql, [JSON.stringify(session)])).rows.map(({ entry }) => JSON.parse(entry));
    },
    close: () =>
      pool
        .query(`DROP TABLE ${t}_bare, ${t}_index_1, ${t}_saved_1, ${t}_entries, ${t}_sessions, ${t}_format`)
        .then(() => pool.end()),
  };
}

/** Takes turns among the cases, so that all meet the same noise. The first two rounds warm up. */
async function compare(cases, rounds, per = 1) {
  const samples = cases.map(() => []);
  for (let round = -2; round < rounds; round++) {
    for (const [index, measure] of cases.entries()) {
      const sample = await measure();
      if (round >= 0) samples[index].push(sample);
    }
  }
  return samples.map((own) => ({
    cpu: median(own.map(({ cpu }) => cpu)) / per,
    wall: median(own.map(({ wall }) => wall)) / per,
  }));
}

/** Adds up several in a row. The median of single ones would leave out garbage collection. */
const repeated = (measure, times) => async () => {
  const sum = { cpu: 0, wall: 0 };
  for (let time = 0; time < times; time++) {
    const { cpu, wall } = await measure();
    sum.cpu += cpu;
    sum.wall += wall;
  }
  return sum;
};

const both = ({ cpu, wall }) => `${cpu.toFixed(2)} / ${wall.toFixed(2)}`;
const ratio = (one, base) => both({ cpu: one.cpu / base.cpu, wall: one.wall / base.wall });

const [short, long, huge] = [await history(100), await history(10_000), await history(100_000)];
const targets = [fileTarget(), ...(process.env.DATABASE_URL ? [await postgresTarget(process.env.DATABASE_URL)] : [])];
const tables = { step: [], resume: [] };

async function seeded(store, entries) {
  const session = crypto.randomUUID();
  await store.append(session, entries, { at: 0, durable: true });
  return session;
}

for (const target of targets) {
  const store = target.open();
  for (const readOnly of [true, false]) {
    const appends = await appendsOf(readOnly);
    const steps = (on, entries) => async () => between(...(await run(on, await seeded(on, entries), STEPS, readOnly)));
    const write = async () => {
      for (const append of appends) await target.write(append);
    };
    const cases = [() => timed(write), steps(memoryStore(), short), steps(store, short), steps(store, long)];
    const [bare, memory, early, late] = await compare(cases, ROUNDS, STEPS);
    tables.step.push({
      store: target.name,
      tool: readOnly ? 'read-only' : 'side effect',
      'bare writes': both(bare),
      'in memory': both(memory),
      'at 100 entries': both(early),
      'at 10,000': both(late),
    });
  }

  for (const entries of [long, huge]) {
    const session = await seeded(store, entries);
    // A new store each time, so that nothing of the session is remembered.
    const resume = async () => between(clock(), (await run(target.open(), session, 0))[0]);
    const [rounds, times] = entries === long ? [9, 10] : [3, 1];
    const cases = [() => timed(() => target.parse(session)), resume].map((measure) => repeated(measure, times));
    const [parse, resumed] = await compare(cases, rounds, times);
    const row = { 'read and parse': both(parse), resume: both(resumed), ratio: ratio(resumed, parse) };
    tables.resume.push({ store: target.name, entries: entries.length, ...row });
  }
  await target.close();
}

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Medians in ms: this process's CPU / elapsed.`,
);
console.log('\nOne step: a reply, a call and its result');
console.table(tables.step);
console.log('From run() to the first request to the model');
console.table(tables.resume);
