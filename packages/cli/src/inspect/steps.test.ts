import { createAgent, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { teamSession } from '../../test/inspect-sessions.js';
import { readAgents } from './agents.js';
import { workingClock } from './format.js';
import { renderSession } from './page.js';
import { readSteps } from './steps.js';

const stepsOf = async (store, session) => readSteps(await readAgents(store, session));
const costOf = (steps) => steps.reduce((sum, { cost = 0 }) => sum + cost, 0);

test("shows a child's work once, without the conversation that it was forked from", async () => {
  const steps = await stepsOf(await teamSession(), 'build');
  const told = steps.filter(({ path, kind }) => path === 'root/scout' && kind !== 'run');
  expect(told.map(({ kind, status }) => [kind, status].join(' ').trim()).sort()).toEqual([
    'approval allow-once',
    'input',
    'model',
    'model',
    'tool ok',
  ]);
  expect(steps.filter(({ kind }) => kind === 'approval')).toHaveLength(1);
  expect(steps.filter(({ isProblem }) => isProblem)).toMatchObject([{ kind: 'model', status: 'server' }]);
  // Fresh, cached and output tokens at each model's prices.
  expect(costOf(steps)).toBeCloseTo((5000 * 3 + 8000 * 0.3 + 300 * 15 + (5000 * 1 + 2000 * 0.1 + 100 * 5)) / 1e6, 8);
});

test('counts a child whose log is gone, and shows a child alone', async () => {
  const store = await teamSession();
  const cost = costOf(await stepsOf(store, 'build'));
  const [child] = await store.list({ after: 'build/' });
  expect((await stepsOf(store, child)).filter(({ request }) => request)).toHaveLength(2);
  await store.delete(child);
  expect(costOf(await stepsOf(store, 'build'))).toBeCloseTo(cost, 8);
});

test('leaves out a session that is only named like a child, and guesses no price', async () => {
  const store = memoryStore();
  const agent = createAgent({ model: scriptedModel(() => 'Hello.'), store });
  await agent.run('Mine.', { session: 'team' });
  await agent.run('Theirs.', { session: 'team/7' });
  const page = await renderSession(store, 'team');
  expect([page.includes('Mine.'), page.includes('Theirs.')]).toEqual([true, false]);
  expect(page).toContain('no known price: scripted/model');
  await expect(renderSession(store, 'nobody')).rejects.toMatchObject({ code: 'unknown_session' });
});

test('lays tries that were logged together end to end, and leaves idle time off the clock', async () => {
  const store = memoryStore();
  const request = {
    v: 1,
    type: 'request',
    purpose: 'step',
    model: 'm',
    usage: { input: 0, output: 0, cachedInput: 0 },
  };
  const entries = [
    { v: 1, at: 0, type: 'start' },
    { ...request, at: 500, ms: 200, error: 'server' },
    { ...request, at: 500, ms: 300 },
    { ...request, at: 90_000, ms: 100 },
  ];
  await store.append('s', entries, { at: 0 });
  expect(workingClock(await stepsOf(store, 's'))).toEqual({ starts: [0, 200, 500], total: 600 });
});
