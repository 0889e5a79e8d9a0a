// Runs sessions with effects, approvals, children, timers and events on three processes, and checks every effect.
// First the workers are killed and frozen, then, on new sessions, they are deployed.
// SESSIONS, KILLS, DEPLOYS and STORES set the sizes. Postgres needs DATABASE_URL.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { abortable, sleep } from '@x/agent-base';
import { listAll } from '@x/agent-base/kit';
import { pendingApprovals } from '@x/sessions';
import pg from 'pg';
import { chaosRunner, LEASE_MS, ROOT_CALLS, WAIT_SECONDS } from './chaos-agent.mjs';

const { SESSIONS = 1000, KILLS = 200, DEPLOYS = 50, STORES = 'files,postgres' } = process.env;
const EFFECTS = ['charge', 'refund', 'ship', 'email'];
/** How long it may take until the next session finishes. */
const PATIENCE_MS = 300_000;
/** About how many faults fall in the life of one session. */
const FAULTS_IN_A_SESSION = 8;
const alive = new Set();
process.on('exit', () => {
  for (const child of alive) child.kill('SIGKILL');
});

async function startWorker(setup) {
  const program = join(import.meta.dirname, 'chaos-worker.mjs');
  const child = spawn(process.execPath, [program, JSON.stringify(setup)], { stdio: ['ignore', 'pipe', 'inherit'] });
  alive.add(child);
  const exited = once(child, 'exit').then(([code]) => {
    alive.delete(child);
    assert(child.killed, 'A worker exited unasked.');
    return code;
  });
  await once(child.stdout, 'data');
  return { child, exited };
}

async function terminate({ child, exited }) {
  child.kill('SIGTERM');
  assert.equal(await abortable(exited, AbortSignal.timeout(60_000)), 0, 'A stopped worker must exit cleanly.');
}

const FAULTS = {
  async kills(worker, setup) {
    if (Math.random() < 0.3) {
      worker.child.kill('SIGSTOP');
      await sleep(Math.random() * 2 * LEASE_MS);
      worker.child.kill('SIGCONT');
      return worker;
    }
    worker.child.kill('SIGKILL');
    await worker.exited;
    return startWorker(setup);
  },
  deploys: async (worker, setup) => (await Promise.all([startWorker(setup), terminate(worker)]))[0],
};

/** The application: it starts runs, sends events, some of them early, and approves. It never resumes anything. */
async function play(setup, phase, faults) {
  const client = chaosRunner(setup);
  const workers = await Promise.all([0, 1, 2].map(() => startWorker(setup)));
  const ids = Array.from({ length: Number(SESSIONS) }, (_, n) => `${phase}-${n}`);
  const open = new Set(ids);
  const sending = [];
  let [started, begun] = [0, 0];

  async function startShare(share) {
    while (started < Math.ceil(ids.length * share)) {
      const session = ids[started++];
      const options = { session, key: 'order', owner: `tenant-${started % 10}` };
      await Promise.all([client.start('Order.', options), client.start('Order.', options)]);
      sending.push(sleep(Math.random() * 4000).then(() => client.send(session, 'paid')));
    }
  }

  async function disturb(slot) {
    while (begun < faults) {
      // Faults keep pace with the work. On a slow machine they would otherwise make real crash loops.
      while (started - (ids.length - open.size) > (FAULTS_IN_A_SESSION * ids.length) / faults) await sleep(50);
      if (begun === faults) return;
      // Sessions are started along the way, so that the last fault still meets work.
      await startShare(++begun / faults);
      await sleep(200 + Math.random() * 1200);
      workers[slot] = await FAULTS[phase](workers[slot], setup);
    }
  }

  let lastProgress = Date.now();
  const disturbing = Promise.all([0, 1, 2].map(disturb));
  for (; open.size > 0; await sleep(200)) {
    for (const { session, id } of await pendingApprovals(client.store)) await client.answer(session, id, 'allow-once');
    for (const id of ids.slice(ids.length - open.size, started)) {
      const { status } = await client.session(id);
      assert(['new', 'running', 'paused', 'completed'].includes(status), `${id} is ${status}.`);
      if (status !== 'completed') break;
      open.delete(id);
      lastProgress = Date.now();
    }
    assert(
      Date.now() < lastProgress + PATIENCE_MS,
      `Sessions did not finish, such as ${[...open][0]} in ${setup.dir}.`,
    );
  }
  await Promise.all([disturbing, ...sending]);
  await Promise.all(workers.map(terminate));
  return check(client, setup, phase, ids);
}

async function check({ store }, { dir }, phase, ids) {
  const lines = readFileSync(join(dir, 'effects'), 'utf8').trimEnd().split('\n');
  const effects = new Set(lines);
  assert.equal(effects.size, lines.length, `An effect was repeated: see ${dir}.`);
  assert.equal(readFileSync(join(dir, 'errors'), { encoding: 'utf8', flag: 'a+' }), '', 'Workers reported errors.');
  const sessions = await listAll(store);
  const counts = { effects: lines.filter((line) => line.startsWith(phase)).length, takeovers: 0, unknown: 0 };
  for (const id of ids) {
    const logs = await Promise.all(sessions.filter((one) => one.split('/')[0] === id).map((one) => store.read(one)));
    assert.equal(logs.length, 2, `${id} must have one child, and no input left over.`);
    const [root] = logs;
    assert.equal(root.filter(({ type }) => type === 'start').length, 1, `${id} must have one run.`);
    const results = {};
    for (const entries of logs) {
      const calls = entries.flatMap(({ type, content }) => (type === 'reply' ? content : []));
      for (const entry of entries.filter(({ type }) => type === 'tool-result')) {
        results[calls.find((call) => call.id === entry.callId).name] = entry;
      }
    }
    for (const name of new Set([...ROOT_CALLS.map((call) => call.name), ...EFFECTS])) {
      const { status, content } = results[name] ?? {};
      const mayBeUnknown = phase === 'kills' && EFFECTS.includes(name);
      assert(status === 'ok' || (mayBeUnknown && status === 'unknown'), `${id}: ${name}: ${JSON.stringify(content)}`);
      if (status === 'unknown') counts.unknown++;
      else if (EFFECTS.includes(name)) assert(effects.has(`${id} ${name}`), `${id}: ${name} had no effect.`);
    }
    const { question } = root.find((entry) => entry.question?.payload.until);
    assert(results.wait.at >= question.expiresAt && question.expiresAt >= root[0].at + WAIT_SECONDS * 1000);
    const turns = root.filter(({ type }) => ['start', 'resume', 'stop'].includes(type));
    counts.takeovers += turns.filter(({ type }, n) => type === 'resume' && turns[n - 1].type !== 'stop').length;
  }
  return counts;
}

async function dropTables(table) {
  const client = new pg.Client(process.env.DATABASE_URL);
  await client.connect();
  const { rows } = await client.query('SELECT tablename FROM pg_tables WHERE starts_with(tablename, $1)', [table]);
  for (const { tablename } of rows) await client.query(`DROP TABLE IF EXISTS "${tablename}" CASCADE`);
  await client.end();
}

for (const store of STORES.split(',')) {
  assert(store === 'files' || process.env.DATABASE_URL, 'Set DATABASE_URL, or STORES=files.');
  const setup = { store, dir: mkdtempSync(join(tmpdir(), 'chaos-')), table: `chaos_${Date.now()}` };
  for (const [phase, faults] of Object.entries({ kills: Number(KILLS), deploys: Number(DEPLOYS) })) {
    if (faults === 0) continue;
    const from = Date.now();
    const { effects, takeovers, unknown } = await play(setup, phase, faults);
    const found = `${effects} effects, none repeated; ${takeovers} runs taken over; ${unknown} calls unknown`;
    console.log(`${store}, ${faults} ${phase}: ${SESSIONS} sessions in ${(Date.now() - from) / 1000} s; ${found}`);
  }
  rmSync(setup.dir, { recursive: true });
  if (store === 'postgres') await dropTables(setup.table);
}
