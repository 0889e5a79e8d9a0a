import { readFileSync } from 'node:fs';
import { Worker } from '@temporalio/worker';
import { AgentError } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { client, echo, fleet, workflowBundle } from '../../test/setup.js';

const session = 's';
const input = 'temporal-input/1';
const content = [{ type: 'text', text: 'Hi.' }];
const format1 = (...bodies) => bodies.map((body) => ({ v: 1, at: 1, ...body }));

function finish(taskQueue: string, job: object) {
  const args = [{ v: 1, session, heartbeatTimeoutMs: 10_000, ...job }];
  return client.workflow.execute('agentRun', { taskQueue, workflowId: `${taskQueue}/${session}`, args });
}

test.each(['paused', 'cancelled'])('the history of a %s run, recorded in format 1, replays', async (name) => {
  const history = JSON.parse(readFileSync(new URL(`../../test/format-1/${name}.json`, import.meta.url), 'utf8'));
  await expect(Worker.runReplayHistory({ workflowBundle }, history)).resolves.toBeUndefined();
});

test.each([
  ['waits in the store', []],
  [
    'was recorded but not deleted',
    [
      { type: 'note', key: 'temporal:input', value: { parcel: input, from: 0 } },
      { type: 'start' },
      { type: 'input', source: 'user', content },
    ],
  ],
])('input that %s begins one run, also for an agent that has a name by now', async (_, begun) => {
  const { agent, addWorker, logged, taskQueue } = fleet({ name: 'support', model: echo() });
  await agent.store.append(input, format1({ type: 'queued', when: 'end', content }), { at: 0 });
  await agent.store.append(session, format1(...begun), { at: 0 });
  await addWorker();
  await finish(taskQueue, { input });
  expect((await agent.join(session)).text).toBe('re Hi.');
  expect(await logged(session, 'input')).toHaveLength(1);
  expect(await agent.store.list()).toEqual([session]);
});

test('a workflow with no input revives a failed run, unless an answer started it', async () => {
  const { local, addWorker, taskQueue } = fleet({ model: scriptedModel([new AgentError('auth', 'No.'), 'Back.']) });
  await expect(local.run('Hi.', { session })).rejects.toThrow('No.');
  await addWorker();
  await expect(finish(taskQueue, { begun: true })).rejects.toMatchObject({ cause: { type: 'AgentError' } });
  await finish(taskQueue, {});
  expect((await local.session(session)).text).toBe('Back.');
});
