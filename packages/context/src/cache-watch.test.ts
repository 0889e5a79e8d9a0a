import { createAgent, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { fetching, filler, setUp, tool } from '../test/kit.js';
import { cacheWatch, pruning } from './index.js';

const [a, b] = [tool('a'), tool('b')];

test.each([
  [{}, undefined],
  [{ model: scriptedModel(['Two.'], { id: 'other/model' }) }, ['model', 'scripted/model became other/model']],
  [{ tools: [a, tool('c')], instructions: 'Other.' }, ['tools', 'added c; removed b']],
  [{ tools: [b, a] }, ['tools', 'the order changed at b']],
  [{ tools: [a, { ...b, description: 'New.' }] }, ['tools', 'a description or a schema changed']],
  [{ instructions: 'It is 12:01.' }, ['instructions', 'at character 10, "It is 12:00." became "It is 12:01."']],
])('names the first change across a restart, case %#', async (change, expected) => {
  const store = memoryStore();
  const breaks = [];
  const onEvent = ({ name, data }) => name === 'cache-break' && breaks.push([data.part, data.detail]);
  for (const changed of [{}, change]) {
    const options = { model: scriptedModel(['One.']), tools: [a, b], instructions: 'It is 12:00.', ...changed };
    await createAgent({ ...options, store, use: [cacheWatch()] }).run('Go.', { session: 's', onEvent });
  }
  expect(breaks).toEqual(expected ? [expected] : []);
});

test('reports exactly the steps that pruning changed', async () => {
  const tools = [tool('fetch', () => filler(4000))];
  const { run, emitted } = setUp({ step: fetching(30), tools, use: [cacheWatch(), pruning()] });
  await run('Go.');
  expect(emitted('pruned')).toHaveLength(3);
  expect(emitted('cache-break').map(({ detail }) => detail.split(' from')[0])).toEqual([
    'added read_output',
    'pruning changed them',
    'pruning changed them',
  ]);
});

test('reports a message that was shown for one run', async () => {
  const once = { onStart: ({ session, show }) => session.messages.length === 1 && show('Hint.') };
  const { run, emitted } = setUp({ step: () => 'Done.', use: [once, cacheWatch()] });
  await run('One.');
  await run('Two.');
  expect(emitted('cache-break')).toMatchObject([{ part: 'messages', detail: expect.stringContaining('one run') }]);
});
