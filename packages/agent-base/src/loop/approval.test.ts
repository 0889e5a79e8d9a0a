import { afterEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { call, calls, setUp, tool } from '../../test/kit.js';

afterEach(() => vi.useRealTimers());

const payment = (rest = {}) => tool('pay', { needsApproval: true, ...rest });

test('a call pauses while its siblings finish, and another agent resumes it', async () => {
  const [pay, look] = [payment(), tool('look')];
  const first = setUp([{ calls: [{ name: 'pay', args: { sum: 5 } }, { name: 'look' }] }], { tools: [pay, look] });
  const paused = await first.run('Go');
  expect(paused.approvals).toEqual([{ id: expect.any(String), tool: 'pay', args: { sum: 5 } }]);
  expect(first.ofType('approval-requested')).toHaveLength(1);

  const second = setUp(['Paid'], { tools: [pay, look], store: { ...first.agent.store } });
  const length = (await second.agent.session('s')).entries.length;
  expect(await second.run()).toEqual(paused);
  expect((await second.agent.session('s')).entries).toHaveLength(length);
  await second.agent.answer('s', paused.approvals[0].id, 'allow-once');
  expect(pay.runs).toEqual([]);
  expect((await second.run()).text).toBe('Paid');
  expect([pay.runs, look.runs]).toEqual([[{ sum: 5 }], [{}]]);
});

test('approved many times at once, a call runs once', async () => {
  const pay = payment();
  const { run, agent, model } = setUp([call('pay'), 'Paid'], { tools: [pay] });
  const { approvals } = await run('Go');
  const submit = async () => {
    const other = setUp([], { model, tools: [pay], store: { ...agent.store } });
    await other.agent.answer('s', approvals[0].id, 'allow-once');
    return (await other.run()).text;
  };
  expect(await Promise.all([submit(), submit(), submit()])).toEqual(['Paid', 'Paid', 'Paid']);
  expect(pay.runs).toHaveLength(1);
});

test('a conflicting, unknown or malformed answer is rejected', async () => {
  const { run, agent, sent } = setUp([call('pay'), 'Fine'], { tools: [payment()] });
  const [{ id }] = (await run('Go')).approvals;
  await expect(agent.answer('s', id, true)).rejects.toMatchObject({ code: 'invalid_input' });
  await expect(agent.answer('s', 'other', 'deny')).rejects.toMatchObject({ code: 'unknown_question' });
  await expect(agent.answer('t', id, 'deny')).rejects.toMatchObject({ code: 'unknown_session' });
  const both = await Promise.allSettled([agent.answer('s', id, 'deny'), agent.answer('s', id, 'allow-once')]);
  expect(both).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'already_answered' } }]);
  await run();
  expect(sent().at(-1)).toContain('denied');
});

test('a question binds its call even if the rule that asked has changed', async () => {
  const pay = payment({ needsApproval: (_, { context }) => context === 'strict' });
  const { run, agent } = setUp([call('pay'), 'Fine'], { tools: [pay] });
  const [{ id }] = (await run('Go', { context: 'strict' })).approvals;
  expect((await run()).status).toBe('paused');
  await agent.answer('s', id, 'deny');
  await run();
  expect(pay.runs).toEqual([]);
});

test('an answer does not cover arguments that middleware changed afterwards', async () => {
  const pay = payment();
  const use = [{ wrapTool: ({ context }, next) => next({ args: { sum: context } }) }];
  const { run, agent } = setUp([call('pay'), 'Paid'], { tools: [pay], use });
  const [{ id, args }] = (await run('Go', { context: 5 })).approvals;
  expect(args).toEqual({ sum: 5 });
  await agent.answer('s', id, 'allow-once');
  expect((await run(undefined, { context: 500 })).approvals).toMatchObject([{ args: { sum: 500 } }]);
  expect(pay.runs).toEqual([]);
});

test('an approval shows the arguments that will run', async () => {
  const input = z.object({ path: z.string(), recursive: z.boolean().default(true) });
  const { run } = setUp([call('pay', { path: 'a', dryRun: true })], { tools: [payment({ input })] });
  expect((await run('Go')).approvals[0].args).toEqual({ path: 'a', recursive: true });
});

test('whoever shows an approval cannot change the log', async () => {
  const json = '{"list":[1,null,{"__proto__":{"a":0}}],"empty":""}';
  const { run } = setUp([call('pay', json)], { tools: [payment()] });
  (await run('Go')).approvals[0].args.list.pop();
  expect(JSON.stringify((await run()).approvals[0].args)).toBe(json);
});

test('arguments that never settle end the asking', async () => {
  let n = 0;
  const [pay, use] = [payment(), [{ wrapTool: (_, next) => next({ args: { n: n++ } }) }]];
  const { run, sent } = setUp([call('pay'), 'Done'], { tools: [pay], use, approve: () => 'allow-once' });
  await run('Go');
  expect([pay.runs, sent().at(-1)]).toEqual([[], expect.stringContaining('changed after each approval')]);
});

test('a run with no session that fails after its approval can still be resumed', async () => {
  const pay = payment();
  const { agent } = setUp([call('pay'), new Error('Down'), 'Paid'], { tools: [pay] });
  const { session, approvals } = await agent.run('Go');
  await agent.answer(session, approvals[0].id, 'allow-once');
  await expect(agent.run(undefined, { session })).rejects.toMatchObject({ session });
  expect((await agent.run(undefined, { session })).text).toBe('Paid');
  expect(pay.runs).toHaveLength(1);
});

test('allow-always holds for that tool and scope, in that session', async () => {
  const approve = vi.fn(() => 'allow-always');
  const to = (who, n) => call('pay', { who, n });
  const tools = [payment({ approvalScope: ({ who }) => who })];
  const { run } = setUp([to('a', 1), to('a', 2), to('b', 3), 'Done', to('a', 4), 'Done'], { tools, approve });
  await run('Go');
  await run('Go', { session: 'other' });
  expect(approve.mock.calls.map(([{ args }]) => args.n)).toEqual([1, 3, 4]);
});

test('a destructive tool asks, and a rule that throws does not let the call run', async () => {
  const tools = [tool('drop', { annotations: { destructive: true } }), payment({ needsApproval: ({ a }) => a.b })];
  const { run } = setUp([calls('drop', 'pay')], { tools });
  expect((await run('Go')).approvals).toMatchObject([{ tool: 'drop' }]);
  expect(tools.flatMap(({ runs }) => runs)).toEqual([]);
});

test('new input denies what is pending, and runs what was approved', async () => {
  const pay = payment();
  const reply = { calls: [1, 2].map((n) => ({ name: 'pay', args: { n } })) };
  const { run, agent, sent } = setUp([reply, 'Fine'], { tools: [pay] });
  const { approvals } = await run('Go');
  await agent.answer('s', approvals[1].id, 'allow-once');
  await run('Something else');
  expect(sent().slice(2)).toEqual([expect.stringContaining('denied'), 'pay done', 'Something else']);
  expect(pay.runs).toEqual([{ n: 2 }]);
  await expect(agent.answer('s', approvals[0].id, 'allow-once')).rejects.toMatchObject({ code: 'unknown_question' });
});

test('damage to a paused log leaves its approval answerable', async () => {
  const pay = payment();
  const { run, agent } = setUp([call('pay'), 'Paid'], { tools: [pay] });
  const [{ id }] = (await run('Go')).approvals;
  await agent.store.append('s', [{ v: 1, at: 1, type: 'damaged' }], { at: (await agent.store.read('s')).length });
  await agent.answer('s', id, 'allow-once');
  await run();
  expect(pay.runs).toHaveLength(1);
});

test('an approval expires', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { run, agent, sent } = setUp([call('pay'), 'Too late'], { tools: [payment()], questionTimeoutMs: 1000 });
  const [{ id }] = (await run('Go')).approvals;
  vi.advanceTimersByTime(1001);
  expect((await agent.session('s')).approvals).toEqual([]);
  await expect(agent.answer('s', id, 'allow-once')).rejects.toThrow('expired');
  await run();
  expect(sent().at(-1)).toContain('in time');
});

test('a run with no session is kept only until it is answered or expires', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { agent } = setUp([call('pay'), call('pay'), 'Paid'], { tools: [payment()] });
  const forgotten = await agent.run('Go');
  expect(await agent.store.list()).toEqual([forgotten.session]);
  vi.advanceTimersByTime(25 * 3_600_000);
  const { session, approvals } = await agent.run('Go');
  expect(await agent.store.list()).toEqual([session]);
  await agent.answer(session, approvals[0].id, 'allow-once');
  expect((await agent.run(undefined, { session })).text).toBe('Paid');
  expect(await agent.store.list()).toEqual([]);
});

test('a tool asks a question of its own after its approval, and is not approved twice', async () => {
  const pay = payment({ execute: (_, { answers, ask }) => answers.get('pin') ?? ask('pin', { payload: 'PIN?' }) });
  const approve = vi.fn(() => 'allow-once');
  const { run, agent, sent } = setUp([call('pay'), 'Done'], { tools: [pay], approve });
  const { questions } = await run('Go');
  expect(questions).toMatchObject([{ kind: 'question', payload: 'PIN?' }]);
  await agent.answer('s', questions[0].id, { pin: 7 });
  await run();
  expect(sent().at(-1)).toBe('{"pin":7}');
  expect(approve).toHaveBeenCalledOnce();
});

test('middleware that asks after the tool has run does not make it run again', async () => {
  const pay = tool('pay');
  const review = { wrapTool: ({ ask }, next) => next().then(() => ask('review')) };
  const { run, agent } = setUp([call('pay'), 'Done'], { tools: [pay], use: [review] });
  await agent.answer('s', (await run('Go')).questions[0].id, 'fine');
  expect((await run()).text).toBe('Done');
  expect(pay.runs).toHaveLength(1);
});

test('asking for an approval adds the arguments to the log once', async () => {
  const { run, agent } = setUp([call('pay', { note: 'for the roof' })], { tools: [payment()] });
  await run('Go');
  const asked = (await agent.session('s')).entries.find(({ type }) => type === 'question');
  expect(JSON.stringify(asked).match(/for the roof/g)).toHaveLength(1);
});

test("the approver sees what the tool's own check made of the arguments", async () => {
  const pay = payment({
    input: z.object({ usd: z.number() }),
    check: (args) => void Object.assign(args, { usd: 100 }),
  });
  const approve = vi.fn(() => 'allow-once');
  await setUp([call('pay', { usd: 1 }), 'Paid'], { tools: [pay], approve }).run('Go');
  expect(approve.mock.calls.map(([{ args }]) => args)).toEqual([{ usd: 100 }]);
  expect(pay.runs).toEqual([{ usd: 100 }]);
});

test('an id that a schema fills in, in place, runs as it was approved', async () => {
  const input = z.preprocess(
    (args) => Object.assign(args, { id: crypto.randomUUID() }),
    z.object({ id: z.string().optional() }),
  );
  const [pay, approve] = [payment({ input }), vi.fn(() => 'allow-once')];
  await setUp([call('pay', {}), 'Paid'], { tools: [pay], approve }).run('Go');
  expect(approve).toHaveBeenCalledOnce();
  expect(pay.runs).toEqual([approve.mock.calls[0][0].args]);
});
