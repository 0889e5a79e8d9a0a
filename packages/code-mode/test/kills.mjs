// Kills a process at random while its scripts run, then checks every session's log against the effects that happened.
// KILLS sets how often (default 500), and SEED the moments. With DATABASE_URL, the sessions are in Postgres.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool, sleep, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { codeMode } from '@x/code-mode';
import { fileStore, postgresStore } from '@x/sessions';

const { KILLS = 500, SEED = 1, DATABASE_URL } = process.env;
const LANES = 3;

/** Each argument depends on chance, the clock or the order of results, so a replay that differs in any is caught. */
const CODE = `const receipts = [];
const order = [];
async function pay(tool, key) {
  for (let attempt = 0; ; attempt++) {
    try {
      const paid = tools[tool]({ key, attempt, chance: Math.random(), at: Date.now(), order });
      return receipts.push(await Promise.race([paid, new Promise((_, reject) => setTimeout(reject, 50))]));
    } catch (error) {
      if (attempt === 3) throw error;
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  }
}
for (let round = 0; round < 3; round++) {
  await Promise.all([0, 1, 2, 3, 4].map(async (n) => {
    const timeout = new Promise((resolve) => setTimeout(resolve, 4, 'late'));
    order.push(await Promise.race([tools.look({ n }), timeout]));
    if (n < 2) await pay('charge', 'charge-' + round + n);
  }));
  await pay('refund', 'refund-' + round);
}
return receipts.sort();`;

const storeIn = (folder) =>
  DATABASE_URL
    ? postgresStore(DATABASE_URL, { tablePrefix: `k${folder.slice(-6).toLowerCase()}`, leaseMs: 2000 })
    : fileStore(join(folder, 'sessions'));

/** Tells its parent when `calls` calls have ended. Without that number, it ends with the sessions that are open. */
async function work(folder, calls) {
  let left = Number(calls);
  const tool = (name, execute, more) =>
    defineTool({ name, description: name, input: { type: 'object' }, execute, ...more });
  async function effect({ key, attempt }, { session }) {
    if (attempt < 2 && Math.random() < 0.3) throw new Error('Declined.');
    const receipt = `${session.id} ${key} ${crypto.randomUUID()}`;
    appendFileSync(join(folder, 'effects'), `${receipt}\n`);
    await sleep(Math.random() * 2);
    return receipt;
  }
  const tools = [
    tool('look', ({ n }) => sleep(Math.random() * 8).then(() => n), { annotations: { readOnly: true } }),
    tool('charge', effect),
    tool('refund', effect, { needsApproval: true, serial: true }),
  ];
  const model = scriptedModel(({ messages }) =>
    messages.length > 1 ? textOf(messages.at(-1).content) : { calls: [{ name: 'run_code', args: { code: CODE } }] },
  );
  const onEvent = ({ type }) => type === 'tool-finished' && --left === 0 && process.send('due');
  const store = storeIn(folder);
  const agent = createAgent({ model, tools, store, use: [codeMode({ concurrency: 4 }), { onEvent }] });

  async function lane(name) {
    for (let n = readFileSync(join(folder, name)).length; ; n++) {
      const session = `${name}-${n}`;
      let result = await agent.run('Go.', { session, key: 'only' });
      while (result.status === 'paused') {
        for (const { id } of result.approvals) await agent.answer(session, id, 'allow-once');
        result = await agent.run(undefined, { session });
      }
      appendFileSync(join(folder, name), '.');
      if (!calls) return;
    }
  }
  await Promise.all(lanes.map(lane));
  process.exit();
}

function check(entries, effects, tally) {
  const of = (type) => entries.filter((entry) => entry.type === type);
  const results = new Map(of('tool-result').map((entry) => [entry.callId, entry]));
  assert.equal(results.size, of('tool-result').length, 'A call has two results.');
  const paid = of('call').filter(({ call }) => call.name !== 'look');
  const withStatus = (status) => paid.filter(({ call }) => results.get(call.id).status === status);
  const receipts = withStatus('ok').map(({ call }) => textOf(results.get(call.id).content));
  const unknown = withStatus('unknown').map(({ call }) => JSON.parse(call.arguments).key);
  const keys = effects.map((line) => line.split(' ')[1]);
  assert.equal(new Set(keys).size, keys.length, 'An effect was repeated.');
  for (const receipt of receipts) assert.ok(effects.includes(receipt), 'A result has no effect.');
  for (const [n, line] of effects.entries()) {
    assert.ok(receipts.includes(line) || unknown.includes(keys[n]), 'An effect is missing from the log.');
  }
  const refunds = new Set(of('tool-start').map(({ callId }) => callId));
  const started = paid.filter(({ call }) => call.name === 'refund' && refunds.has(call.id));
  assert.ok(started.length <= of('answer').length, 'A refund ran without its approval.');

  const told = textOf(of('reply').at(-1).content);
  if (unknown.length > 0) {
    for (const key of unknown) assert.match(told, new RegExp(`"${key}".*: unknown`));
    tally.unknown++;
  } else if (/^The process stopped during this call, 3 times/.test(told)) tally.givenUp++;
  else {
    assert.equal(told, JSON.stringify(effects.toSorted()));
    assert.equal(effects.length, 9);
    tally.completed++;
  }
  tally.effects += effects.length;
}

async function main() {
  const folder = mkdtempSync(join(tmpdir(), 'code-mode-kills-'));
  for (const name of [...lanes, 'effects']) appendFileSync(join(folder, name), '');
  let state = Number(SEED);
  for (let kill = 0; kill < KILLS; kill++) {
    state = (state * 48_271) % 2_147_483_647;
    const child = fork(import.meta.filename, [folder, 1 + ((state >> 8) % 150)]);
    const exit = once(child, 'exit');
    await Promise.race([once(child, 'message'), exit]);
    // The wait begins at an event, so that a slow machine makes progress between kills too.
    await sleep(state % 30);
    child.kill('SIGKILL');
    assert.equal((await exit)[1], 'SIGKILL', 'The process failed by itself.');
  }
  assert.equal((await once(fork(import.meta.filename, [folder]), 'exit'))[0], 0);

  const store = storeIn(folder);
  const effects = readFileSync(join(folder, 'effects'), 'utf8').split('\n');
  const tally = { kills: Number(KILLS), completed: 0, unknown: 0, givenUp: 0, effects: 0 };
  for (const name of lanes) {
    for (let n = 0; n < readFileSync(join(folder, name)).length; n++) {
      const own = effects.filter((line) => line.startsWith(`${name}-${n} `));
      check(await store.read(`${name}-${n}`), own, tally);
    }
  }
  assert.equal(tally.effects, effects.length - 1);
  assert.ok(tally.completed > 0 && tally.unknown > 0, 'Too few kills to show both outcomes.');
  console.log('No effect was repeated, and no result was lost.', tally);
  await store.close?.();
  rmSync(folder, { recursive: true });
}

const lanes = Array.from({ length: LANES }, (_, n) => `lane${n}`);
await (process.argv[2] ? work(process.argv[2], process.argv[3]) : main());
