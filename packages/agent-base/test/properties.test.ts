import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
import { createAgent, memoryStore, readSession, textOf } from '../src/index.js';
import { historyProblem, scriptedModel } from '../src/testing/index.js';
import { mortal, tool } from './kit.js';

const KINDS = {
  plain: {},
  idempotent: { annotations: { idempotent: true } },
  asks: { needsApproval: true },
  serial: { serial: true },
};
const step = fc.record({
  calls: fc.array(fc.constantFrom(...Object.keys(KINDS), 'missing'), { minLength: 1, maxLength: 4 }),
  reasoning: fc.constantFrom('', 'Hm'),
});
const scenario = fc.record({
  steps: fc.array(step, { maxLength: 5 }),
  /** For each process, the append that it dies at, and whether that one still lands. */
  deaths: fc.array(fc.tuple(fc.nat(14), fc.boolean()), { maxLength: 6 }),
  /** Appends just before which another process steers or follows up. */
  steering: fc.uniqueArray(fc.integer({ min: 2, max: 40 }), { maxLength: 5 }),
  decision: fc.constantFrom('allow-once', 'allow-always', 'deny'),
});

async function play({ steps, deaths, steering, decision }) {
  const real = memoryStore();
  const executions = [];
  const tools = Object.entries(KINDS).map(([name, rest]) =>
    tool(name, {
      ...rest,
      async execute(_, { callId }) {
        const own = (await real.read('s')).filter((entry) => entry.callId === callId).map(({ type }) => type);
        executions.push({ name, callId, own });
        return callId;
      },
    }),
  );
  const model = scriptedModel(({ messages }) => {
    const next = steps[messages.filter(({ role }) => role === 'assistant').length];
    return next ? { reasoning: next.reasoning, calls: next.calls.map((name) => ({ name, id: 'same' })) } : 'Done';
  });
  const outsider = createAgent({ model, store: { ...real } });
  const steered = [];
  let appends = 0;
  const store = {
    ...real,
    async append(...args) {
      if (steering.includes(++appends)) {
        steered.push(`steer ${appends}`);
        await outsider[appends % 3 ? 'steer' : 'followUp']('s', steered.at(-1));
      }
      return real.append(...args);
    },
  };

  for (let life = 0; ; life++) {
    const [diesAt = Number.POSITIVE_INFINITY, lands] = deaths[life] ?? [];
    let count = 0;
    const agent = createAgent({
      model,
      tools,
      instructions: 'Be good.',
      store: mortal(store, () => count++ >= diesAt, lands),
    });
    const input = (await readSession(real, 's')).status === 'new' ? 'Go' : undefined;
    const result = await agent.run(input, { session: 's' }).catch((error) => void expect(error.code).toBe('store'));
    if (result?.status === 'completed') return { result, executions, steered, requests: model.requests, real };
    for (const { id } of result?.approvals ?? []) await outsider.answer('s', id, decision);
  }
}

test('a run interrupted at any append resumes to a valid request, and repeats no recorded call', async () => {
  const property = fc.asyncProperty(scenario, async (drawn) => {
    const { result, executions, requests } = await play(drawn);
    expect(result.text).toBe('Done');
    for (const { messages } of requests) expect(historyProblem(messages)).toBeUndefined();
    for (const { own } of executions) {
      expect(own).toContain('tool-start');
      expect(own).not.toContain('tool-result');
    }
    const once = executions.filter(({ name }) => name !== 'idempotent').map(({ callId }) => callId);
    expect(once).toEqual([...new Set(once)]);
    if (drawn.decision === 'deny') expect(executions.map(({ name }) => name)).not.toContain('asks');
  });
  await fc.assert(property, { seed, numRuns: 300 });
});

test('each request extends the last, and steering at any point is seen exactly once', async () => {
  const property = fc.asyncProperty(scenario, async (drawn) => {
    const { requests, steered } = await play(drawn);
    const texts = requests.map(({ instructions, tools, messages }) =>
      JSON.stringify([instructions, tools, ...messages]).slice(0, -1),
    );
    for (const [index, text] of texts.slice(1).entries()) expect(text.startsWith(texts[index])).toBe(true);
    const seen = requests.at(-1).messages.map(({ content }) => textOf(content));
    expect(seen.filter((text) => text.startsWith('steer')).sort()).toEqual(steered.sort());
  });
  await fc.assert(property, { seed, numRuns: 300 });
});

test('any edit of any log, also a damaged one, leaves a valid history', async () => {
  const ids = fc.array(fc.nat(60), { maxLength: 60 });
  const property = fc.asyncProperty(
    scenario,
    ids,
    fc.option(fc.string()),
    fc.nat(60),
    async (drawn, hide, summary, lost) => {
      const { real } = await play(drawn);
      const entries = (await real.read('s')).map((entry, at) => (at === lost ? { v: 1, at, type: 'damaged' } : entry));
      const edit = { v: 1, at: 1, type: 'edit', edit: { reason: 'test', hide, summary } };
      await real.append('copy', [...entries, edit], { at: 0 });
      const agent = createAgent({ model: scriptedModel(() => 'Fine'), store: real });
      expect((await agent.run('More', { session: 'copy' })).text).toBe('Fine');
    },
  );
  await fc.assert(property, { seed, numRuns: 300 });
});
