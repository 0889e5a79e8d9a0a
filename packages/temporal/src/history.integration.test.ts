import { Worker } from '@temporalio/worker';
import { NO_USAGE } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test, vi } from 'vitest';
import { call, fleet, tool, workflowBundle } from '../test/setup.js';

const session = 's';

/** Every string in a history, with its payloads as text. */
function textsOf(value: unknown): string[] {
  if (value instanceof Uint8Array) return [Buffer.from(value).toString()];
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsOf) : [];
}

test('a run of 2,000 steps stays far within the limits of 51,200 events, 50 MB and 2 MB a payload', async () => {
  let step = 0;
  const generate = async () => {
    const look = { type: 'tool-call', id: `c${++step}`, name: 'look', arguments: `{"step":${step}}` };
    return { content: [step < 2000 ? look : { type: 'text', text: 'Done.' }], finish: 'stop', usage: NO_USAGE };
  };
  const onStart = vi.fn();
  const { agent, addWorker, histories } = fleet({
    model: { id: 'test/counting', generate },
    tools: [tool('look', () => 'x'.repeat(2000), { annotations: { readOnly: true } })],
    use: [{ onStart }],
    maxSteps: 2000,
  });
  await addWorker();
  expect((await agent.run('Go.', { session })).text).toBe('Done.');
  expect((await agent.session(session)).run.steps).toBe(2000);
  expect(onStart).toHaveBeenCalledOnce();

  const all = await histories(session);
  const largest = {
    events: Math.max(...all.map(({ history }) => history.events.length)),
    bytes: Math.max(...all.map(({ bytes }) => bytes)),
    payload: Math.max(...all.map(({ history }) => Math.max(...textsOf(history).map((text) => text.length)))),
  };
  console.log(`2,000 steps: ${all.length} executions; the largest has ${JSON.stringify(largest)}`);
  expect(all.length).toBeGreaterThan(1);
  expect(largest.events).toBeLessThan(1100);
  expect(largest.bytes).toBeLessThan(500_000);
  expect(largest.payload).toBeLessThan(1000);
  await Worker.runReplayHistory({ workflowBundle }, all[1].history);
}, 600_000);

test('no content reaches the history, whatever its size', async () => {
  const large = `SECRET ${'é🌞'.repeat(1_000_000)}`;
  const { agent, addWorker, histories } = fleet({
    model: scriptedModel([call('send', { body: large }), large, { text: 'SECRET refusal', finish: 'refusal' }]),
    tools: [tool('send', () => large, { needsApproval: true })],
  });
  await addWorker();
  const seen = [];
  const look = async () => seen.push(...textsOf(await histories(session)));

  const paused = await agent.run(large, { session });
  expect(paused.approvals[0].args.body === large).toBe(true);
  await look();
  await agent.steer(session, large);
  await agent.answer(session, paused.approvals[0].id, 'allow-once');
  expect((await agent.join(session)).text === large).toBe(true);
  await look();
  await expect(agent.run('SECRET', { session })).rejects.toThrow('SECRET refusal');
  await look();

  expect(seen.join()).toContain('"session":"s"');
  expect(seen.filter((text) => text.includes('SECRET') || text.length > 2000)).toEqual([]);
});
