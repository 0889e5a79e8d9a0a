import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { seed } from '../../../scripts/seed.mjs';
import { callsOf, createAgent, defineTool, memoryStore, textOf } from '../src/index.js';
import { scriptedModel } from '../src/testing/index.js';
import { mortal, tool } from './kit.js';

const replies = (messages) => messages.filter(({ content }) => callsOf(content).length > 0).length;

/** Runs four steps of parallel calls, some nested or in a child, and has `decide` called at every hook on the way. */
async function everywhere(decide, { yields, commits }) {
  const timeline = [];
  let turn = 0;
  const pause = async () => {
    for (let n = yields[turn++ % yields.length]; n > 0; n--) await null;
  };
  const wrap = async (scope, next) => {
    decide(scope, timeline);
    await pause();
    const result = await next();
    decide(scope, timeline);
    if (commits) await scope.commit();
    return result;
  };
  const leaf = tool('leaf', { execute: async () => timeline.push({ started: 'tool' }) && pause() });
  const helper = createAgent({
    tools: [leaf],
    model: scriptedModel(({ messages }) => {
      timeline.push({ started: 'request' });
      return replies(messages) ? 'Helped' : { calls: [{ name: 'leaf' }] };
    }),
  });
  const tools = [
    leaf,
    tool('outer', {
      annotations: { idempotent: true },
      execute: (_, { callTool }) => Promise.all([1, 2].map((n) => callTool(leaf, { n }))),
    }),
    tool('delegate', { execute: (_, { child }) => helper.run('Help', { parent: child('helper') }) }),
  ];
  const model = scriptedModel(({ messages }) => {
    timeline.push({ started: 'request', sent: JSON.stringify(messages) });
    const n = replies(messages);
    return n < 4
      ? { calls: ['leaf', 'outer', 'delegate'].slice(n % 2).map((name) => ({ name, args: { n } })) }
      : 'Done';
  });
  const outside = (scope) => decide(scope, timeline);
  const hooks = { wrapInput: wrap, wrapStep: wrap, wrapTool: wrap, onStart: outside, onAttach: outside };
  const onEvent = (event, scope) => event.type !== 'run-finished' && outside(scope);
  const agent = createAgent({ model, tools, use: [{ ...hooks, onEvent }] });
  const end = await agent.run('Go', { session: 's' }).catch((error) => error);
  return { end, timeline };
}

const schedule = fc.record({ yields: fc.array(fc.nat(12), { minLength: 1, maxLength: 7 }), commits: fc.boolean() });

test('no request or tool starts after a stop', async () => {
  const property = fc.asyncProperty(schedule, fc.nat(110), async (drawn, when) => {
    let count = 0;
    const { end, timeline } = await everywhere((scope, timeline) => {
      // A stop in a child's call ends that child only.
      if (scope.path || count++ !== when) return;
      timeline.push({ stopped: true });
      scope.stop('policy', 'No.');
    }, drawn);
    const at = timeline.findIndex(({ stopped }) => stopped);
    expect(end.code ?? end.status).toBe(at === -1 ? 'completed' : 'policy');
    if (at !== -1) expect(timeline.slice(at + 1)).toEqual([]);
  });
  await fc.assert(property, { seed, numRuns: 400 });
});

test('every nudge and edit is in the next request', async () => {
  const moments = fc.uniqueArray(fc.nat(100), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(schedule, moments, async (drawn, when) => {
    let count = 0;
    let hasEdited = false;
    const { end, timeline } = await everywhere((scope, timeline) => {
      if (scope.path || !when.includes(count++)) return;
      const text = `<${count}>`;
      const isEdit = count % 3 === 0 && !hasEdited && scope.session.messages.length > 0;
      hasEdited ||= isEdit;
      timeline.push({ text, isEdit });
      if (isEdit) scope.edit({ reason: 'test', rewrite: [{ id: scope.session.messages[0].id, text }] });
      else scope.nudge(text);
    }, drawn);
    expect(end.text).toBe('Done');
    for (const [at, { text, isEdit }] of timeline.entries()) {
      const next = text && timeline.slice(at).find(({ sent }) => sent);
      // A nudge makes the run go on, and an edit after the last reply does not.
      if (text && (next || !isEdit)) expect(next?.sent).toContain(text);
    }
  });
  await fc.assert(property, { seed, numRuns: 300 });
});

const DEPLOYS = {
  plain: {},
  'no rule': { needsApproval: false },
  cap: { wrapTool: ({ args }, next) => next({ args: { ...args, usd: Math.min(args.usd, 100) }, approval: 'ask' }) },
  'in place': { wrapTool: (call, next) => ++call.args.usd && next() },
  skip: { wrapTool: (_, next) => next({ approval: 'skip' }) },
  cents: { shape: { usd: z.number().transform((usd) => usd * 100) } },
  'new default': { shape: { currency: z.string().default('EUR') } },
  'fresh id': { shape: { id: z.string().default(() => crypto.randomUUID()) } },
  renamed: { name: 'pay_v2' },
};

test('what ran is what was approved, through deploys, crashes and a model that retries', async () => {
  const process = fc.record({
    deploy: fc.constantFrom(...Object.keys(DEPLOYS)),
    death: fc.option(fc.tuple(fc.nat(6), fc.boolean()), { freq: 2 }),
    answer: fc.constantFrom(
      { decision: 'allow-once' },
      { decision: 'deny' },
      { decision: 'allow-once', args: { usd: 7 } },
    ),
  });
  const property = fc.asyncProperty(fc.array(process, { minLength: 2, maxLength: 10 }), async (processes) => {
    const real = memoryStore();
    const allowed = new Map();
    const paid = [];
    const model = scriptedModel(({ messages }) =>
      messages.length === 1 || /outcome unknown/.test(textOf(messages.at(-1).content))
        ? { calls: [{ name: 'pay', args: { usd: 5000 } }] }
        : 'Done',
    );
    for (const { deploy, death, answer } of processes) {
      const { name = 'pay', shape, needsApproval = true, wrapTool } = DEPLOYS[deploy];
      const execute = (args, { callId }) => paid.push({ callId, args, allowed: allowed.get(callId) });
      const tools = [
        defineTool({ name, description: '', input: z.object({ usd: z.number(), ...shape }), needsApproval, execute }),
      ];
      let appends = 0;
      const store = mortal(real, () => death !== null && appends++ >= death[0], death?.[1]);
      const input = (await real.read('s')).length === 0 ? 'Go' : undefined;
      await createAgent({ model, tools, store, use: [{ wrapTool }] })
        .run(input, { session: 's' })
        .catch((error) => expect(error.code).toBe('store'));

      const approver = createAgent({ model, tools, store: { ...real } });
      const { approvals, openCalls } = await approver.session('s');
      for (const { id, args } of approvals) {
        await approver.answer('s', id, answer);
        const recorded = (await real.read('s')).at(-1);
        if (answer.args) expect(recorded.args ?? args).toMatchObject(answer.args);
        allowed.set(openCalls[0].id, answer.decision === 'deny' ? 'denied' : (recorded.args ?? args));
      }
    }
    expect(new Set(paid.map(({ callId }) => callId)).size).toBe(paid.length);
    for (const [index, one] of paid.entries()) {
      // Only a first payment may go unasked, where the deploy has no rule for it.
      if (index > 0 || one.allowed !== undefined) expect(one.args).toEqual(one.allowed);
    }
  });
  await fc.assert(property, { seed, numRuns: 500 });
});
