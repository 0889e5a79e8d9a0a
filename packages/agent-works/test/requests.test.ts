// What is rebuilt from the log must equal what the model received, whatever the add-ons do.
import { deepStrictEqual } from 'node:assert';
import { AgentError, createAgent, defineTool, fallback, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { compaction, pruning, toolSearch } from '@x/context';
import { handoff } from '@x/multi-agent';
import { forkSession } from '@x/sessions';
import { explainRequest, readSharedTools, rebuildRequest, stepRequests } from '@x/sessions/requests';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { isFixedSeed, seed } from '../../../scripts/seed.mjs';

const tool = (name, rest = {}) =>
  defineTool({
    name,
    description: `Looks up ${name} records. `.repeat(8),
    input: z.object({ query: z.string().optional() }),
    annotations: { readOnly: true },
    execute: (_, { callId }) => `${callId} ${'row of data '.repeat(120)}`,
    ...rest,
  });
const many = Array.from({ length: 32 }, (_, index) => tool(`topic${index}`));
const read = tool('read');
const pay = tool('pay', { needsApproval: true, annotations: {} });
const said = (text) => ({ role: 'user', content: [{ type: 'text', text }] });

const FEATURES = {
  compaction: () => compaction({ at: 'early' }),
  pruning: () => pruning({ keep: 1, batch: 2, minTokens: 0 }),
  search: () => toolSearch({ always: ['read', 'pay', 'hand_over'], maxLoaded: 5 }),
  handoff: () => handoff({ agents: { billing: { description: 'bills', instructions: 'Bill.', tools: [read, pay] } } }),
  settings: () => ({ wrapStep: (step, next) => next({ settings: { temperature: step.session.length % 2 } }) }),
  nudge: () => ({
    wrapStep(step, next) {
      if (step.session.length % 5 === 0) step.nudge('Hurry.');
      return next();
    },
  }),
  rewrite: () => ({
    wrapRequest({ request, session }, next) {
      const messages = [said('Rules.'), ...structuredClone(request.messages), said(`Now ${session.length % 3}.`)];
      const tools = request.tools
        ?.toReversed()
        .map((one, index) => (index ? one : { ...one, description: 'Changed.' }));
      return next({
        request: { ...request, instructions: `${request.instructions}!`, messages, tools, reasoning: 'low' },
      });
    },
  }),
};
const MOVES = ['read', 'read', 'read', 'search', 'hand', 'pay', 'think', 'steer', 'fail', 'blank', 'cut', 'cancel'];

/** Plays the moves in two sessions and a fork. Gives each session's entries and the requests of its steps. */
async function play({ features, turns, isTyped, forkAt }) {
  const store = memoryStore();
  const sent = new Map();
  let [session, moves, count] = ['', [], 0];
  let isStep = true;
  const script =
    (id) =>
    async (request, { onDelta }) => {
      if (!isStep) return 'A summary.';
      sent.get(session).push({ model: id, request: JSON.parse(JSON.stringify(request)) });
      const move = moves.shift();
      const call = (name, args = { query: `q${count++}` }) => ({ calls: [{ name, args }] });
      if (move === 'steer') await agent.steer(session, 'Also this.');
      if (move === 'cancel') {
        onDelta({ type: 'text-delta', text: 'So far' });
        await agent.cancel(session);
      }
      if (move === 'fail') return new AgentError('server', 'Down.', { retryable: true, retryAfterMs: 0 });
      if (move === 'blank') return '';
      if (move === 'cut') return { text: 'Half', finish: 'length' };
      if (move === 'search') return call('search_tools', { query: `topic${count++ % 32}` });
      if (move === 'hand') return call('hand_over', { agent: count++ % 2 ? 'billing' : 'main', context: 'Yours.' });
      if (move === 'pay') return call('pay');
      if (move) return { ...call('read'), reasoning: move === 'think' ? 'Hm.' : undefined };
      return isTyped ? call('final_answer', { total: 1 }) : 'Done.';
    };
  const contextWindow = features.includes('search') ? 2500 : 7000;
  // Without the scripted model's own limit, so that every request reaches the script.
  const model = fallback(['a/one', 'b/two'].map((id) => ({ ...scriptedModel(script(id), { id }), contextWindow })));
  const purpose = {
    wrapRequest(attempt, next) {
      isStep = attempt.purpose === 'step';
      return next();
    },
  };
  const use = [...features.map((name) => FEATURES[name]()), features.includes('compaction') ? purpose : {}];
  const output = isTyped ? z.object({ total: z.number() }) : undefined;
  const create = () => createAgent({ model, store, instructions: 'Help.', tools: [read, pay, ...many], use, output });
  let agent;

  async function turn(id, list) {
    [session, moves] = [id, [...list]];
    sent.set(id, sent.get(id) ?? []);
    agent = create();
    let result = await agent.run('Go on.', { session }).catch(() => undefined);
    while (result?.status === 'paused') {
      for (const { id } of result.approvals) await agent.answer(session, id, 'allow-once');
      agent = create();
      result = await agent.run(undefined, { session }).catch(() => undefined);
    }
  }
  for (const id of ['first', 'second']) for (const list of turns) await turn(id, list);
  const entries = await store.read('second');
  const before = 2 + (forkAt % (entries.length - 1));
  await forkSession(store, 'second', { id: 'fork', before });
  sent.set('fork', sent.get('second').slice(0, stepRequests(entries.slice(0, before)).length));
  await turn('fork', turns[0]);
  return { store, sent };
}

function plain({ instructions, tools, messages, settings, ...rest }) {
  const bare = messages.map(({ id, pinned, source, ...message }) => message);
  return JSON.parse(JSON.stringify({ ...(settings ?? rest), instructions, tools, messages: bare }));
}

test('every rebuilt request equals the one that the model received', async () => {
  // No wait before a retry.
  const later = setTimeout;
  vi.stubGlobal('setTimeout', (listener, ms) => later(listener, ms <= 8000 ? 0 : ms));
  onTestFinished(() => vi.unstubAllGlobals());
  const world = fc.record({
    features: fc.subarray(Object.keys(FEATURES)),
    turns: fc.array(fc.array(fc.constantFrom(...MOVES), { maxLength: 9, size: 'max' }), { minLength: 1, maxLength: 2 }),
    isTyped: fc.boolean(),
    forkAt: fc.nat(),
  });
  const seen = new Set();
  const property = fc.asyncProperty(world, async (given) => {
    const { store, sent } = await play(given);
    for (const [session, requests] of sent) {
      const entries = JSON.parse(JSON.stringify(await store.read(session)));
      const shared = await readSharedTools(store, entries);
      const diffs = stepRequests(entries).map((position) => explainRequest(entries, position, shared));
      expect(diffs).toHaveLength(requests.length);
      for (const [index, { request, previous, cacheBreak, hidden, keptMessages }] of diffs.entries()) {
        expect(request.unknown).toEqual([]);
        expect(request.model).toBe(requests[index].model);
        deepStrictEqual(plain(request), plain(requests[index].request));
        if (!previous) continue;
        const head = (one, count) =>
          JSON.stringify([one.model, one.tools, one.instructions, plain(one).messages.slice(0, count)]);
        const { length } = previous.messages;
        expect(cacheBreak === undefined).toBe(head(previous, length) === head(request, length));
        expect(plain(request).messages.slice(0, keptMessages)).toEqual(plain(previous).messages.slice(0, keptMessages));
        for (const { reason } of hidden) seen.add(reason);
        seen.add(cacheBreak?.part);
      }
      const reply = entries.findIndex(({ type }) => type === 'reply');
      if (reply !== -1) expect(rebuildRequest(entries, reply, shared).position).toBeLessThan(reply);
      if (Object.keys(shared).length > 0) seen.add('shared');
    }
  });
  await fc.assert(property, {
    endOnFailure: true,
    seed,
    numRuns: Number(process.env.RUNS ?? 15),
  });
  const kinds = ['compaction', 'pruning', 'handoff', 'middleware', 'model', 'tools', 'messages', 'shared'];
  if (isFixedSeed) expect([...seen]).toEqual(expect.arrayContaining(kinds));
});
