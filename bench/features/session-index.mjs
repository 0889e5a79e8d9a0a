// Finding sessions among SESSIONS (default 100,000) that sleep until a timer, of which each owner has 20.
// Postgres is measured when DATABASE_URL is set, in tables that are dropped afterwards. STORE=file|postgres picks one.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as sessions from '../../packages/sessions/dist/index.js';

const { deleteOwner, deleteSession, dueSessions, listSessions, pendingApprovals, watchDue } = sessions;
const { SESSIONS = 100_000, DATABASE_URL, STORE } = process.env;
const COUNT = Number(SESSIONS);
const OWNERS = COUNT / 20;
const APPROVALS = 50;
const ROUNDS = 21;
const DAY = 86_400_000;

/** A session that waits for an approval, or for a time within the next 30 days. */
function logOf(n) {
  const at = Date.now();
  const approval = { kind: 'approval', payload: { tool: 'pay', args: { usd: n } } };
  const timer = { kind: 'timer', payload: null, expiresAt: at + DAY + Math.floor((n / COUNT) * 29 * DAY) };
  return [
    { type: 'start', owner: `owner-${n % OWNERS}`, agent: 'bench' },
    { type: 'input', source: 'user', content: [{ type: 'text', text: `Remind me of order ${n}.` }] },
    { type: 'question', question: { id: 'q', key: 'k', ...(n < APPROVALS ? approval : timer) } },
    { type: 'stop', outcome: 'paused' },
  ].map((body) => ({ v: 2, at, ...body }));
}

function fileTarget() {
  const directory = fs.mkdtempSync(join(tmpdir(), 'bench-index-'));
  const close = () => fs.promises.rm(directory, { recursive: true });
  return { open: () => sessions.fileStore(directory), settle: () => sleep(2500), close };
}

function postgresTarget() {
  const { Pool } = createRequire(new URL('../../packages/sessions/package.json', import.meta.url))('pg');
  const pool = new Pool({ connectionString: DATABASE_URL });
  const t = `bench_${process.pid}`;
  const tables = `${t}_index_1, ${t}_saved_1, ${t}_entries, ${t}_sessions, ${t}_format`;
  return {
    open: () => sessions.postgresStore(pool, { tablePrefix: t }),
    // As autovacuum would have by now.
    settle: () => pool.query(`VACUUM ANALYZE ${tables}`),
    close: () => pool.query(`DROP TABLE ${tables}`).then(() => pool.end()),
  };
}

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function measure(work, rounds = ROUNDS) {
  const [cpu, wall] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const [fromCpu, fromWall] = [cpuMs(), performance.now()];
    await work(round);
    cpu.push(cpuMs() - fromCpu);
    wall.push(performance.now() - fromWall);
  }
  return [cpu, wall].map((values) => values.sort((a, b) => a - b)[rounds >> 1].toFixed(1)).join(' / ');
}

/** The share of a core that a process uses while it listens, and asks twice a second what is due. */
async function idleShare(store) {
  const stop = watchDue(store, () => {});
  await sleep(3000);
  const [fromCpu, fromWall] = [cpuMs(), performance.now()];
  for (let round = 0; round < 20; round++) await Promise.all([dueSessions(store, { agent: 'bench' }), sleep(500)]);
  stop();
  return `${((100 * (cpuMs() - fromCpu)) / (performance.now() - fromWall)).toFixed(2)}%`;
}

/** From an answer through one store until another, told by `watchDue`, finds the session due. */
async function noticeTime(store, other) {
  let wanted;
  const stop = watchDue(other, async () => {
    const found = await dueSessions(other, { agent: 'bench' });
    if (found.sessions.some(({ id }) => id === wanted?.id)) wanted.resolve();
  });
  const alive = setInterval(() => {}, 1000);
  await sleep(500);
  const time = await measure(async (round) => {
    const found = new Promise((resolve) => {
      wanted = { id: `s${round}`, resolve };
    });
    await store.append(wanted.id, [{ v: 2, at: Date.now(), type: 'answer', id: 'q', answer: 'deny' }], { at: 4 });
    await found;
  });
  clearInterval(alive);
  stop();
  return time;
}

const table = {};
for (const [name, create] of Object.entries({ file: fileTarget, postgres: DATABASE_URL && postgresTarget })) {
  if (!create || (STORE && STORE !== name)) continue;
  const target = create();
  const store = target.open();
  let made = 0;
  const fill = async () => {
    for (let n = made++; n < COUNT; n = made++) await store.append(`s${n}`, logOf(n), { at: 0 });
  };
  await Promise.all(Array.from({ length: 8 }, fill));
  await target.settle();
  const owner = (round) => `owner-${APPROVALS + round}`;
  const cases = {
    'first query': () => measure(() => listSessions(store, { owner: owner(0) }), 1),
    "an owner's 20, newest first": () => measure((n) => listSessions(store, { owner: owner(n), order: 'newest' })),
    'the same, on a new store': () => measure((n) => listSessions(target.open(), { owner: owner(n), order: 'newest' })),
    'all 50 approvals': () => measure(() => pendingApprovals(store)),
    "an owner's approvals": () => measure((n) => pendingApprovals(store, { owner: `owner-${n}` })),
    'the newest 100 of all': () => measure(() => listSessions(store, { order: 'newest' }), 1),
    dueSessions: () => measure(() => dueSessions(store, { agent: 'bench' })),
    'idle, of a core': () => idleShare(store),
    'answer to notice': () => noticeTime(store, target.open()),
    deleteSession: () => measure((n) => deleteSession(store, `s${COUNT - 1 - n}`)),
    'deleteOwner, of 20': () => measure((n) => deleteOwner(store, owner(n))),
  };
  for (const [row, run] of Object.entries(cases)) table[row] = { ...table[row], [name]: await run() };
  await target.close();
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Medians in ms: CPU / elapsed.`);
console.log(`Among ${COUNT} sessions`);
console.table(table);
