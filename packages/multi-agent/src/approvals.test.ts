import { createAgent, defineTool, memoryStore } from '@x/agent-base';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { bench, call, cast, gate, lastText, never, resultsOf, spawn, together, wait } from '../test/cast.js';
import { subAgents } from './index.js';

const session = 's';
const deploys = [call('deploy'), lastText];

test.each([
  ['allow-once', ['root/a/b:deploy'], 'deploy 1'],
  ['deny', [], 'denied this call'],
])("a grandchild's approval is the root's, and takes %s", async (decision, expected, said) => {
  const { ran, tools } = bench();
  const model = cast({
    root: [together(spawn('a'), wait()), lastText],
    a: [together(spawn('b'), wait()), lastText],
    b: deploys,
  });
  const store = memoryStore();
  const create = () => createAgent({ model, tools, store, use: [subAgents({ maxDepth: 2 })] });
  const asked = [];
  const paused = await create().run('go', {
    onEvent: (event) => event.type === 'approval-requested' && asked.push(event.approval),
  });
  expect(paused.approvals).toMatchObject([{ tool: 'deploy', args: {}, path: 'root/a/b' }]);
  expect(asked).toEqual(paused.approvals);
  expect(await create().run(undefined, { session: paused.session })).toMatchObject({ approvals: paused.approvals });

  await create().answer(paused.session, paused.approvals[0].id, decision);
  expect((await create().run(undefined, { session: paused.session })).text).toContain(said);
  expect(ran).toEqual(expected);
  expect(model.of('b')).toHaveLength(2);
  expect(await store.list()).toEqual([]);
});

test('allow-always given to one child holds for its siblings and the parent', async () => {
  const { ran, tools } = bench();
  const approve = vi.fn(() => 'allow-always');
  const model = cast({
    root: [together(spawn('a'), wait()), together(spawn('b'), wait()), call('deploy'), 'end'],
    a: deploys,
    b: deploys,
  });
  await createAgent({ model, tools, approve, use: [subAgents()] }).run('go');
  expect(ran).toEqual(['root/a:deploy', 'root/b:deploy', 'root:deploy']);
  expect(approve).toHaveBeenCalledTimes(1);
});

test('an approval is not held up by a wait for another child, which works on through the pause', async () => {
  const { ran, tools } = bench();
  const [pausedNow, written] = [gate(), gate()];
  const model = cast({
    root: [together(spawn('a'), spawn('b'), wait('b'), wait('a')), 'end'],
    a: deploys,
    b: [() => pausedNow.opened.then(() => call('write')), () => written.open() ?? 'b is done'],
  });
  const agent = createAgent({ model, tools, use: [subAgents()] });
  const { approvals } = await agent.run('go', { session });
  pausedNow.open();
  await written.opened;
  await agent.answer(session, approvals[0].id, 'allow-once');
  await agent.run(undefined, { session });
  expect(ran).toEqual(['root/b:write', 'root/a:deploy']);
  expect(resultsOf(await agent.session(session), 'wait_agent')).toMatchObject([
    { text: 'b is done' },
    { text: 'deploy 2' },
  ]);
});

test('a child that outlasts a pause sends its events to the resumed run, and is cancelled with it', async () => {
  const [resumed, controller] = [gate(), new AbortController()];
  const signals = [];
  const model = cast({
    root: [spawn('a'), call('deploy'), () => resumed.open() ?? wait()],
    a: [
      () => resumed.opened.then(() => call('read')),
      (_, { signal }) => signals.push(signal) && (controller.abort() ?? never()),
    ],
  });
  const agent = createAgent({ model, tools: bench().tools, use: [subAgents()] });
  const { approvals } = await agent.run('go', { session });
  await agent.answer(session, approvals[0].id, 'allow-once');
  const paths = [];
  const onEvent = (event) => event.type === 'tool-finished' && paths.push(event.path);
  await expect(agent.run(undefined, { session, onEvent, signal: controller.signal })).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(paths).toContain('root/a');
  expect(signals.map((signal) => signal.aborted)).toEqual([true]);
});

test('a child left working by a pause stops once another driver has ended the run', async () => {
  const { ran, tools } = bench();
  const [ended, stopped] = [gate(), gate()];
  const model = cast({
    root: [spawn('a'), call('deploy'), 'end'],
    a: [() => ended.opened.then(() => call('write')), 'end'],
  });
  const store = memoryStore();
  const [first, second] = [store, { ...store }].map((own) =>
    createAgent({ model, tools, store: own, use: [subAgents()] }),
  );
  const onEvent = (event) => event.type === 'run-finished' && event.path && stopped.open();
  const { approvals } = await first.run('go', { session, onEvent });
  await second.answer(session, approvals[0].id, 'deny');
  await second.run(undefined, { session });
  ended.open();
  await stopped.opened;
  expect(ran).toEqual([]);
});

test('a parent that is not waiting pauses before its next step', async () => {
  const asked = gate();
  const model = cast({ root: [spawn('a'), () => asked.opened.then(() => call('read')), wait(), lastText], a: deploys });
  const agent = createAgent({ model, tools: bench().tools, use: [subAgents()] });
  const onEvent = (event) => event.type === 'run-finished' && setImmediate(asked.open);
  const { approvals } = await agent.run('go', { session, onEvent });
  expect(model.of('root')).toHaveLength(2);
  await agent.answer(session, approvals[0].id, 'allow-once');
  expect((await agent.run(undefined, { session })).text).toContain('deploy 2');
});

test("new input denies a child's pending approval", async () => {
  const { ran, tools } = bench();
  const model = cast({ root: [together(spawn('a'), wait()), wait(), lastText], a: deploys });
  const agent = createAgent({ model, tools, use: [subAgents()] });
  await agent.run('go', { session });
  expect(JSON.parse((await agent.run('never mind', { session })).text).denied_tools).toEqual(['deploy']);
  expect(ran).toEqual([]);
});

test('questions of other kinds are passed on too', async () => {
  const pick = defineTool({
    name: 'pick',
    description: 'Asks the user.',
    input: z.object({}),
    execute: (_, { answers, ask }) =>
      answers.get('colour') ?? ask('colour', { kind: 'choice', payload: ['red', 'blue'] }),
  });
  const model = cast({ root: [together(spawn('a'), wait()), lastText], a: [call('pick'), lastText] });
  const agent = createAgent({ model, tools: [pick], use: [subAgents()] });
  const { questions } = await agent.run('go', { session });
  expect(questions).toMatchObject([{ kind: 'choice', payload: ['red', 'blue'] }]);
  await agent.answer(session, questions[0].id, 'blue');
  expect(JSON.parse((await agent.run(undefined, { session })).text).text).toBe('blue');
});

test('children that paused while the parent was paused are asked about together', async () => {
  const { ran, tools } = bench();
  const [pausedNow, allPaused] = [gate(), gate()];
  const late = [() => pausedNow.opened.then(() => call('deploy')), lastText];
  const model = cast({
    root: [together(spawn('a'), spawn('b'), spawn('c'), wait(), wait(), wait()), 'end'],
    a: deploys,
    b: late,
    c: late,
  });
  const store = memoryStore();
  const create = () => createAgent({ model, tools, store, use: [subAgents()] });
  let pauses = 0;
  const onEvent = (event) => event.type === 'run-finished' && event.path && ++pauses === 3 && allPaused.open();
  const first = await create().run('go', { session, onEvent });
  pausedNow.open();
  await allPaused.opened;
  await create().answer(session, first.approvals[0].id, 'allow-once');
  const second = await create().run(undefined, { session });
  expect(second.approvals.map((approval) => approval.path).sort()).toEqual(['root/b', 'root/c']);
  for (const { id } of second.approvals) await create().answer(session, id, 'allow-once');
  expect((await create().run(undefined, { session })).text).toBe('end');
  expect(ran).toHaveLength(3);
});
