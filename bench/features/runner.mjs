// What a runner costs among sleeping sessions: idle CPU, how late a timer fires, how soon an answer from another process
// resumes its run, and a run's CPU beside `agent.run`. SLEEPING sets their number. Postgres needs DATABASE_URL.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool, sleep, textOf } from '../../packages/agent-base/dist/index.js';
import { scriptedModel } from '../../packages/agent-base/dist/testing/index.js';
import { createRunner, waitTools } from '../../packages/runner/dist/index.js';
import { dueSessions, fileStore, postgresStore } from '../../packages/sessions/dist/index.js';

const SLEEPING = Number(process.env.SLEEPING ?? 100_000);
const [IDLE_MS, SAMPLES, RUNS] = SLEEPING < 1000 ? [1000, 3, 10] : [20_000, 40, 300];
const { DATABASE_URL } = process.env;

const cpuMs = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000;
const open = ({ dir, tablePrefix }) => (dir ? fileStore(dir) : postgresStore(DATABASE_URL, { tablePrefix }));

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms, most ${sorted.at(-1)} ms`;
}

function agentOn(store) {
  const now = defineTool({
    name: 'now',
    description: 'Time.',
    input: { type: 'object' },
    needsApproval: true,
    execute: Date.now,
  });
  const model = scriptedModel(({ messages }) => {
    const { role, content } = messages.at(-1);
    const said = textOf(content);
    return role === 'user' && said.startsWith('{') ? { calls: [JSON.parse(said)] } : said;
  });
  return createAgent({ model, tools: [now, ...waitTools()], store });
}

const wait = (seconds) => JSON.stringify({ name: 'wait', args: { seconds } });

async function fill(store) {
  await agentOn(store).run(wait(86_400), { session: 'template' });
  const entries = await store.read('template');
  let made = 1;
  const lane = async () => {
    while (made < SLEEPING) await store.append(`sleeping-${made++}`, entries, { at: 0 });
  };
  await Promise.all(Array.from({ length: 8 }, lane));
  await dueSessions(store);
}

async function cpuPerRun(run, prefix) {
  for (let n = 0; n < RUNS / 5; n++) await run('Hello.', { session: `${prefix}-warm-${n}` });
  const from = cpuMs();
  for (let n = 0; n < RUNS; n++) await run('Hello.', { session: `${prefix}-${n}` });
  return ((cpuMs() - from) / RUNS).toFixed(2);
}

async function measure(name, place) {
  const store = open(place);
  await fill(store);
  const worker = fork(import.meta.filename, [JSON.stringify(place)]);
  const [idle] = await once(worker, 'message');
  console.log(`${name}, ${SLEEPING} sleeping: idle at ${idle}% of a core`);

  const agent = agentOn(store);
  const client = createRunner(agent);
  const resumed = [];
  for (let n = 0; n < SAMPLES; n++) {
    const session = `approval-${n}`;
    const { approvals } = await client.run('{"name":"now","args":{}}', { session });
    await sleep(50);
    const from = Date.now();
    await client.answer(session, approvals[0].id, 'allow-once');
    resumed.push(Number((await client.join(session)).text) - from);
  }
  console.log(`  from the call of answer() to its tool, in another process: ${spread(resumed)}`);

  const timers = Array.from({ length: SAMPLES }, async (_, n) => {
    const session = `timer-${n}`;
    const { questions } = await client.run(wait(3 + n / 10), { session });
    await sleep(questions[0].expiresAt + 1500 - Date.now());
    await client.join(session);
    return (await store.read(session)).find(({ type }) => type === 'tool-result').at - questions[0].expiresAt;
  });
  console.log(`  a timer is late by: ${spread(await Promise.all(timers))}`);
  worker.kill('SIGTERM');
  await once(worker, 'exit');

  const direct = await cpuPerRun(agent.run, 'direct');
  const working = client.work();
  console.log(
    `  CPU for a run of one step: ${await cpuPerRun(client.run, 'runner')} ms, and ${direct} ms by agent.run`,
  );
  await client.stop();
  await working;
  await store.close?.();
}

if (process.argv[2]) {
  const runner = createRunner(agentOn(open(JSON.parse(process.argv[2]))));
  process.once('SIGTERM', runner.stop);
  const working = runner.work();
  await runner.run('Hello.', { session: 'warm' });
  await sleep(5000);
  const from = cpuMs();
  await sleep(IDLE_MS);
  process.send((((cpuMs() - from) / IDLE_MS) * 100).toFixed(2));
  await working;
} else {
  const stores = process.env.STORES ?? (DATABASE_URL ? 'files,postgres' : 'files');
  if (stores.includes('files')) {
    const dir = fs.mkdtempSync(join(tmpdir(), 'runner-bench-'));
    await measure('Files', { dir }).finally(() => fs.rmSync(dir, { recursive: true }));
  }
  if (stores.includes('postgres')) {
    const tablePrefix = `bench_${Date.now()}`;
    await measure('Postgres', { tablePrefix });
    const { Pool } = createRequire(new URL('../../packages/runner/', import.meta.url))('pg');
    const pool = new Pool({ connectionString: DATABASE_URL });
    const { rows } = await pool.query('SELECT tablename FROM pg_tables WHERE starts_with(tablename, $1)', [
      tablePrefix,
    ]);
    for (const { tablename } of rows) await pool.query(`DROP TABLE IF EXISTS "${tablename}" CASCADE`);
    await pool.end();
  }
}
