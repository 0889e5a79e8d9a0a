// A session that is opened from its saved state must equal one that is read from the start.
import { deepStrictEqual } from 'node:assert';
import { AgentError, createAgent, defineTool, memoryStore, openSession, readSession } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { compaction, pruning } from '@x/context';
import { budget, defaultGuard } from '@x/guard';
import { handoff, subAgents } from '@x/multi-agent';
import { createRunner } from '@x/runner';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFixedSeed, seed } from '../../../scripts/seed.mjs';

const json = (value) => JSON.parse(JSON.stringify(value, (_, part) => (part instanceof Map ? [...part] : part)));
const big = (word) => `${word} `.repeat(9000);
const input = { type: 'object' };
const tools = [
  defineTool({ name: 'read', description: 'Reads.', input, execute: (_, { callId }) => big(callId) }),
  defineTool({ name: 'pay', description: 'Pays.', input, needsApproval: true, execute: () => 'paid' }),
  defineTool({ name: 'hang', description: 'Hangs.', input, timeoutMs: 1, execute: () => new Promise(() => {}) }),
];
const COUNT = { name: 'test.count', initial: () => ({ n: 0 }), apply: (state) => void state.n++ };

/** Gives stores that share their data as those of several processes do, and counts the entries read. */
function machine() {
  const logs = memoryStore();
  const states = new Map();
  const seen = { states, read: 0 };
  seen.store = () => ({
    ...logs,
    watchAll: undefined,
    async read(session, from) {
      const entries = json(await logs.read(session, from));
      seen.read += entries.length;
      return entries;
    },
    readState: async (session) => states.get(session),
    saveState: async (session, state) => Boolean(states.set(session, state)),
  });
  return seen;
}

/** Hides all but the newest messages before each run. */
const forgetful = {
  onStart: ({ session, edit }) => edit({ reason: 'test', hide: session.messages.slice(0, -4).map(({ id }) => id) }),
};

async function longSession(use = []) {
  const host = machine();
  let turns = 0;
  const model = scriptedModel(({ messages }) =>
    messages.at(-1).role === 'user' ? { calls: [{ name: 'read', id: `r${turns}` }] } : `Answer ${turns++}.`,
  );
  const agent = (more = []) => createAgent({ model, tools, store: host.store(), use: [forgetful, ...use, ...more] });
  for (let turn = 0; turn < 20; turn++) await agent().run('Go.', { session: 's', key: `k${turn}` });
  return Object.assign(host, { agent });
}

const MOVES = ['read', 'read', 'read', 'pay', 'hang', 'think', 'steer', 'fail', 'cut', 'cancel', 'pin', 'event'];

function factsOf(session, keys, questions) {
  const names = 'length status owner agent messages tokens usage run input text notes queued queuedRuns dueAt'.split(
    ' ',
  );
  const { progress, view, identity } = session;
  return json({
    facts: names.map((name) => session[name]),
    // The reducers' own fields, so that one which is added and not saved shows here.
    reducers: [progress, { ...view, callIds: [...view.callIds] }, { ...identity, spans: 0 }, [...identity.spans]],
    events: [...progress.agenda.eventKeys],
    runs: keys.map((key) => session.findRun(key)?.position),
    newest: session.findRun(),
    answers: questions.map((id) => session.answerTo(id)),
    count: session.reduce(COUNT),
  });
}

test('a session opened from its saved state equals one read from the start', async () => {
  const turn = fc.record({
    moves: fc.array(fc.constantFrom(...MOVES), { minLength: 1, maxLength: 4 }),
    decision: fc.constantFrom('allow-once', 'allow-always', 'deny', undefined),
    hasImage: fc.boolean(),
    isRetried: fc.boolean(),
  });
  let restored = 0;
  const property = fc.asyncProperty(fc.array(turn, { minLength: 10, maxLength: 14 }), async (turns) => {
    const host = machine();
    const [keys, questions, wrong] = [[], [], []];
    let [moves, count, agent] = [[], 0];
    const script = async ({ tools: offered }, { onDelta }) => {
      if (!offered?.length) return 'A summary.';
      const move = moves.shift();
      if (move === 'steer') await agent.steer('s', 'Also this.');
      if (move === 'event') await agent.send('s', 'ping', { count }, { key: `e${count++}` });
      if (move === 'cancel') {
        onDelta({ type: 'text-delta', text: 'So far' });
        await agent.cancel('s');
      }
      if (move === 'fail') return new AgentError('bad_request', 'No.');
      if (move === 'cut') return { text: 'Half', finish: 'length' };
      if (move === 'think') return { reasoning: 'Hm.', calls: [{ name: 'read', args: { n: count++ } }] };
      return tools.some(({ name }) => name === move) ? { calls: [{ name: move, args: { n: count++ } }] } : 'Done.';
    };
    const check = {
      reducers: [COUNT],
      async wrapStep(step, next) {
        if (moves[0] === 'pin') step.nudge(`Rule ${count++}.`, { pinned: true });
        const whole = await readSession(host.store(), 's');
        if (JSON.stringify(json(whole.messages)) !== JSON.stringify(json(step.session.messages))) wrong.push(count);
        return next();
      },
    };
    const addOns = () => [
      compaction({ contextWindow: 60_000 }),
      pruning({ keep: 1, batch: 2, minTokens: 0 }),
      defaultGuard(),
      budget({ tokens: 1e9, per: 'session' }),
      subAgents(),
      handoff({ agents: { billing: { description: 'Bills.', instructions: 'Bill.' } } }),
    ];
    for (const [index, one] of turns.entries()) {
      const use = [check, ...(index > 6 ? addOns() : [forgetful])];
      agent = createAgent({ model: scriptedModel(script), tools, store: host.store(), use, retries: 0 });
      moves = [...one.moves];
      keys.push(`k${index}`);
      const image = { type: 'image', mediaType: 'image/png', data: 'AAAA'.repeat(10_000) };
      const run = (given, key) => agent.run(given, { session: 's', key, owner: 'ann' }).catch((error) => error);
      let result = await run(one.hasImage ? ['Look.', image] : 'Go.', keys.at(-1));
      while (result.approvals && one.decision) {
        questions.push(result.approvals[0].id);
        await agent.answer('s', questions.at(-1), one.decision);
        result = await run();
      }
      if (result.code && one.isRetried) result = await run();
      if (![undefined, 'cancelled', 'bad_request'].includes(result.code)) throw result;
      const opened = await openSession(host.store(), 's', { reducers: [COUNT] });
      if (opened.slice().length < opened.length) restored++;
      deepStrictEqual(factsOf(opened, keys, questions), factsOf(await readSession(host.store(), 's'), keys, questions));
    }
    expect(wrong).toEqual([]);
  });
  await fc.assert(property, { seed, numRuns: 12, endOnFailure: true });
  if (isFixedSeed) expect(restored).toBeGreaterThan(50);
});

test('a turn in a new process reads only recent entries', async () => {
  const host = await longSession();
  host.read = 0;
  await host.agent().run('Go.', { session: 's' });
  expect(host.read).toBeLessThan(40);
  expect((await host.agent().session('s')).entries.length).toBeGreaterThan(150);
});

test('an old key joins its run, and an old output can be read', async () => {
  const host = await longSession();
  expect((await host.agent().run('Go.', { session: 's', key: 'k1' })).text).toBe('Answer 1.');
  expect((await host.agent().result('s', 'k2')).text).toBe('Answer 2.');
  const runner = createRunner(host.agent());
  expect((await runner.join('s', { key: 'k3' })).text).toBe('Answer 3.');
  await runner.stop();
  const session = await openSession(host.store(), 's', { output: 'r0' });
  expect(session.output('r0')).toBe(big('r0'));
});

test('a reducer that a deploy adds reads the old entries once', async () => {
  const host = await longSession();
  const counts = [];
  const counter = { reducers: [COUNT], onEnd: ({ session }) => counts.push(session.length - session.reduce(COUNT).n) };
  await host.agent([counter]).run('Go.', { session: 's' });
  host.read = 0;
  await host.agent([counter]).run('Go.', { session: 's' });
  expect(counts).toEqual([0, 0]);
  expect(host.read).toBeLessThan(40);
});

test('middleware that reads `entries` always has them all', async () => {
  const firsts = new Set();
  await longSession([{ onStart: ({ session }) => void firsts.add(session.entries[0].key) }]);
  expect([...firsts]).toEqual(['k0']);
});

test.for([(session) => session.entries, (session) => session.reduce(COUNT), (session) => session.output('r0')])(
  'code that first asks for old entries in a long session fails once, with the fix',
  async (ask) => {
    const { agent } = await longSession();
    const run = () => agent([{ onStart: ({ session }) => void ask(session) }]).run('Go.', { session: 's' });
    await expect(run()).rejects.toMatchObject({ code: 'not_loaded', message: expect.stringContaining('.load(') });
    expect((await run()).status).toBe('completed');
  },
);

test.for([
  ['is no JSON', () => '{'],
  ['has another version', (state) => JSON.stringify({ ...state, v: 99, view: null })],
  ['is of another log', (state) => JSON.stringify({ ...state, last: { ...state.last, at: 1 }, view: null })],
  ['is ahead of the log', (state) => JSON.stringify({ ...state, length: 9999 })],
])('a state that %s is passed over', async ([, change]) => {
  const host = await longSession();
  host.states.set('s', change(JSON.parse(host.states.get('s'))));
  const session = await openSession(host.store(), 's');
  expect(json(session.entries)).toEqual(await host.store().read('s'));
});
