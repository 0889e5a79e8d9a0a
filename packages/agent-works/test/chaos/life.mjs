// One life of a process that works on several sessions until it is killed. The calm life must bring each to its end.
import { appendFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { AgentError } from '@x/agent-works';
import { seeded } from '../random.mjs';
import { agentsIn } from './agent.mjs';

const { dir, seed, life, sessions, isCalm } = JSON.parse(process.argv[2]);
const random = seeded(seed * 1000 + life);
const ledger = join(dir, 'ledger');
const record = (fact) => appendFileSync(ledger, `${JSON.stringify(fact)}\n`);
let serial = 0;
let moments = 150 + random.below(1800);

/** A kill by the parent lands at any instruction; one from here lands beside an effect or an event. */
function mayDie() {
  if (isCalm || --moments !== 0) return;
  if (random.chance(0.5)) process.kill(process.pid, 'SIGKILL');
  else writeSync(1, 'kill me\n');
}

const world = { dir, ledger, random, record, mayDie, isCalm, nonce: () => `${life}-${serial++}` };
const { create, hub, audit } = agentsIn(world);
const LIMITS = ['budget', 'max_steps', 'repeating', 'crash_loop', 'tool_failing'];
const INJECTED = ['rate_limit', 'server', 'connection', 'stream', 'quota', 'refusal', 'blank_reply', 'truncated'];
const expected = new Set(isCalm ? LIMITS : [...LIMITS, ...INJECTED, 'cancelled']);

function onEvent(event) {
  if (event.type === 'custom') record({ type: event.name });
  if (event.type === 'tool-finished' && event.status === 'ok')
    record({ type: event.path ? 'ran in a child' : `ran ${event.name}` });
  if (event.type === 'tool-finished' && event.status === 'unknown') record({ type: 'unknown outcome' });
  if (event.type === 'warning') record({ type: `warning ${event.code}` });
  if (event.type !== 'text-delta') mayDie();
}

/** The answer follows from the call, so that it is the same in every life. */
async function answer(agent, session, { id, path, args: { nonce } }) {
  if (path) record({ type: 'asked by a child' });
  const isAllowed = !/[0-2]$/.test(nonce);
  record({ type: isAllowed ? 'allowed' : 'denied', nonce });
  await agent.answer(session, id, isAllowed ? 'allow-once' : 'deny').catch((error) => {
    // A child that asked may have been closed since.
    if (!['unknown_question', 'already_answered'].includes(error.code)) throw error;
  });
}

async function turn(agent, session, input) {
  const signal = !isCalm && random.chance(0.1) ? AbortSignal.timeout(random.below(60)) : undefined;
  try {
    const result = await agent.run(input, { session, signal, onEvent });
    for (const approval of result.approvals ?? []) {
      if (isCalm || random.chance(0.9)) await answer(agent, session, approval);
    }
    record({ type: result.status });
    return result.status;
  } catch (error) {
    const isExpected = error instanceof AgentError && expected.has(error.code);
    const problem = `${session}: ${error.code}: ${error.cause?.stack ?? error.stack}`;
    record(isExpected ? { type: `failed ${error.code}` } : { type: 'violation', problem });
  }
}

async function work(index) {
  const [agent, session] = [create(seed * 100 + index), `s${index}`];
  const statusOf = async () => (await agent.session(session).catch(() => undefined))?.status ?? 'new';
  while (!isCalm) {
    const isIdle = ['new', 'completed'].includes(await statusOf());
    if (!isIdle && random.chance(0.05)) await agent.steer(session, 'Also this.');
    await turn(agent, session, isIdle || random.chance(0.1) ? random.pick(['Work.', '/shipping now']) : undefined);
    mayDie();
  }
  for (const input of [(await statusOf()) === 'new' ? 'Work.' : undefined, 'One more thing.']) {
    let status = await turn(agent, session, input);
    for (let tries = 0; status !== 'completed' && tries < 100; tries++) status = await turn(agent, session);
    record(status === 'completed' ? { type: 'ended' } : { type: 'violation', problem: `${session} is wedged` });
  }
}

await hub.connectAll();
await Promise.all(Array.from({ length: sessions }, (_, index) => work(index)));
await hub.close();
record({ type: 'audit', verdict: await audit.verify() });
