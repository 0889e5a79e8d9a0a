import { Client } from '@temporalio/client';
import { NativeConnection } from '@temporalio/worker';
import { AgentError, type AgentEvent, createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test, vi } from 'vitest';
import { call, client, echo, eventually, fleet, gate, tool, workflowBundle } from '../test/setup.js';
import { temporalAgent, temporalWorker } from './index.js';

const session = 's';
/** Unlike `join`, this wakes no workflow. */
const completed = (agent) => eventually(async () => expect((await agent.session(session)).status).toBe('completed'));

test('gives the result, the events and the messages that a run in process gives', async () => {
  const { agent, local, addWorker } = fleet(() => ({
    model: scriptedModel([{ text: 'Let me look.', ...call('look') }, 'It is sunny. 🌞']),
    tools: [tool('look', () => 'sun')],
  }));
  // Bundles the workflow itself, as it does for a user.
  await addWorker({ workflowBundle: undefined });
  const heard = async (events: AsyncIterable<AgentEvent>) => {
    const all = [];
    for await (const { session: _, position: __, key: ___, ...event } of events) {
      // A reply that ends within one batch arrives as one delta.
      if (event.type === 'text-delta' && all.at(-1)?.type === event.type) all.at(-1).text += event.text;
      else all.push(event);
    }
    return JSON.parse(JSON.stringify(all).replace(/"id":"[^"]+"/g, '"id":""'));
  };
  const remote = await heard(agent.stream('Weather?', { session }));
  expect(remote).toEqual(await heard(local.stream('Weather?', { session: 'here' })));
  expect(remote.at(-1).result.text).toBe('It is sunny. 🌞');
  const types = async (id: string) => (await agent.session(id)).entries.map(({ type }) => type);
  expect(await types(session)).toEqual(['queued-run', ...(await types('here'))]);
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
  await agent.start('Refund.', { session });
  await ending.reached;
  await agent.answer(session, (await agent.session(session)).approvals[0].id, 'allow-once');
  ending.open();
  await completed(agent);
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
  expect((await agent.join(session)).text).toBe('Followed.');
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
  const workflow = client.workflow.getHandle(`${taskQueue}/s`);
  await expect(workflow.result()).rejects.toMatchObject({ cause: { details: [{ error: { code: 'auth' } }] } });
  await expect(agent.join(session)).rejects.toMatchObject(failure);
  expect((await agent.run(undefined, { session })).text).toBe('Back.');
});

test('a run that Temporal could not be told of does not begin later', async () => {
  const { local, taskQueue } = fleet({ model: echo() });
  const lost = new Client({ connection: client.connection, namespace: 'missing' });
  const started = temporalAgent(local, { client: lost, taskQueue }).start('Go.', { session });
  await expect(started).rejects.toMatchObject({ code: 'temporal' });
  expect((await local.session(session)).dueAt).toBeUndefined();
});

test('two agents that share a session each take only their own runs', async () => {
  const work = gate();
  const first = fleet({ model: scriptedModel([call('work'), 'From the first.']), tools: [tool('work', work.pass)] });
  const second = fleet(() => ({ model: scriptedModel(['From the second.']), store: first.newStore() }));
  await Promise.all([first.addWorker(), second.addWorker()]);
  const results = [first.agent.run('Go.', { session })];
  await work.reached;
  results.push(second.agent.run('Go.', { session }));
  await eventually(() => second.histories(session));
  work.open();
  expect(await Promise.all(results)).toMatchObject([{ text: 'From the first.' }, { text: 'From the second.' }]);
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
  await agent.start(undefined, { session });
  await starting.reached;
  await agent.answer(session, approvals[0].id, 'allow-once');
  starting.open();
  await completed(agent);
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
  const apart = temporalAgent(createAgent({ model: echo() }), { client, taskQueue });
  await expect(apart.run('Hi.', { session: 'apart' })).rejects.toThrow('one store');
  expect(() => temporalAgent(local, { client, taskQueue: '' })).toThrow('taskQueue');
  expect(() => temporalAgent(local, { client, taskQueue, event: {} })).toThrow('Did you mean `events`?');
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

test("input that a worker's middleware masks stays in no log, although the client's agent has no middleware", async () => {
  const { agent, addWorker } = fleet({ model: echo() });
  await addWorker({}, { use: [{ wrapInput: (_, next) => next({ content: [{ type: 'text', text: 'Masked.' }] }) }] });
  expect((await agent.run('SECRET', { session })).text).toBe('re Masked.');
  expect(await agent.store.list()).toEqual([session]);
  expect(JSON.stringify(await agent.store.read(session))).not.toContain('SECRET');
});
