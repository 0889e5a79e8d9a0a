import { textOf } from '@x/agent-base';
import { expect, test } from 'vitest';
import { call, filler, setUp, tool } from '../../test/kit.js';
import { compaction, pruning } from '../index.js';

const calls = Array.from({ length: 8 }, (_, n) => ({ name: 'read', args: { n } }));
const read = tool('read', ({ n }) => (n === 0 ? 'small' : `${filler(6000)}middle ${n}${filler(6000)}`));

test.each([
  ['known', {}],
  ['learnt from the overflow', { hideWindow: true }],
])('results that overflow a window that is %s are cut, and can be read back', async (_, options) => {
  const script = [
    () => ({ calls }),
    ({ messages }) =>
      call('read_output', { ref: /ref (\w+)/.exec(textOf(messages.at(-1).content))[1], find: 'middle' }),
    ({ messages }) => /middle \d/.exec(textOf(messages.at(-1).content))[0],
  ];
  const step = (request) => script.shift()(request);
  const { run, steps, emitted } = setUp({
    step,
    window: 16_000,
    tools: [read],
    use: [pruning(), compaction()],
    ...options,
  });
  expect((await run('Read them all.')).text).toBe('middle 7');
  const { messages, tools } = steps().at(-2);
  expect(messages.slice(0, 3).map(({ content }) => textOf(content))).toEqual(['Read them all.', '', 'small']);
  expect(tools.map(({ name }) => name)).toContain('read_output');
  expect(emitted('results_cut')).toHaveLength(1);
});

test('names no tool that the agent lacks, and folds what came before', async () => {
  const script = [call('read', { n: 1 }), call('read', { n: 2 }), { calls }, 'Done.'];
  const { run, steps, emitted } = setUp({
    step: () => script.shift(),
    window: 12_000,
    tools: [read],
    use: [compaction()],
  });
  expect((await run('Read.')).text).toBe('Done.');
  expect(textOf(steps().at(-1).messages.at(-1).content)).toMatch(/cut to fit the context window …/);
  expect(emitted('compacted')).toHaveLength(1);
});
