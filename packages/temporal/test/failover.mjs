// Runs 200 sessions on three workers, and kills a worker with SIGKILL again and again until all have finished.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { pool, remoteAgent, startWorker } from './fleet.mjs';

const SESSIONS = 200;
const AT_ONCE = 40;
const KILL_EVERY_MS = 2000;
const MIN_KILLS = 5;

const settings = { taskQueue: 'failover', toolMs: 100, modelMs: 50 };
const agent = remoteAgent({ taskQueue: 'failover', heartbeatTimeoutMs: 3000 });
const workers = await Promise.all([0, 1, 2].map(() => startWorker(settings)));

/** Each session has effects. Some have an approval, and some a child with an effect of its own. */
function callsOf(index) {
  const task = JSON.stringify([['charge', { key: 'by child' }]]);
  return [
    ...(index % 5 === 0 ? [['spawn_agent', { name: 'clerk', system_prompt: 'You charge.', task }]] : []),
    ['charge', { key: 'first' }],
    ['look', { key: 'order' }],
    index % 4 === 0 ? ['refund', { key: 'second' }] : ['charge', { key: 'second' }],
    ...(index % 5 === 0 ? [['wait_agent', {}]] : []),
  ];
}

const counts = { finished: 0, kills: 0, approvals: 0, resumed: 0, unknown: 0 };
let started = 0;

async function runSessions() {
  while (started < SESSIONS) {
    const index = started++;
    // However fast the machine, the kills are spread over the sessions.
    while (counts.kills < Math.floor((index * (MIN_KILLS + 1)) / SESSIONS)) await sleep(50);
    const session = `session-${index}`;
    const calls = callsOf(index);
    let result = await agent.run(JSON.stringify(calls), { session });
    if (result.status === 'paused') {
      await agent.answer(session, result.approvals[0].id, 'allow-once');
      counts.approvals++;
      result = await agent.join(session);
    }
    assert.equal(result.text, `Finished after ${calls.length} calls.`, session);
    counts.finished++;
  }
}

/** Every other kill comes between an effect and the record of its result. */
async function killWorkers() {
  for (let turn = 0; counts.finished < SESSIONS; turn++) {
    await sleep(KILL_EVERY_MS);
    const victim = workers[turn % 3];
    if (turn % 2 === 0) {
      victim.send('die after an effect');
      await Promise.race([once(victim, 'exit'), sleep(3 * KILL_EVERY_MS)]);
    }
    if (counts.finished === SESSIONS) return;
    victim.kill('SIGKILL');
    counts.kills++;
    workers[turn % 3] = await startWorker(settings);
  }
}

setTimeout(() => assert.fail(`Only ${counts.finished} sessions finished in ten minutes.`), 600_000);
await Promise.all([killWorkers(), ...Array.from({ length: AT_ONCE }, runSessions)]);

const { rows } = await pool.query('SELECT owner, key, count(*)::int AS times FROM effects GROUP BY 1, 2');
const happened = new Set(rows.map(({ owner, key }) => `${owner} ${key}`));
const repeated = rows.filter(({ times }) => times > 1);
const ids = await agent.store.list({ limit: 10 * SESSIONS });
const inputs = ids.filter((id) => id.includes('/queued-'));
assert.deepEqual(inputs, [], 'Queued input is deleted once its run has begun.');
assert.equal(ids.length, SESSIONS + SESSIONS / 5, 'The store holds the sessions and their children.');

for (const id of ids) {
  const { entries, status, run } = await agent.session(id);
  const of = (type) => entries.filter((entry) => entry.type === type);
  assert.equal(status, 'completed', id);
  assert.equal(of('input').length, 1, `${id} has its input once`);
  assert.deepEqual(
    of('stop').flatMap(({ code }) => code ?? []),
    [],
    `${id} records no failure or cancellation`,
  );
  const calls = of('reply').flatMap(({ content }) => content.filter(({ type }) => type === 'tool-call'));
  assert.equal(run.toolCalls, calls.length, id);
  for (const call of calls.filter(({ name }) => name === 'charge' || name === 'refund')) {
    const { status } = of('tool-result').find(({ callId }) => callId === call.id);
    if (status === 'unknown') counts.unknown++;
    else assert.ok(status === 'ok' && happened.has(`${id.split('/')[0]} ${JSON.parse(call.arguments).key}`), id);
  }
  if (of('resume').length > of('answer').length) counts.resumed++;
}

assert.ok(counts.unknown > 0, 'No kill came during an effect, so the test has shown nothing.');
console.log(
  `sessions=${SESSIONS} finished=${counts.finished} kills=${counts.kills} resumed=${counts.resumed}`,
  `approvals=${counts.approvals} effects=${rows.length} unknown=${counts.unknown} repeated=${repeated.length}`,
);
process.exit(repeated.length > 0 ? 1 : 0);
