import { textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { waitTools } from '@x/runner';
import { expect, test } from 'vitest';
import { call, client, echo, eventually, fleet, gate, tool } from '../test/setup.js';

const session = 's';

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

test('aborting ends a run that no worker takes, and a worker that comes later does not begin it', async () => {
  const model = echo();
  const { agent, addWorker, histories, taskQueue } = fleet({ model });
  const controller = new AbortController();
  const result = agent.run('Go.', { session, signal: controller.signal });
  await eventually(() => histories(session));
  controller.abort();
  await expect(result).rejects.toMatchObject({ code: 'cancelled', session });
  await addWorker();
  await client.workflow.getHandle(`${taskQueue}/s`).result();
  await expect(agent.join(session)).rejects.toMatchObject({ code: 'cancelled' });
  expect(model.requests).toEqual([]);
});

test("cancelling the workflow, as Temporal's UI does, cancels a run that is queued, in a call or asleep", async () => {
  const work = gate();
  const { agent, addWorker, taskQueue } = fleet({
    model: scriptedModel(({ messages }) => call(textOf(messages[0].content), { seconds: 1000 })),
    tools: [tool('work', work.pass), ...waitTools()],
  });
  const workflow = (id) => client.workflow.getHandle(`${taskQueue}/${id}`);
  await agent.start('work', { session: 'queued' });
  await workflow('queued').cancel();
  await addWorker();
  await agent.start('work', { session: 'calling' });
  await Promise.all([work.reached, agent.run('wait', { session: 'asleep' })]);
  await Promise.all([workflow('calling').cancel(), workflow('asleep').cancel()]);
  for (const id of ['queued', 'calling', 'asleep']) {
    await expect(workflow(id).result()).rejects.toMatchObject({ cause: { name: 'CancelledFailure' } });
    await expect(agent.join(id)).rejects.toMatchObject({ code: 'cancelled' });
  }
  expect(work.pass).toHaveBeenCalledOnce();
});

test('a workflow that is terminated before it begins fails its caller, and its run can be resumed', async () => {
  const { agent, addWorker, taskQueue } = fleet({ model: echo() });
  await Promise.all([
    expect(agent.run('Go.', { session })).rejects.toMatchObject({ code: 'temporal' }),
    eventually(() => client.workflow.getHandle(`${taskQueue}/s`).terminate()),
  ]);
  await addWorker();
  expect((await agent.run(undefined, { session })).text).toBe('re Go.');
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
