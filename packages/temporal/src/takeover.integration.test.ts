import { AgentError, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { McpHub } from '@x/mcp-hub';
import { McpServerBuilder } from '@x/mcp-server';
import { subAgents } from '@x/multi-agent';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call, client, eventually, fleet, gate, tool } from '../test/setup.js';

const session = 's';

/** Loses the first report of an activity that `isLost` picks, after the activity has done its work. */
function loseReport(isLost) {
  const lost = vi.fn(() => Promise.reject(new Error('The report was lost.')));
  const execute = async (input, next) => {
    const report = await next(input);
    return lost.mock.calls.length === 0 && isLost(report) ? lost() : report;
  };
  return { lost, interceptors: { activity: [() => ({ inbound: { execute } })] } };
}

test('a `plan` that is retried records its input once', async () => {
  const { lost, interceptors } = loseReport(() => true);
  const { agent, addWorker, logged } = fleet({ model: scriptedModel(['Hello.']) });
  await addWorker({ interceptors });
  expect((await agent.run('Hi.', { session })).text).toBe('Hello.');
  expect(lost).toHaveBeenCalledOnce();
  expect(await logged(session, 'input')).toHaveLength(1);
});

test('input is not lost when the store fails while it is recorded', async () => {
  let attempts = 0;
  const wrapInput = async (input, next) => {
    await input.commit();
    if (++attempts === 1) throw new AgentError('store', 'The database went away.');
    return next();
  };
  const { agent, addWorker, logged } = fleet({ model: scriptedModel(['Hello.']), use: [{ wrapInput }] });
  await addWorker();
  expect((await agent.run('Hi.', { session })).text).toBe('Hello.');
  expect(await logged(session, 'input')).toHaveLength(1);
});

test.each([
  ['completed', 'Hello.'],
  ['failed', new AgentError('quota', 'No credit.')],
])('a run that has %s is not begun again when the report of that is lost', async (status, reply) => {
  const { lost, interceptors } = loseReport((report) => report.ending);
  const onEnd = vi.fn();
  const { agent, addWorker, taskQueue } = fleet({ model: scriptedModel([reply, 'Unreached.']), use: [{ onEnd }] });
  await addWorker({ interceptors });
  const said = await agent.run('Hi.', { session }).then(
    ({ text }) => text,
    ({ message }) => message,
  );
  expect(said).toBe(reply.message ?? reply);
  expect((await agent.session(session)).status).toBe(status);
  await client.workflow
    .getHandle(`${taskQueue}/s`)
    .result()
    .catch(() => {});
  expect(lost).toHaveBeenCalledOnce();
  expect(onEnd).toHaveBeenCalledOnce();
});

test('a worker that shuts down finishes its call, and another finishes the run', async () => {
  const work = gate();
  const { agent, addWorker, logged } = fleet({
    model: scriptedModel([call('work')]),
    tools: [tool('work', work.pass)],
  });
  const stop = await addWorker();
  const result = agent.run('Go.', { session });
  await work.reached;
  const stopped = stop();
  await addWorker({}, { model: scriptedModel(['From the second.']) });
  work.open();
  await stopped;
  expect((await result).text).toBe('From the second.');
  expect(await logged(session, 'tool-result')).toMatchObject([{ status: 'ok' }]);
  expect(await logged(session, 'stop')).toMatchObject([{ outcome: 'completed' }]);
});

test('a heartbeat timeout neither cuts a call short nor counts as a cancellation', async () => {
  const work = gate();
  const model = scriptedModel([call('work'), 'Done.']);
  const { agent, addWorker, logged, histories } = fleet({ model, tools: [tool('work', work.pass)] }, 1000);
  const mute = (context) => {
    if (context.info.activityType === 'perform') Object.assign(context, { heartbeat: () => {} });
    return {};
  };
  await addWorker({ interceptors: { activity: [mute] } });
  await agent.start('Go.', { session });
  await work.reached;
  await eventually(async () => expect(JSON.stringify(await histories(session))).toContain('activityTaskTimedOut'));
  work.open();
  expect((await agent.join(session)).text).toBe('Done.');
  expect(work.pass).toHaveBeenCalledOnce();
  expect(await logged(session, 'tool-result')).toMatchObject([{ status: 'ok' }]);
  expect(await logged(session, 'stop')).toMatchObject([{ outcome: 'completed' }]);
});

test('a cancellation is recorded although the worker that had the run is gone', async () => {
  const work = gate();
  const { agent, addWorker } = fleet({ model: scriptedModel([call('work')]), tools: [tool('work', work.pass)] }, 2000);
  const stop = await addWorker();
  await agent.start('Go.', { session });
  await work.reached;
  const stopped = stop();
  work.open();
  await stopped;
  await agent.cancel(session);
  await addWorker();
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'cancelled' });
  expect((await agent.session(session)).status).toBe('cancelled');
});

test('a terminated workflow frees its session, which can be resumed', async () => {
  const work = gate();
  const model = scriptedModel([call('work'), 'Done.']);
  const { agent, addWorker, taskQueue } = fleet({ model, tools: [tool('work', work.pass)] }, 1000);
  await addWorker();
  await agent.start('Go.', { session });
  await work.reached;
  await client.workflow.getHandle(`${taskQueue}/s`).terminate();
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'temporal' });
  work.open();
  await eventually(async () => {
    const lease = await agent.store.acquire(session);
    await lease.release();
  });
  expect((await agent.run(undefined, { session })).text).toBe('Done.');
});

test('middleware sees one unbroken run, and MCP tools work', async () => {
  const add = tool('add', () => 'forty-two', { annotations: { readOnly: true } });
  const server = await new McpServerBuilder().withTools([add]).startOn(0);
  const hub = new McpHub();
  hub.addServer('maths', { url: server.url });
  onTestFinished(() => hub.close().then(server.close));
  const model = scriptedModel([({ tools }) => call(tools[0].name), ({ tools }) => call(tools[0].name), 'Done.']);
  const hooks = { onStart: vi.fn((scope) => scope.show('It is Tuesday.')), onEnd: vi.fn() };
  const { agent, addWorker } = fleet({ model, use: [hub, hooks] });
  await Promise.all([addWorker(), addWorker()]);
  await agent.run('Add.', { session });
  expect(model.requests[2].messages.map(({ content }) => textOf(content))).toEqual([
    'Add.',
    'It is Tuesday.',
    '',
    'forty-two',
    '',
    'forty-two',
  ]);
  await eventually(() => expect(hooks.onEnd).toHaveBeenCalled());
  expect([hooks.onStart.mock.calls.length, hooks.onEnd.mock.calls.length]).toEqual([1, 1]);
});

function family(childTool, parentTool, childAnswers = () => 'Found it.') {
  const spawn = call('spawn_agent', { name: 'scout', system_prompt: 'You scout.', task: 'Look.' });
  const model = scriptedModel(({ messages }) => {
    const step = (messages.length - 1) / 2;
    if (textOf(messages[0].content) === 'Look.') return step === 0 ? call('look') : childAnswers();
    return [spawn, call('work'), call('wait_agent'), textOf(messages.at(-1).content)][step];
  });
  return fleet(() => ({ model, tools: [tool('work', parentTool), tool('look', childTool)], use: [subAgents()] }));
}

test('a child works on from one activity to the next', async () => {
  const look = gate();
  const { agent, addWorker, logged } = family(look.pass, () => look.reached);
  await Promise.all([addWorker(), addWorker()]);
  const paths = new Set();
  const onEvent = ({ type, name, path }) => {
    paths.add(path);
    if (type === 'tool-started' && name === 'wait_agent') look.open();
  };
  expect((await agent.run('Go.', { session, onEvent })).text).toContain('Found it.');
  expect(paths).toContain('root/scout');
  expect(await logged(session, 'resume')).toEqual([]);
});

test("a worker that shuts down finishes a child's call, and the next resumes the child", async () => {
  const [look, work] = [gate(), gate()];
  const answers = vi.fn(() => (isFirstGone ? 'Found it.' : new Promise(() => {})));
  let isFirstGone = false;
  const { agent, addWorker, logged } = family(look.pass, work.pass, answers);
  const stop = await addWorker();
  const result = agent.run('Go.', { session });
  await Promise.all([work.reached, look.reached]);
  const stopped = stop();
  work.open();
  await eventually(async () => expect(await logged(session, 'tool-result')).toHaveLength(2));
  look.open();
  await stopped;
  isFirstGone = true;
  await addWorker();
  expect((await result).text).toContain('Found it.');
  const [, child] = await agent.store.list();
  expect(await logged(child, 'tool-result')).toMatchObject([{ status: 'ok' }]);
  expect(await logged(child, 'stop')).toMatchObject([{ outcome: 'completed' }]);
  expect(look.pass).toHaveBeenCalledOnce();
});
