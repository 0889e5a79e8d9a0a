import { expect, test } from 'vitest';
import { call, calls, gate, setUp, tool } from '../../test/kit.js';
import { createAgent, sleep } from '../index.js';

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

/** Another process: it shares the store's data and nothing else. */
const elsewhere = ({ store, options }) => createAgent({ ...options, store: { ...store } });

test.for(['new', 'completed', 'paused'])('a cancellation ends a stuck wrapInput in a %s session', async (status) => {
  const stuck = gate();
  const hang = ({ content }, next) => (content[0].text === 'Hang' ? new Promise(() => stuck.open()) : next());
  const script = status === 'paused' ? [call('pay'), 'Fine'] : ['Fine', 'Fine'];
  const { run, agent } = setUp(script, { tools: [tool('pay', { needsApproval: true })], use: [{ wrapInput: hang }] });
  if (status !== 'new') await run('Go');
  const running = run('Hang').catch((error) => error.code);
  await stuck.opened;
  await elsewhere(agent).cancel('s');
  expect(await running).toBe('cancelled');
  expect((await run('Again')).text).toBe('Fine');
});

test('cancelling a queued run ends its stuck wrapInput', async () => {
  const stuck = gate();
  const { agent } = setUp([], { use: [{ wrapInput: () => new Promise(() => stuck.open()) }] });
  const key = await agent.enqueue('s', 'Go');
  const handle = await agent.open({ session: 's', due: true });
  const beginning = handle.begin().catch((error) => error.code);
  await stuck.opened;
  expect(await elsewhere(agent).cancel('s', { key })).toBe(true);
  expect(await beginning).toBe('cancelled');
  await handle.close();
});

test('a cancellation frees the lease of a completed run whose onEnd is stuck, and the answer stands', async () => {
  const stuck = gate();
  const hooks = [() => new Promise(() => stuck.open())];
  const { run, agent } = setUp(['Fine'], { use: [{ onEnd: () => hooks.pop()?.() }] });
  const running = run('Go');
  await stuck.opened;
  expect(await elsewhere(agent).cancel('s')).toBe(false);
  expect((await running).text).toBe('Fine');
  expect((await run()).text).toBe('Fine');
});

test('cancelling an unknown session is an error, and does not create it', async () => {
  const { agent } = setUp([]);
  await expect(agent.cancel('s')).rejects.toMatchObject({ code: 'unknown_session' });
  expect(await agent.store.list()).toEqual([]);
});
