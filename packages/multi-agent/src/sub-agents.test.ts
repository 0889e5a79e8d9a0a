import { AgentError, createAgent, defineTool, memoryStore } from '@x/agent-base';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import {
  allText,
  bench,
  call,
  cast,
  gate,
  lastText,
  never,
  resultsOf,
  spawn,
  together,
  toolNames,
  wait,
} from '../test/cast.js';
import { subAgents } from './index.js';

const session = 's';

test('children work side by side, and each result arrives once', async () => {
  const both = gate();
  const model = cast({
    root: [together(spawn('a'), spawn('b')), together(wait(), wait(), wait()), 'end'],
    a: [() => both.opened.then(() => 'from a')],
    b: [() => both.open() ?? 'from b'],
  });
  const agent = createAgent({ model, use: [subAgents()] });
  const events = [];
  const { usage } = await agent.run('go', { session, onEvent: (event) => events.push(event) });

  const results = resultsOf(await agent.session(session), 'wait_agent');
  expect(results.map((one) => one.text ?? one.status).sort()).toEqual(['from a', 'from b', 'idle']);
  const replies = events.filter((event) => event.type === 'reply');
  expect(new Set(replies.map((event) => event.path))).toEqual(new Set([undefined, 'root/a', 'root/b']));
  expect(usage.input).toBe(replies.reduce((sum, reply) => sum + reply.usage.input, 0));
});

test('takes the argument names of other harnesses, and nulls', async () => {
  const args = { task_name: 'r', message: 'look', agent_type: 'researcher', system_prompt: null, fork_history: null };
  const model = cast({ root: [call('spawn_agent', args), 'end'] });
  const agent = createAgent({ model, tools: bench().tools, use: [subAgents()] });
  await agent.run('go', { session });
  expect(resultsOf(await agent.session(session), 'spawn_agent')).toEqual([
    { agent_path: 'root/r', task: 1, tools: ['read'] },
  ]);
  expect(model.requests[0].tools.find((tool) => tool.name === 'spawn_agent').parameters).toMatchObject({
    required: ['name'],
    properties: { fork_history: { type: 'string' } },
  });
});

test('messages wait for the next task, and a child lives on into the next run', async () => {
  const send = (message, trigger) => call('send_message', { agent_path: 'root/a', message, trigger });
  const model = cast({
    root: [
      together(spawn('a'), wait('a')),
      send('a hint'),
      'first',
      send('again', true),
      wait('a'),
      call('list_agents'),
      'second',
    ],
  });
  const agent = createAgent({ model, use: [subAgents()] });
  await agent.run('one', { session });
  expect(model.of('a')).toHaveLength(1);
  await agent.run('two', { session });
  expect(allText(model.of('a')[1])).toBe('Task for a\ndone\na hintagain');
  expect(resultsOf(await agent.session(session), 'list_agents')).toEqual([
    { agents: [{ agent_path: 'root/a', status: 'idle', uncollected_tasks: 0 }] },
  ]);
});

test('a timeout leaves the child alive, and closing is idempotent and frees its name and place', async () => {
  const close = call('close_agent', { agent_path: 'a' });
  const model = cast({
    root: [spawn('a'), wait('a', 1), spawn('b'), together(close, close, wait('a')), spawn('a'), wait('nobody'), 'end'],
    a: [never],
  });
  const agent = createAgent({ model, use: [subAgents({ maxConcurrency: 1 })] });
  await agent.run('go', { session });
  const log = await agent.session(session);
  expect(resultsOf(log, 'wait_agent')).toMatchObject([
    { status: 'timeout' },
    { status: 'closed' },
    expect.stringMatching(/live ones are: root\/a/),
  ]);
  expect(resultsOf(log, 'close_agent')).toMatchObject([{ status: 'closed' }, { status: 'closed' }]);
  expect(resultsOf(log, 'spawn_agent')).toMatchObject([
    {},
    expect.stringMatching(/Close one first/),
    { agent_path: 'root/a' },
  ]);
});

test('closing hands over the results that were not collected', async () => {
  const finished = gate();
  const model = cast({
    root: [spawn('a'), () => finished.opened.then(() => call('close_agent', { agent_path: 'a' })), 'end'],
  });
  const agent = createAgent({ model, use: [subAgents()] });
  await agent.run('go', { session, onEvent: (event) => event.type === 'run-finished' && finished.open() });
  expect(resultsOf(await agent.session(session), 'close_agent')).toMatchObject([{ results: [{ text: 'done' }] }]);
});

test.each([
  ['none', ['Task for a']],
  [1, ['two', 'Task for a']],
  ['2', ['one', '', 'read 1', 'first', 'two', 'Task for a']],
  ['all', ['one', '', 'read 1', 'first', 'two', 'Task for a']],
])('fork_history %s', async (fork_history, seen) => {
  const model = cast({
    root: [{ ...call('read'), reasoning: 'private' }, 'first', together(spawn('a', { fork_history }), wait()), 'end'],
  });
  const agent = createAgent({ model, tools: bench().tools, use: [subAgents()] });
  await agent.run('one', { session });
  await agent.run('two', { session });
  expect(allText(model.of('a')[0]).split('\n')).toEqual(seen);
  expect(JSON.stringify(model.of('a'))).not.toContain('private');
  expect(resultsOf(await agent.session(session), 'wait_agent')).toMatchObject([{ text: 'done' }]);
});

test('children stop when the run ends, their sessions remain, and new input does not revive them', async () => {
  const started = gate();
  let signal;
  const model = cast({
    root: [spawn('a'), () => started.opened.then(() => 'end'), wait('a'), 'end'],
    a: [
      (_, options) => {
        signal = options.signal;
        started.open();
        return never();
      },
    ],
  });
  const agent = createAgent({ model, use: [subAgents()] });
  await agent.run('go', { session });
  expect(signal.aborted).toBe(true);
  expect(await agent.store.list()).toEqual([session, expect.stringMatching(/^s\/a\./)]);
  await agent.run('more', { session });
  expect(model.of('a')).toHaveLength(1);
  expect(resultsOf(await agent.session(session), 'wait_agent')).toMatchObject([
    { status: 'failed', error: expect.stringMatching(/run ended/) },
  ]);
});

test('cancellation reaches a grandchild, and a resume carries the whole tree on', async () => {
  const controller = new AbortController();
  const signals = [];
  const collect = [
    wait(),
    (request) => (lastText(request).includes('cancelled') ? wait() : lastText(request)),
    lastText,
  ];
  const model = cast({
    root: [spawn('a'), ...collect],
    a: [spawn('b'), ...collect],
    b: [(_, { signal }) => (signals.push(signal) > 1 ? 'deep answer' : (controller.abort() ?? never()))],
  });
  const agent = createAgent({ model, use: [subAgents({ maxDepth: 2 })] });
  await expect(agent.run('go', { session, signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
  expect(signals[0].aborted).toBe(true);
  expect((await agent.run(undefined, { session })).text).toContain('deep answer');
});

test('depth is limited, and the limits are shared by the whole tree', async () => {
  const model = cast({
    root: [together(spawn('a'), wait()), spawn('d'), spawn('e'), 'end'],
    a: [together(spawn('b'), wait()), spawn('c'), lastText],
    b: [spawn('deeper'), lastText],
  });
  const agent = createAgent({ model, use: [subAgents({ maxDepth: 2, maxConcurrency: 2, maxSpawns: 3 })] });
  await agent.run('go', { session });
  expect(toolNames(model.of('b')[0])).toEqual([]);
  expect(lastText(model.of('b')[1])).toMatch(/no tool named "spawn_agent"/);
  expect(lastText(model.of('a')[2])).toMatch(/2 agents are live/);
  // A child's own children are closed with its task, which makes room for `d`.
  expect(resultsOf(await agent.session(session), 'spawn_agent')).toMatchObject([
    {},
    { agent_path: 'root/d' },
    expect.stringMatching(/its 3 agents/),
  ]);
});

test('a run with no session leaves nothing of its tree behind', async () => {
  const model = cast({
    root: [together(spawn('a'), spawn('slow'), wait('a')), 'end'],
    a: [together(spawn('b'), wait()), 'end'],
    slow: [never],
  });
  const agent = createAgent({ model, use: [subAgents({ maxDepth: 2 })] });
  await agent.run('go');
  expect(model.of('b')).toHaveLength(1);
  expect(await agent.store.list()).toEqual([]);
});

test('a child that fails or runs out of time is reported, and can take another task', async () => {
  const again = call('send_message', { agent_path: 'slow', message: 'quick', trigger: true });
  const model = cast({
    root: [together(spawn('bad'), spawn('slow'), wait('bad'), wait('slow'), again, wait('slow')), 'end'],
    bad: [new AgentError('auth', 'No key.')],
    slow: [(request) => (lastText(request) === 'quick' ? 'in time' : never())],
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const agent = createAgent({ model, use: [subAgents({ taskTimeoutMs: 60_000 })] });
  const onEvent = (event) =>
    event.type === 'tool-finished' &&
    event.name === 'wait_agent' &&
    JSON.stringify(event).includes('No key') &&
    vi.advanceTimersByTime(60_000);
  await agent.run('go', { session, onEvent }).finally(() => vi.useRealTimers());
  expect(resultsOf(await agent.session(session), 'wait_agent')).toMatchObject([
    { status: 'failed', error: 'No key.' },
    { status: 'failed', error: 'The task did not finish in 60000 ms.' },
    { status: 'ok', text: 'in time' },
  ]);
});

test('a result is not lost when its wait fails before the model is given it', async () => {
  let faults = 1;
  const flaky = {
    async wrapTool({ tool }, next) {
      const result = await next();
      if (tool.name === 'wait_agent' && faults-- > 0) throw new Error('audit is down');
      return result;
    },
  };
  const agent = createAgent({ model: cast({ root: [spawn('a'), wait(), 'end'] }), use: [flaky, subAgents()] });
  await expect(agent.run('go', { session })).rejects.toThrow('audit is down');
  await agent.run(undefined, { session });
  expect(resultsOf(await agent.session(session), 'wait_agent')).toMatchObject([{ status: 'ok', text: 'done' }]);
});

test('a spawn or a task that is entered twice happens once', async () => {
  const twice = {
    wrapTool: async ({ tool }, next) => (tool.name === 'wait_agent' ? next() : next().then(() => next())),
  };
  const task = call('send_message', { agent_path: 'a', message: 'second', trigger: true });
  const model = cast({ root: [spawn('a'), task, together(wait(), wait(), wait()), 'end'] });
  const agent = createAgent({ model, use: [twice, subAgents()] });
  await agent.run('go', { session });
  expect(resultsOf(await agent.session(session), 'wait_agent')).toMatchObject([
    { task: 1 },
    { task: 2 },
    { status: 'idle' },
  ]);
});

test('one middleware serves many sessions and stores, each with its own context', async () => {
  const use = [subAgents()];
  const who = defineTool({
    name: 'who',
    description: 'who',
    input: z.object({}),
    execute: (_, { context }) => context,
  });
  const model = cast({ root: [together(spawn('a'), wait()), lastText], a: [call('who'), lastText] });
  const run = (context) =>
    createAgent({ model, tools: [who], use, store: memoryStore() }).run('go', { session, context });
  const texts = (await Promise.all(['ann', 'bob'].map(run))).map((result) => JSON.parse(result.text).text);
  expect(texts).toEqual(['ann', 'bob']);
});

test.each([
  { maxConcurrency: 0 },
  { maxDepth: 1.5 },
  { autonomy: 'Manual' },
  { childExcludedTools: 'write' },
  { forkHistory: 'some' },
])('refuses the setting %j', (config) => expect(() => subAgents(config)).toThrow(Object.keys(config)[0]));

test("a copy of a session does not share the original's children", async () => {
  const model = cast({ root: [together(spawn('a'), wait()), 'end', together(spawn('a'), wait()), lastText] });
  const agent = createAgent({ model, use: [subAgents({ maxConcurrency: 1 })] });
  await agent.run('go', { session });
  await agent.store.append('copy', await agent.store.read(session), { at: 0 });
  expect(JSON.parse((await agent.run('again', { session: 'copy' })).text)).toMatchObject({ status: 'ok', task: 1 });
  expect(model.of('a')).toHaveLength(2);
});
