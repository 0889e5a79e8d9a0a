import { createAgent, drive, memoryStore, readSession, toolResult } from '@x/agent-base';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { allText, bench, call, cast, gate, lastText, never, spawn, together, wait } from '../test/cast.js';
import { Council, MultiAgentRuntime, subAgents } from './index.js';

const session = 's';
const delegates = [together(spawn('a'), wait()), lastText];
const childOf = async (store) => readSession(store, (await store.list())[1]);
const tool = (name, execute, more = {}) => ({ name, description: name, input: z.object({}), execute, ...more });
const pay = tool('pay', ({ usd }) => `paid ${usd}`, { input: z.object({ usd: z.number() }), needsApproval: true });
const edited = { decision: 'allow-once', by: 'ann', reason: 'Too much.', args: { usd: 1 } };

test('a child is answered only through its root, and gets the whole answer', async () => {
  const model = cast({ root: delegates, a: [call('pay', { usd: 900 }), allText] });
  const agent = createAgent({ model, tools: [pay], use: [subAgents()] });
  const { approvals } = await agent.run('go', { session });
  const child = await childOf(agent.store);
  await expect(agent.answer(child.id, child.approvals[0].id, 'deny')).rejects.toMatchObject({ code: 'child_session' });
  await agent.answer(session, approvals[0].id, edited);
  expect((await agent.run(undefined, { session })).text).toContain('paid 1');
  expect((await childOf(agent.store)).entries).toContainEqual(
    expect.objectContaining({ type: 'answer', by: 'ann', reason: 'Too much.', args: { usd: 1 } }),
  );
});

test('a council checks edited arguments, and a key joins its own run', async () => {
  const model = cast({ a: [call('pay', { usd: 900 }), allText] });
  const members = [{ name: 'a', persona: 'I am a.', tools: [pay] }];
  const council = new Council({ mode: 'parallel', model: () => model, members });
  const { approvals } = await council.run('Pay?', { session, key: 'one', owner: 'acme' });
  await expect(council.answer(session, approvals[0].id, { ...edited, args: { usd: 'x' } })).rejects.toThrow('schema');
  await council.answer(session, approvals[0].id, edited);
  const first = await council.run(undefined, { session });
  expect(first.text).toContain('paid 1');
  await council.run('Again?', { session, key: 'two' });
  expect(await council.cancel(session)).toBe(true);
  expect(await council.run('Pay?', { session, key: 'one' })).toEqual(first);
});

test('a fork records its parent and owner before its first task', async () => {
  const model = cast({ root: [spawn('a', { task: null, fork_history: 'all' }), 'end'] });
  const agent = createAgent({ model: () => model, use: [subAgents()] });
  await agent.run('go', { session, owner: 'acme' });
  expect(await childOf(agent.store)).toMatchObject({ parent: session, owner: 'acme', status: 'completed' });
});

test('the mode `full` does not allow a repeat of a call whose outcome is unknown', async () => {
  const model = cast({ root: delegates, a: [call('send'), call('send'), 'end'] });
  const tools = [tool('send', never, { timeoutMs: 1 })];
  const agent = createAgent({ model, tools, use: [subAgents({ childPermissionMode: 'full' })] });
  expect((await agent.run('go')).approvals).toMatchObject([{ path: 'root/a', repeats: expect.any(String) }]);
});

test("a release records a child's call in flight, and another driver carries on", async () => {
  const [began, finish] = [gate(), gate()];
  const tools = [tool('send', () => [began.open(), finish.opened.then(() => 'sent')][1])];
  const store = memoryStore();
  const model = cast({ root: delegates, a: [call('send'), lastText] });
  const create = () => createAgent({ model, tools, store: { ...store }, use: [subAgents()] });
  const handle = await create().open({ session });
  await handle.begin('go');
  const driving = drive(handle).catch((error) => error.code);
  await began.opened;
  const releasing = handle.release();
  setImmediate(finish.open);
  await releasing;
  expect([await driving, (await childOf(store)).status, model.of('a').length]).toEqual(['released', 'running', 1]);
  expect(JSON.parse((await create().run(undefined, { session })).text)).toMatchObject({ status: 'ok', text: 'sent' });
});

test('a cancel from another agent aborts the children', async () => {
  const began = gate();
  const model = cast({ root: delegates, a: [() => began.open() ?? never()] });
  const agent = createAgent({ model, use: [subAgents()] });
  const running = agent.run('go', { session }).catch((error) => error.code);
  await began.opened;
  await createAgent({ model, store: { ...agent.store } }).cancel(session);
  expect([await running, (await childOf(agent.store)).status]).toEqual(['cancelled', 'cancelled']);
});

test("a fault of a child's store fails the root, which resumes", async () => {
  const { ran, tools } = bench();
  const inner = memoryStore();
  let isFull = true;
  const append = (id, entries, options) =>
    isFull && id !== session && ran.length > 0 && entries.some(({ type }) => type === 'reply')
      ? Promise.reject(new Error('disk full'))
      : inner.append(id, entries, options);
  const model = cast({ root: delegates, a: [call('write'), 'written'] });
  const agent = createAgent({ model, tools, store: { ...inner, append }, use: [subAgents()] });
  await expect(agent.run('go', { session })).rejects.toMatchObject({ code: 'store' });
  isFull = false;
  expect([JSON.parse((await agent.run(undefined, { session })).text).text, ran.length]).toEqual(['written', 1]);
});

test("a runtime refuses a misspelt restriction, and its `use` narrows the children's tools", async () => {
  const options = { model: cast({}), tools: bench().tools };
  expect(() => new MultiAgentRuntime({ ...options, childExcludedTool: [] })).toThrow('childExcludedTools');
  const use = [{ wrapStep: (step, next) => next({ tools: step.tools.slice(0, 1) }) }];
  const runtime = new MultiAgentRuntime({ ...options, use });
  expect((await runtime.spawn({ name: 'a', preset: 'coder' })).spawnedTools).toEqual(['read']);
  await runtime.close();
});

test("a runtime's owner passes to its children, and its key begins one run", async () => {
  const options = { model: cast({}), store: memoryStore(), session, key: 'job-1', owner: 'acme' };
  const first = new MultiAgentRuntime(options);
  const child = await first.spawn({ name: 'a', systemPrompt: 'I am a.', task: 'Go' });
  await child.wait();
  await first.close();
  expect(await readSession(options.store, child.session)).toMatchObject({ owner: 'acme', parent: session });

  const open = async (more) => {
    const runtime = new MultiAgentRuntime({ ...options, ...more });
    const listed = await runtime.list().catch((error) => error.code);
    await runtime.close();
    return listed;
  };
  expect(await open({})).toBe('agent_closed');
  expect(await open({ key: 'job-2', owner: 'zeta' })).toBe('wrong_owner');
  expect(await open({ key: 'job-2' })).toMatchObject([{ path: 'root/a', status: 'closed' }]);
});

test("a grant covers a child's other calls, and not its repeat of an unknown one", async () => {
  const paid = [];
  const execute = ({ usd }) => toolResult(`sent ${paid.push(usd)}`, { status: usd === 2 ? 'unknown' : 'ok' });
  const pays = [1, 2, 2].map((usd) => call('pay', { usd }));
  const model = cast({ root: delegates, a: [...pays, lastText] });
  const agent = createAgent({ model, tools: [{ ...pay, execute }], use: [subAgents()] });
  await agent.answer(session, (await agent.run('go', { session })).approvals[0].id, 'allow-always');
  const { approvals } = await agent.run(undefined, { session });
  expect(approvals).toMatchObject([{ path: 'root/a', args: { usd: 2 }, repeats: expect.any(String) }]);
  await agent.answer(session, approvals[0].id, 'deny');
  expect((await agent.run(undefined, { session })).text).toContain('denied this call');
  expect(paid).toEqual([1, 2]);
});

test("an event that is sent to the root ends a child's wait for it", async () => {
  const listen = tool('listen', (_, { answers, ask }) => answers.get('e') ?? ask('e', { event: 'paid' }));
  const model = cast({ root: delegates, a: [call('listen'), lastText] });
  const agent = createAgent({ model, tools: [listen], use: [subAgents()] });
  expect((await agent.run('go', { session })).status).toBe('paused');
  await agent.send(session, 'paid', 'invoice 7');
  expect((await agent.run(undefined, { session })).text).toContain('invoice 7');
});
