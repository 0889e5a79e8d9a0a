import { expect, test } from 'vitest';
import { call, setUp } from '../test/kit.js';
import { toolEnforcement } from './index.js';

const PROMISE = "I'll check the weather.";

test.each([
  [PROMISE, true],
  ['Sure! Let me quickly look that up for you.', true],
  ['I’m going to run the tests now.', true],
  ['I have sent the email.', true],
  ['<tool_call>{"name":"look"}</tool_call>', true],
  ['It is 4. Let me know if you need more.', false],
  ["If you like, I'll check the forecast too.", false],
  ["I'll write a poem: roses are red.", false],
  ['Try:\n```\n// I will run this first\n```', false],
])('%s', async (text, isWithheld) => {
  const { run } = setUp([text, 'Other.'], [toolEnforcement()]);
  expect((await run('Go.')).text).toBe(isWithheld ? 'Other.' : text);
});

test('withholds three times, then lets the reply stand with a warning', async () => {
  const { run, events, warnings } = setUp(() => PROMISE, [toolEnforcement()]);
  expect((await run('Go.')).text).toBe(PROMISE);
  expect(events.filter((event) => event.type === 'attempt-discarded')).toHaveLength(3);
  expect(warnings()).toEqual(['guard_exhausted']);
});

test.each([
  [false, PROMISE],
  [true, 'Other.'],
])('after the session has called a tool, with everyRun %s', async (everyRun, text) => {
  const { run } = setUp([call('look'), 'Done.', PROMISE, 'Other.'], [toolEnforcement({ everyRun })]);
  await run('Go.');
  expect((await run('More.')).text).toBe(text);
});

test('asks for no call when there are no tools', async () => {
  expect((await setUp([PROMISE], [toolEnforcement()], { tools: [] }).run('Go.')).text).toBe(PROMISE);
});

test.each(["Let's check: 2 + 2 is 4.", "I'll run through the options. Use ls.", "I'll call this number x. It is 4."])(
  'a figure of speech is no action: %s',
  async (text) => {
    const { run, nudges } = setUp(() => text, [toolEnforcement()]);
    await run('Go.');
    expect(nudges()).toEqual([]);
  },
);
