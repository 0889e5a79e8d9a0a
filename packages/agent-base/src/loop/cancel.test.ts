import { expect, test } from 'vitest';
import { call, calls, gate, setUp, tool } from '../../test/kit.js';
import { sleep } from '../index.js';

test('a cancellation aborts the calls that an earlier stop lets finish', async () => {
  const [began, stopped] = [gate(), gate()];
  const slow = tool('slow', { execute: (_, { signal }) => began.open() ?? sleep(Number.POSITIVE_INFINITY, signal) });
  const halt = tool('halt', { execute: (_, { stop }) => began.opened.then(() => stop('budget', 'Spent.')) });
  const { run, agent } = setUp([calls('slow', 'halt')], { tools: [slow, halt] });
  const onEvent = ({ type }) => type === 'tool-finished' && stopped.open();
  const running = run('Go', { onEvent }).catch((error) => error.code);
  await stopped.opened;
  expect(await agent.cancel('s')).toBe(true);
  expect(await running).toBe('cancelled');
});

test('a cancellation denies an approved call that a failed run has left', async () => {
  const pay = tool('pay', { needsApproval: true });
  let isDown = false;
  const use = [{ wrapTool: (_, next) => (isDown ? Promise.reject(new Error('Down')) : next()) }];
  const { run, agent } = setUp([call('pay'), 'Fine'], { tools: [pay], use });
  await agent.answer('s', (await run('Go')).approvals[0].id, 'allow-once');
  isDown = true;
  await expect(run()).rejects.toThrow('Down');
  isDown = false;
  expect([await agent.cancel('s'), await agent.cancel('s')]).toEqual([true, false]);
  await run('Never mind');
  expect(pay.runs).toEqual([]);
});
