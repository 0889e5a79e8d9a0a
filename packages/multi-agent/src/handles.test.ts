import { type AgentOptions, createAgent, drive, memoryStore } from '@x/agent-base';
import { budget } from '@x/guard';
import { expect, test } from 'vitest';
import { bench, call, cast, gate, lastText, never, resultsOf, spawn, together, wait } from '../test/cast.js';
import { subAgents } from './index.js';

/** Drives as a workflow engine does: a handle for each action, on workers that share nothing but the stored logs. */
function fleet(options: Omit<AgentOptions, 'use'>, use = () => [subAgents()], size = Number.POSITIVE_INFINITY) {
  const store = memoryStore();
  const workers = [];
  let actions = 0;
  const worker = (index = actions++ % size) => {
    workers[index] ??= createAgent({ ...options, store: { ...store }, use: use() });
    return workers[index];
  };
  async function withHandle(work, signal?: AbortSignal) {
    const handle = await worker().open({ session: 'job', signal });
    try {
      return await work(handle);
    } finally {
      await handle.close();
    }
  }
  async function run(input?: string, signal?: AbortSignal) {
    await withHandle((handle) => handle.begin(input));
    return drive({
      plan: () => withHandle((handle) => handle.plan()),
      perform: (action) => withHandle((handle) => handle.perform(action), signal),
    });
  }
  return { run, worker, session: () => worker().session('job') };
}

/** A tool that runs until it is aborted. */
function hanging() {
  const began = gate();
  const aborted = gate();
  const execute = (_, { signal }) => {
    signal.addEventListener('abort', aborted.open);
    began.open();
    return never();
  };
  const tools = [{ name: 'hang', description: 'Hangs.', input: { type: 'object' }, execute }];
  return { tools, began: began.opened, aborted: aborted.opened };
}

test.each([1, 3, Number.POSITIVE_INFINITY])('children work across handles, on %s workers', async (size) => {
  const { ran, tools } = bench();
  const again = call('send_message', { agent_path: 'a', message: 'more', trigger: true });
  const model = cast({
    root: [together(spawn('a'), spawn('b')), again, wait('a'), wait('b'), wait('a'), wait(), 'end'],
    a: [call('write'), 'a1', 'a2'],
    b: [together(spawn('c'), wait()), lastText],
    c: [call('write'), 'c1'],
  });
  const { run, session } = fleet({ model, tools }, () => [subAgents({ maxDepth: 2 })], size);
  const { text, usage } = await run('go');
  expect(text).toBe('end');
  expect(resultsOf(await session(), 'wait_agent')).toMatchObject([
    { text: 'a1' },
    { text: expect.stringContaining('c1') },
    { text: 'a2' },
    { status: 'idle' },
  ]);
  expect(ran.sort()).toEqual(['root/a:write', 'root/b/c:write']);
  expect(model.requests).toHaveLength(14);
  expect((await session()).entries.filter((entry) => entry.type === 'request')).toHaveLength(14);
  expect(usage).toEqual((await session()).usage);
});

test('a result is read while the worker that reached it is busy with the next task', async () => {
  const queued = gate();
  const again = call('send_message', { agent_path: 'a', message: 'more', trigger: true });
  const model = cast({
    root: [together(spawn('a'), again), () => [queued.open(), wait('a')][1], lastText],
    a: [() => queued.opened.then(() => new Promise((resolve) => setTimeout(resolve, 30, 'first'))), never],
  });
  expect(JSON.parse((await fleet({ model }).run('go')).text)).toMatchObject({ text: 'first' });
});

test('a finished child is known at once to a worker that has never seen it', async () => {
  const finished = gate();
  const watcher = { onEvent: ({ type, path }) => type === 'run-finished' && path && finished.open() };
  const look = together(call('list_agents'), wait('a', 0));
  const model = cast({ root: [spawn('a'), () => finished.opened.then(() => look), 'end'] });
  const { run, session } = fleet({ model }, () => [watcher, subAgents()]);
  await run('go');
  expect(resultsOf(await session(), 'list_agents')).toMatchObject([{ agents: [{ status: 'idle' }] }]);
  expect(resultsOf(await session(), 'wait_agent')).toMatchObject([{ text: 'done' }]);
});

test("a child's approval pauses the parent, and its tool runs once", async () => {
  const { ran, tools } = bench();
  const model = cast({ root: [spawn('a'), wait(), lastText], a: [call('deploy'), 'deployed'] });
  const { run, worker } = fleet({ model, tools });
  const { approvals } = await run('go');
  expect(approvals).toMatchObject([{ tool: 'deploy', path: 'root/a' }]);
  await worker().answer('job', approvals[0].id, 'allow-once');
  expect(JSON.parse((await run()).text)).toMatchObject({ text: 'deployed' });
  expect(ran).toEqual(['root/a:deploy']);
});

test.each(['closed', 'completed', 'cancelled'])('a call is aborted when another worker has %s', async (how) => {
  const { tools, began, aborted } = hanging();
  const controller = new AbortController();
  const ends = {
    closed: () => call('close_agent', { agent_path: 'a' }),
    completed: () => 'end',
    cancelled: () => [controller.abort(), never()][1],
  };
  const model = cast({
    root: [spawn('a'), () => began.then(ends[how]), () => aborted.then(() => 'end')],
    a: [call('hang')],
  });
  const result = await fleet({ model, tools })
    .run('go', controller.signal)
    .catch((error) => ({ status: error.code }));
  await aborted;
  expect(result.status).toBe(how === 'cancelled' ? how : 'completed');
  expect(model.of('a')).toHaveLength(1);
});

test('no call begins after another worker has ended the run', async () => {
  const { ran, tools } = bench();
  const [asked, ended, stopped] = [gate(), gate(), gate()];
  const watcher = { onEvent: ({ type, path }) => type === 'run-finished' && path && stopped.open() };
  const model = cast({
    root: [spawn('a'), () => asked.opened.then(() => 'end')],
    a: [() => [asked.open(), ended.opened.then(() => call('write'))][1]],
  });
  await fleet({ model, tools }, () => [watcher, subAgents()]).run('go');
  ended.open();
  await stopped.opened;
  expect(ran).toEqual([]);
});

test('limits hold across workers', async () => {
  const model = cast({ root: [spawn('a'), spawn('b'), spawn('c'), lastText] });
  const { text } = await fleet({ model }, () => [subAgents({ maxConcurrency: 2 })]).run('go');
  expect(text).toContain('2 agents are live');
});

test('a budget that runs out in a child fails the parent', async () => {
  const { tools } = bench();
  const model = cast({
    root: [together(spawn('a'), wait()), 'end'],
    a: [call('read'), together(call('read'), call('read'), call('read'))],
  });
  const { run } = fleet({ model, tools }, () => [budget({ toolCalls: 4 }), subAgents()]);
  await expect(run('go')).rejects.toMatchObject({ code: 'budget' });
  expect(model.of('root')).toHaveLength(1);
});
