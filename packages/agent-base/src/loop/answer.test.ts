import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, has, mortal, setUp, tool } from '../../test/kit.js';
import { memoryStore, toolResult } from '../index.js';

const input = z.object({ usd: z.number().max(500), currency: z.string().default('USD') });
const refundTool = (more = {}) => tool('refund', { input, needsApproval: true, ...more });

async function paused(options = {}) {
  const refund = refundTool();
  const made = setUp([call('refund', { usd: 100 }), 'Done'], { tools: [refund], ...options });
  const [{ id }] = (await made.run('Go')).approvals;
  return { ...made, refund, id };
}

describe('an answer with by, reason and args', () => {
  test('runs the edit, tells the model, and is in the log, the events and the result', async () => {
    const seen = [];
    const wrapTool = ({ args, answer }, next) => seen.push([args.usd, answer?.by]) && next();
    const { agent, run, refund, id, sent, ofType } = await paused({ use: [{ wrapTool }] });
    await agent.answer('s', id, { decision: 'allow-once', by: 'ada', reason: 'Half is fair.', args: { usd: 50 } });
    const { toolCalls } = await run();

    const args = { usd: 50, currency: 'USD' };
    expect(refund.runs).toEqual([args]);
    expect(seen).toEqual([
      [100, undefined],
      [50, 'ada'],
    ]);
    expect(sent().at(-1)).toMatch(/refund done[\s\S]*"usd":50[\s\S]*Half is fair/);
    expect(ofType('tool-started')).toMatchObject([{ args, answer: { by: 'ada' } }]);
    expect(ofType('tool-finished')).toMatchObject([{ answer: { by: 'ada', reason: 'Half is fair.' } }]);
    expect(toolCalls).toMatchObject([{ name: 'refund', args, status: 'ok' }]);
    const entries = (await agent.session('s')).entries.filter(({ type }) => type === 'answer' || type === 'tool-start');
    expect(entries).toMatchObject([{ answer: 'allow-once', by: 'ada', args }, { args }]);
  });

  test('gives the model the reason for a denial', async () => {
    const { agent, run, id, sent } = await paused();
    await agent.answer('s', id, { decision: 'deny', reason: 'It was refunded in May.' });
    await run();
    expect(sent().at(-1)).toMatch(/denied.*It was refunded in May/);
  });

  test.each([
    [{ decision: 'allow-once', args: { usd: 9000 } }, /usd/],
    [{ decision: 'allow-once', args: [1] }, /must be an object/],
    [{ decision: 'allow' }, /allow-once/],
    [{ decision: 'deny', by: 7 }, /`by`/],
    [{ decision: 'allow-once', arguments: { usd: 1 } }, /no option `arguments`/],
  ])('%j is rejected, and the approval still waits', async (answer, message) => {
    const { agent, id } = await paused();
    await expect(agent.answer('s', id, answer)).rejects.toThrow(message);
    expect((await agent.session('s')).approvals).toHaveLength(1);
  });

  test('may be repeated, but not with other arguments', async () => {
    const { agent, id } = await paused();
    for (const by of ['ada', 'bo']) await agent.answer('s', id, { decision: 'allow-once', by, args: { usd: 50 } });
    await expect(agent.answer('s', id, 'allow-once')).rejects.toMatchObject({ code: 'already_answered' });
  });

  test('asks again if middleware changes the edit', async () => {
    const wrapTool = ({ args }, next) => next({ args: { ...args, usd: Math.min(args.usd, 200) } });
    const { agent, run, refund, id } = await paused({ use: [{ wrapTool }] });
    await agent.answer('s', id, { decision: 'allow-once', args: { usd: 400 } });
    expect((await run()).approvals).toMatchObject([{ args: { usd: 200 } }]);
    expect(refund.runs).toEqual([]);
  });

  test('can come from `approve`, and a grant names who gave it', async () => {
    const approve = () => ({ decision: 'allow-always', by: 'ada', args: { usd: 1 } });
    const refund = refundTool();
    const script = [call('refund', { usd: 100 }), call('refund', { usd: 2 }), 'Done'];
    const { run, ofType } = setUp(script, { tools: [refund], approve });
    await run('Go');
    expect(ofType('tool-started')).toMatchObject([1, 2].map((usd) => ({ args: { usd }, answer: { by: 'ada' } })));
  });
});

test('a denial stays one, even where new middleware would answer the call itself', async () => {
  const { agent, id } = await paused();
  await agent.answer('s', id, 'deny');
  const use = [{ wrapTool: () => toolResult('Refunded.') }];
  const { toolCalls } = await setUp(['Done'], { store: agent.store, tools: [refundTool()], use }).run();
  expect(toolCalls).toMatchObject([{ status: 'denied' }]);
});

test('an approved call whose tool has gone gives a warning, and the tools that exist now', async () => {
  const { agent, id } = await paused();
  await agent.answer('s', id, 'allow-once');
  const { run, sent, ofType } = setUp(['Done'], { store: agent.store, tools: [tool('refund_v2')] });
  await run();
  expect(sent().at(-1)).toContain('The tools are: refund_v2.');
  expect(ofType('warning')).toMatchObject([{ code: 'tool_gone' }]);
});

test.each([
  ['past the limit', input, 9000, []],
  ['within it', input, 60, [60]],
  [
    'after a transform',
    z.object({
      usd: z
        .number()
        .max(500)
        .transform((usd) => usd * 100),
    }),
    6000,
    [6000],
  ],
])('arguments that middleware changes %s', async (_, input, usd, ran) => {
  const refund = tool('refund', { input });
  const use = [{ wrapTool: (_, next) => next({ args: { usd } }) }];
  await setUp([call('refund', { usd: 100 }), 'Done'], { tools: [refund], use }).run('Go');
  expect(refund.runs.map((args) => args.usd)).toEqual(ran);
});

describe('a call that repeats one whose outcome is unknown', () => {
  async function afterCrash(script, more = {}, options = {}) {
    const store = memoryStore();
    const pay = tool('pay', more);
    const dying = setUp([call('pay', { a: 1, b: 2 })], {
      tools: [pay],
      store: mortal(store, has('tool-result')),
      approve: () => 'allow-always',
    });
    await expect(dying.run('Go')).rejects.toMatchObject({ code: 'store' });
    return { pay, ...setUp(script, { tools: [pay], store, ...options }) };
  }
  const again = call('pay', { b: 2, a: 1 });

  test.each([
    ['with no rule', {}, {}],
    ['under a grant', { needsApproval: true }, {}],
    ['when middleware skips approvals', {}, { use: [{ wrapTool: (_, next) => next({ approval: 'skip' }) }] }],
  ])('asks first %s', async (_, more, options) => {
    const { run, agent, pay } = await afterCrash([again, 'Paid', again, 'Paid'], more, options);
    const { approvals } = await run();
    expect(approvals).toMatchObject([{ tool: 'pay', repeats: 'call_1' }]);
    expect(pay.runs).toHaveLength(1);
    await agent.answer('s', approvals[0].id, 'allow-once');
    await run();
    expect((await run('Once more')).text).toBe('Paid');
    expect(pay.runs).toHaveLength(3);
  });

  test('asks in a later run too, and again after a denial', async () => {
    const { run, agent } = await afterCrash(['Unsure', again, again]);
    await run();
    await agent.answer('s', (await run('Try again')).approvals[0].id, 'deny');
    expect((await run()).approvals).toHaveLength(1);
  });

  test('is not one with other arguments', async () => {
    const { run } = await afterCrash([call('pay', { a: 1, b: 3 }), 'Paid']);
    expect((await run()).text).toBe('Paid');
  });
});

test.each([{ destructive: true }, { runsCommands: true }])(
  'no call overtakes an earlier one that is %j',
  async (annotations) => {
    const order = [];
    const write = tool('write', { annotations, needsApproval: true, execute: () => order.push('write') });
    const read = tool('read', { execute: () => order.push('read') });
    await setUp([calls('write', 'read'), 'Done'], { tools: [write, read], approve: () => 'allow-once' }).run('Go');
    expect(order).toEqual(['write', 'read']);
  },
);

test('a default that middleware changes is approved once, and is changed once', async () => {
  let made = 0;
  const save = tool('save', {
    input: z.object({ dir: z.string().default(() => `out${made++}`) }),
    needsApproval: true,
  });
  const use = [{ wrapTool: ({ args }, next) => next({ args: { dir: `acme/${args.dir}` } }) }];
  const { run, agent } = setUp([call('save'), 'Done'], { tools: [save], use });
  const [{ id, ...approval }] = (await run('Go')).approvals;
  expect(approval).toEqual({ tool: 'save', args: { dir: expect.stringMatching(/^acme\/out\d$/) } });
  await agent.answer('s', id, 'allow-once');
  expect((await run()).text).toBe('Done');
  expect(save.runs).toEqual([approval.args]);
});

test('a repeat that an approver made into another call leaves the doubt about the first', async () => {
  const execute = ({ usd }) => toolResult('Sent', { status: usd === 100 ? 'unknown' : 'ok' });
  const pay = tool('pay', { execute });
  const { run, agent } = setUp(() => call('pay', { usd: 100 }), { tools: [pay] });
  const [{ id, repeats }] = (await run('Go')).approvals;
  await agent.answer('s', id, { decision: 'allow-once', args: { usd: 5 } });
  expect((await run()).approvals).toMatchObject([{ repeats }]);
  expect(pay.runs).toEqual([{ usd: 100 }, { usd: 5 }]);
});

test('a session gives the answer to each question, and who gave a grant', async () => {
  const { run, agent } = setUp([calls('pay', 'pay', 'pay'), 'Done'], { tools: [tool('pay', { needsApproval: true })] });
  const ids = (await run('Go')).approvals.map(({ id }) => id);
  const always = { decision: 'allow-always', by: 'ann' };
  await agent.answer('s', ids[0], always);
  await agent.answer('s', ids[1], 'deny');
  const session = await agent.session('s');
  expect(ids.map((id) => session.answerTo(id))).toEqual([always, { decision: 'deny' }, undefined]);
  expect([session.grant('pay'), session.grant('pay', 'other')]).toEqual([always, undefined]);
  await run('Never mind');
  expect((await agent.session('s')).answerTo(ids[2])).toBeNull();
});
