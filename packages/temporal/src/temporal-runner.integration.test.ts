import { NativeConnection } from '@temporalio/worker';
import type { Agent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { waitTools } from '@x/runner';
import { checkSchedule, nextFiring } from '@x/runner/driver';
import { runnerContract } from '@x/runner/testing';
import { deleteOwner, postgresStore } from '@x/sessions';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { call, client, echo, eventually, fleet, pool, tool, workflowBundle } from '../test/setup.js';
import { temporalRunner } from './index.js';

const session = 's';

/** A connection takes only one worker of a task queue. */
async function runnerOf(agent: Agent, taskQueue = agent.name) {
  const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS });
  connections.push(connection);
  return temporalRunner(agent, { client, taskQueue, worker: { connection, workflowBundle } });
}
const connections = [];
afterAll(() => Promise.all(connections.map((connection) => connection.close())));

const store = () => postgresStore(pool, { tablePrefix: `t${crypto.randomUUID().replaceAll('-', '')}` });

for (const { name, run } of runnerContract({ runner: runnerOf, store })) test(name, run);

test("a wait is one of Temporal's timers", async () => {
  const model = scriptedModel([call('wait', { seconds: 86_400 })]);
  const { agent, addWorker, histories } = fleet({ model, tools: waitTools() });
  await addWorker();
  await agent.run('Wait.', { session });
  await eventually(async () => {
    const timer = (await histories(session))[0].history.events.at(-1).timerStartedEventAttributes;
    expect(Math.round(Number(timer.startToFireTimeout.seconds) / 3600)).toBe(24);
  });
});

test('a working runner finds a run that no workflow was told of', async () => {
  const { local, taskQueue } = fleet({
    name: 'support',
    model: scriptedModel([call('refund'), 'Done.']),
    tools: [tool('refund', () => 'ok', { needsApproval: true })],
  });
  const { approvals } = await local.run('Refund.', { session });
  await local.answer(session, approvals[0].id, 'allow-once');
  const runner = await runnerOf(local, taskQueue);
  onTestFinished(runner.stop);
  runner.work();
  await eventually(async () => expect((await local.session(session)).text).toBe('Done.'));
});

test("a schedule is one of Temporal's, with the embedded runner's times and none of its input", async () => {
  const { agent, taskQueue } = fleet({ model: echo() });
  onTestFinished(() => agent.unschedule('report'));
  const lines = ['0 9 * * MON-WED', '30 0 9 ? JUL *', '0 9 1,15 * 5', '*/20 8 * * 7', '0 9 */10 * *', '@weekly'];
  // Summer time leaves this one out once a year.
  const skipped = '30 2 8-14 3 *';
  for (const cron of [...lines, skipped]) {
    const schedule = { cron, timezone: cron === skipped ? 'America/New_York' : 'Asia/Kolkata', input: 'SECRET' };
    await agent.schedule('report', schedule);
    const stored = await checkSchedule('report', schedule);
    await eventually(async () => {
      const described = await client.schedule.getHandle(`${taskQueue}/schedule/report`).describe();
      const times = described.info.nextActionTimes.map(Number);
      const expected = await Promise.all([Date.now(), ...times.slice(0, -1)].map((time) => nextFiring(stored, time)));
      expect(times, cron).toEqual(expected);
      expect(JSON.stringify(described.action)).not.toContain('SECRET');
    });
  }
  for (const cron of ['0 9 L * *', '0 9 * * 5#2', '0 9 15W * *']) {
    await expect(agent.schedule('report', { cron, input: 'Go.' })).rejects.toMatchObject({ code: 'config' });
  }
});

test('the schedule of an owner who was deleted fires nothing, and is removed from Temporal', async () => {
  const model = echo();
  const { agent, addWorker, taskQueue } = fleet({ model });
  await agent.schedule('tick', { cron: '* * * * * *', input: 'Go.', owner: 'ann' });
  await deleteOwner(agent.store, 'ann');
  await addWorker();
  const schedule = client.schedule.getHandle(`${taskQueue}/schedule/tick`);
  await eventually(() => expect(schedule.describe()).rejects.toMatchObject({ name: 'ScheduleNotFoundError' }));
  expect(model.requests).toEqual([]);
});
