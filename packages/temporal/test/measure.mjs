// Temporal's figures in docs/performance.md. It reads the servers' CPU time from /proc, so it needs Linux.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { looks, pool, remoteAgent, startWorker } from './fleet.mjs';

const MS_PER_TICK = 10;

function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * MS_PER_TICK, 0);
}

const { rows } = await pool.query('SELECT pg_backend_pid() AS pid');
const postmaster = readFileSync(`/proc/${rows[0].pid}/stat`, 'utf8').split(') ')[1].split(' ')[1];

function spent(workers) {
  const backends = readFileSync(`/proc/${postmaster}/task/${postmaster}/children`, 'utf8').trim().split(' ');
  const sum = (pids) => pids.reduce((total, pid) => total + cpuMs(pid), 0);
  return {
    temporal: cpuMs(process.env.TEMPORAL_PID),
    workers: sum(workers.map(({ pid }) => pid)),
    postgres: sum([postmaster, ...backends]),
    client: cpuMs(process.pid),
  };
}

async function throughput(name, workers, runs, atOnce, steps) {
  const agent = remoteAgent({ taskQueue: 'throughput' });
  const [before, began] = [spent(workers), performance.now()];
  let started = 0;
  const lane = async () => {
    while (started++ < runs) await agent.run(looks(steps - 1), { session: crypto.randomUUID() });
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  const rate = (runs * steps * 1000) / (performance.now() - began);
  const each = Object.entries(spent(workers)).map(
    ([who, ms]) => `${who} ${((ms - before[who]) / runs / steps).toFixed(1)}`,
  );
  console.log(`${name}: ${rate.toFixed(0)} steps/s; CPU ms a step: ${each.join(', ')}`);
}

/** From the signal, which comes during a call, to the end of a run that has one step left. */
async function recovery(signal, heartbeatTimeoutMs, leaseMs) {
  const settings = { taskQueue: crypto.randomUUID(), leaseMs };
  const agent = remoteAgent({ taskQueue: settings.taskQueue, heartbeatTimeoutMs });
  const victim = await startWorker({ ...settings, toolMs: 60_000 });
  const result = agent.run('[["charge",{"key":"a"}]]', { session: crypto.randomUUID() });
  await once(victim, 'message');
  const spare = await startWorker(settings);
  const began = performance.now();
  victim.kill(signal);
  await result;
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  console.log(`${signal}, heartbeatTimeoutMs ${heartbeatTimeoutMs}, leaseMs ${leaseMs}: ${seconds} s`);
  for (const worker of [victim, spare]) worker.kill('SIGKILL');
}

const workers = await Promise.all([0, 1, 2].map(() => startWorker({ taskQueue: 'throughput', live: true })));
await throughput('warm-up', workers, 30, 30, 10);
await throughput('1 run of 200 steps', workers, 1, 1, 200);
await throughput('100 runs of 10 steps, 50 at once', workers, 100, 50, 10);
await throughput('200 runs of 1 step, 50 at once', workers, 200, 50, 1);
const { rows: sizes } = await pool.query(
  'SELECT pg_total_relation_size(\'agent_works_entries\') / count(*) FILTER (WHERE entry LIKE \'%"type":"reply"%\') AS bytes FROM agent_works_entries',
);
console.log(`Postgres holds ${sizes[0].bytes} bytes a step`);
for (const worker of workers) worker.kill('SIGKILL');

// A stopped process is what a lost machine looks like: its lease has to run out.
for (const signal of ['SIGKILL', 'SIGSTOP']) {
  await recovery(signal, 10_000, 15_000);
  await recovery(signal, 2000, 3000);
}
process.exit();
