import { NativeConnection } from '@temporalio/worker';
import { AgentError, type AgentEvent, createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test, vi } from 'vitest';
import { call, client, eventually, fleet, gate, tool, workflowBundle } from '../test/setup.js';
import { temporalAgent, temporalWorker } from './index.js';

const session = 's';
const echo = () => scriptedModel(({ messages }) => `re ${textOf(messages.at(-1)?.content ?? [])}`);

test('gives the result, the events and the messages that a run in process gives', async () => {
  const { agent, local, addWorker } = fleet(() => ({
    model: scriptedModel([{ text: 'Let me look.', ...call('look') }, 'It is sunny. 🌞']),
    tools: [tool('look', () => 'sun')],
  }));
  // Bundles the workflow itself, as it does for a user.
  await addWorker({ workflowBundle: undefined });
  const heard = async (events: AsyncIterable<AgentEvent>) => {
    const all = [];
    for await (const { session: _, ...event } of events) all.push(event);
    return JSON.parse(JSON.stringify(all).replace(/"id":"[^"]+"/g, '"id":""'));
  };
  const remote = await heard(agent.stream('Weather?', { session }));
  expect(remote).toEqual(await heard(local.stream('Weather?', { session: 'here' })));
  expect(remote.at(-1).result.text).toBe('It is sunny. 🌞');
  const types = async (id: string) => (await agent.session(id)).entries.map(({ type }) => type);
  expect(await types(session)).toEqual(await types('here'));
  expect(await agent.store.list()).toEqual(['here', session]);
});

test('an answer carries a paused run on, on another worker, and new input denies what is pending', async () => {
  const refund = vi.fn((_, { context }) => `refunded ${context}`);
  const { agent, addWorker, logged } = fleet({
    model: scriptedModel([call('refund'), 'Done.', call('refund'), 'As you wish.']),
    tools: [tool('refund', refund, { needsApproval: true })],
    context: (id) => `owner of ${id}`,
  });
  const stop = await addWorker();
  const paused = await agent.run('Refund.', { session });
  expect(paused).toMatchObject({ status: 'paused', session, approvals: [{ tool: 'refund' }] });
  await stop();
  const [{ id }] = (await agent.session(session)).approvals;
  await expect(agent.answer(session, id, 'maybe')).rejects.toMatchObject({ code: 'invalid_input' });
  await Promise.all([1, 2, 3].map(() => agent.answer(session, id, 'allow-once')));
  await addWorker();
  expect((await agent.join(session)).text).toBe('Done.');

  await agent.run('Again.', { session });
  expect((await agent.run('No, leave it.', { session })).text).toBe('As you wish.');
  expect(refund).toHaveBeenCalledOnce();
  expect(await logged(session, 'tool-result')).toMatchObject([
    { content: [{ text: 'refunded owner of s' }] },
    { status: 'denied' },
  ]);
});

test('an answer that comes while the run is pausing is not left lying', async () => {
  const ending = gate();
  const { agent, addWorker } = fleet({
    model: scriptedModel([call('refund'), 'Done.']),
    tools: [tool('refund', () => 'ok', { needsApproval: true })],
    use: [{ onEnd: async () => void (await ending.pass()) }],
  });
  await addWorker();
  const result = agent.run('Refund.', { session });
  await ending.reached;
  await agent.answer(session, (await agent.session(session)).approvals[0].id, 'allow-once');
  ending.open();
  expect((await result).text).toBe('Done.');
});

test('steering and follow-ups reach a run under way, and start none', async () => {
  const work = gate();
  const model = scriptedModel([call('work'), 'Steered.', 'Followed.']);
  const { agent, addWorker } = fleet({ model, tools: [tool('work', work.pass)] });
  await addWorker();
  await agent.start('Go.', { session });
  await work.reached;
  await agent.followUp(session, 'And then?');
  await agent.steer(session, 'Turn left.');
  work.open();
  expect((await agent.join(session)).text).toBe('Followed.');
  expect(model.requests.map(({ messages }) => textOf(messages.at(-1).content))).toEqual([
    'Go.',
    'Turn left.',
    'And then?',
  ]);
  await agent.steer(session, 'Later.');
  expect(await agent.session(session)).toMatchObject({ status: 'completed', queued: 1 });
});

test.each(['s', `a/b \u0000 ${'🌞'.repeat(400)}`])(
  'runs on one session queue, each with its own answer (%#)',
  async (id) => {
    const { agent, addWorker } = fleet({ model: echo() });
    await Promise.all([addWorker(), addWorker()]);
    const answers = ['a', 'b', 'c', 'd'].map(async (input) => {
      let streamed = '';
      const onEvent = (event) => (streamed += event.type === 'text-delta' ? event.text : '');
      return [(await agent.run(input, { session: id, onEvent })).text, streamed];
    });
    expect(await Promise.all(answers)).toEqual(['a', 'b', 'c', 'd'].map((input) => [`re ${input}`, `re ${input}`]));
  },
);

test('a failure keeps its code and message, fails the workflow, and can be resumed', async () => {
  const model = scriptedModel([new AgentError('auth', 'The key is wrong.', { status: 401 }), 'Back.']);
  const { agent, addWorker, taskQueue } = fleet({ model });
  await addWorker();
  const failure = { code: 'auth', message: 'The key is wrong.', status: 401, session };
  await expect(agent.run('Hi.', { session })).rejects.toMatchObject(failure);
  expect((await client.workflow.getHandle(`${taskQueue}/s`).describe()).status.name).toBe('FAILED');
  await expect(agent.join(session)).rejects.toMatchObject(failure);
  expect((await agent.run(undefined, { session })).text).toBe('Back.');
});

test('cancelling stops a call, is recorded once, and is not undone by a repeated answer', async () => {
  const work = gate();
  const { agent, addWorker, logged } = fleet({
    model: scriptedModel([call('work'), 'Unreached.']),
    tools: [tool('work', work.pass, { needsApproval: true })],
  });
  await addWorker();
  await agent.run('Go.', { session });
  const [{ id }] = (await agent.session(session)).approvals;
  await agent.answer(session, id, 'allow-once');
  await work.reached;
  await expect(agent.join(session, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' });
  expect((await agent.session(session)).status).toBe('running');
  await agent.cancel(session);
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'cancelled' });
  expect(work.pass.mock.calls[0][1].signal.aborted).toBe(true);
  await agent.answer(session, id, 'allow-once');
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'cancelled' });
  expect(await logged(session, 'stop')).toMatchObject([{ outcome: 'paused' }, { outcome: 'cancelled' }]);
  expect(await logged(session, 'tool-result')).toMatchObject([{ status: 'unknown' }]);
});

test('leaving a stream cancels the run, and so does a listener that throws', async () => {
  const { agent, addWorker } = fleet({ model: scriptedModel(() => call('work')), tools: [tool('work', gate().pass)] });
  await addWorker();
  for await (const event of agent.stream('Go.', { session })) if (event.type === 'tool-started') break;
  expect((await agent.session(session)).status).toBe('cancelled');
  const onEvent = () => expect.fail('Broken.');
  await expect(agent.run('Go.', { session: 't', onEvent })).rejects.toThrow('An event listener threw: Broken.');
});

test('a run that is cancelled before any worker has it leaves nothing behind', async () => {
  const { agent, addWorker } = fleet({ model: echo() });
  await agent.start('Go.', { session });
  await agent.cancel(session);
  await addWorker();
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'cancelled' });
  await expect(agent.run('Go.', { session, signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' });
  expect(await agent.store.list()).toEqual([]);
});

test('aborting ends a run that no worker takes, and a worker that comes later does not begin it', async () => {
  const { agent, addWorker, histories } = fleet({ model: echo() }, 1000);
  const controller = new AbortController();
  const result = agent.run('Go.', { session, signal: controller.signal });
  await eventually(() => histories(session));
  controller.abort();
  await expect(result).rejects.toMatchObject({ code: 'cancelled', session });
  await addWorker();
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'cancelled' });
  expect(await agent.store.list()).toEqual([]);
});

test('the input of a workflow that is terminated before it begins is deleted', async () => {
  const { agent, taskQueue } = fleet({ model: echo() });
  const terminate = (id) => eventually(() => client.workflow.getHandle(`${taskQueue}/${id}`).terminate());
  await Promise.all([
    expect(agent.run('Go.', { session })).rejects.toMatchObject({ code: 'temporal' }),
    terminate('s'),
  ]);
  expect(await agent.store.list()).toEqual([]);
  await agent.start('Go.', { session: 't' });
  await terminate('t');
  await expect(agent.join('t')).rejects.toMatchObject({ code: 'temporal' });
  expect(await agent.store.list()).toEqual([]);
});

test('a worker that is shut down before it runs does not run on', async () => {
  const { local, taskQueue } = fleet({ model: echo() });
  const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS });
  const worker = await temporalWorker(local, { connection, taskQueue, workflowBundle });
  worker.shutdown();
  await expect(worker.run()).resolves.toBeUndefined();
  await connection.close();
});

test('an answer that comes while a paused run is being resumed is not left lying', async () => {
  const starting = gate();
  const { agent, local, addWorker } = fleet({
    model: scriptedModel([call('refund'), 'Done.']),
    tools: [tool('refund', () => 'ok', { needsApproval: true })],
  });
  const { approvals } = await local.run('Refund.', { session });
  const execute = async (input, next) => {
    const report = await next(input);
    await starting.pass();
    return report;
  };
  await addWorker({ interceptors: { activity: [() => ({ inbound: { execute } })] } });
  const result = agent.run(undefined, { session });
  await starting.reached;
  await agent.answer(session, approvals[0].id, 'allow-once');
  starting.open();
  expect((await result).text).toBe('Done.');
});

test('a worker holds no more than maxRuns', async () => {
  const work = gate();
  const model = scriptedModel(({ messages }) => (messages.length === 1 ? call('work') : 'Done.'));
  const { agent, addWorker, taskQueue } = fleet({ model, tools: [tool('work', work.pass)] });
  await addWorker({ maxRuns: 1 });
  await agent.start('Go.', { session: 'a' });
  await work.reached;
  const second = agent.run('Go.', { session: 'b' });
  await eventually(async () => {
    const { raw } = await client.workflow.getHandle(`${taskQueue}/b`).describe();
    expect(raw.pendingActivities?.[0]?.lastFailure?.message).toContain('add workers');
  });
  work.open();
  expect((await second).text).toBe('Done.');
});

test('mistakes get errors that name them', async () => {
  const refuse = { wrapInput: () => Promise.reject(new AgentError('policy', 'Not that.')) };
  const { agent, local, addWorker, taskQueue } = fleet({ model: echo(), use: [refuse] });
  await addWorker();
  await expect(agent.run('Hi.', { session })).rejects.toMatchObject({ code: 'policy', message: 'Not that.' });
  await expect(agent.run('Hi.')).rejects.toThrow('needs a `session`');
  await expect(agent.run(' ', { session })).rejects.toThrow('The input is empty');
  await expect(agent.run('Hi.', { session, context: {} })).rejects.toThrow('`context` function');
  await expect(agent.run(undefined, { session: 'nobody' })).rejects.toMatchObject({ code: 'unknown_session' });
  await expect(agent.join('never')).rejects.toMatchObject({ code: 'unknown_session' });
  await expect(temporalAgent(local, { client, taskQueue }).stream('Hi.', { session }).next()).rejects.toThrow(
    'postgresEvents',
  );
  const apart = temporalAgent(createAgent({ model: echo() }), { client, taskQueue });
  await expect(apart.run('Hi.', { session })).rejects.toThrow('one store');
  expect(() => temporalAgent(local, { client, taskQueue: '' })).toThrow('taskQueue');
  expect(await agent.store.list()).toEqual([]);
});

test('a key begins one run, an owner is enforced, and the output is typed', async () => {
  const model = scriptedModel(['{"n":1}', '{"n":2}']);
  const output = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
  const { agent, addWorker } = fleet({ model, output });
  await addWorker();
  const run = (key, owner = 'ann') => agent.run('Count.', { session, key, owner });
  expect(await Promise.all([run('a'), run('a')])).toMatchObject([{ output: { n: 1 } }, { output: { n: 1 } }]);
  expect((await run('b')).output).toEqual({ n: 2 });
  expect((await run('a')).output).toEqual({ n: 1 });
  await expect(run('c', 'bob')).rejects.toMatchObject({ code: 'wrong_owner' });
  expect(model.requests).toHaveLength(2);
  expect((await agent.session(session)).owner).toBe('ann');
});

test('an answer can edit the arguments and say who gave it, and a paused run can be cancelled', async () => {
  const refund = vi.fn(() => 'ok');
  const { agent, addWorker, logged } = fleet({
    model: scriptedModel([call('refund', { sum: 9 }), 'Done.', call('refund')]),
    tools: [tool('refund', refund, { needsApproval: true })],
  });
  await addWorker();
  const { approvals } = await agent.run('Refund.', { session });
  await agent.answer(session, approvals[0].id, { decision: 'allow-once', by: 'ann', args: { sum: 5 } });
  expect((await agent.join(session)).text).toBe('Done.');
  expect(await logged(session, 'answer')).toMatchObject([{ by: 'ann' }]);
  await agent.run('Again.', { session });
  await agent.cancel(session);
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'cancelled' });
  expect(refund.mock.calls.map(([args]) => args)).toEqual([{ sum: 5 }]);
});

test('the plain `agent.cancel` stops a call on a worker', async () => {
  const work = gate();
  const { agent, local, addWorker } = fleet({ model: scriptedModel([call('work')]), tools: [tool('work', work.pass)] });
  await addWorker();
  await agent.start('Go.', { session });
  await work.reached;
  await local.cancel(session);
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'cancelled' });
  expect(work.pass.mock.calls[0][1].signal.aborted).toBe(true);
});
