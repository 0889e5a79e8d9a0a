import { memoryStore, textOf, toolResponse, toolResult } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { describe, expect, test } from 'vitest';
import { call, script as nesting, setUp, tool } from '../test/kit.js';
import { budget, defaultGuard, loopGuard, toolEnforcement } from './index.js';

const thinks = { reasoning: 'Hm.' };

test('nudges a blank reply twice, fails on the third, and can be resumed', async () => {
  const { run, nudges } = setUp([thinks, '', thinks, 'Done.'], [defaultGuard()]);
  await expect(run('Go.')).rejects.toMatchObject({ code: 'blank_reply' });
  expect(nudges()).toEqual(['blank', 'blank']);
  expect((await run()).text).toBe('Done.');
});

test('blank replies with work in between do not add up', async () => {
  const { run } = setUp(['', '', call('look'), '', 'Done.'], [defaultGuard()]);
  expect((await run('Go.')).text).toBe('Done.');
});

test('can switch thinking off for the rest of the run', async () => {
  const script = [thinks, thinks, thinks, call('look'), 'Done.', 'Again.'];
  const { run, model } = setUp(script, [defaultGuard({ thinkingOff: true })]);
  await run('Go.');
  await run('More.');
  expect(model.requests.map((request) => request.reasoning ?? '-').join()).toBe('-,-,-,none,none,-');
});

test.each([
  ['rejected', call('look', '{broken')],
  ['cut', { ...call('look', '{"a":'), finish: 'length' }],
])('asks again for a %s call, and withholds the claim that it ran', async (_, bad) => {
  const { run, nudges, model } = setUp([bad, 'I looked.', call('look'), 'Done.'], [defaultGuard()]);
  expect((await run('Go.')).text).toBe('Done.');
  expect(nudges()).toEqual(['rejected-call']);
  expect(JSON.stringify(model.requests.at(-1))).not.toContain('I looked.');
});

test('a model that gives up on a rejected call is asked only once', async () => {
  const { run } = setUp([call('missing'), 'I cannot.', 'I cannot.'], [defaultGuard()]);
  expect((await run('Go.')).text).toBe('I cannot.');
});

test('nudges once before the kernel stops a repeating run', async () => {
  const { run, nudges } = setUp(() => call('look'), [defaultGuard()]);
  await expect(run('Go.')).rejects.toMatchObject({ code: 'repeating' });
  expect(nudges()).toEqual(['repeat']);
});

describe('a failing tool', () => {
  const throws = () => Promise.reject(new Error('disk is full'));
  const thrice = [1, 2, 3].map((n) => call('save', { n }));

  test.each([
    [3, {}],
    [1, { maxToolFailures: 1 }],
  ])('stops the run after %i steps', async (steps, options) => {
    const { run, model } = setUp(thrice, [defaultGuard(options)], { tools: [tool('save', throws)] });
    await expect(run('Go.')).rejects.toMatchObject({
      code: 'tool_failing',
      message: expect.stringMatching(/save.*disk is full/),
    });
    expect(model.requests).toHaveLength(steps);
  });

  test('is one whose errors differ only by a request id', async () => {
    const save = tool('save', ({ n }) => Promise.reject(new Error(`Upstream is down (req_a${n}f).`)));
    const { run } = setUp(thrice, [defaultGuard()], { tools: [save] });
    await expect(run('Go.')).rejects.toMatchObject({ code: 'tool_failing' });
  });

  test.each([
    ['a non-zero exit', tool('save', () => toolResponse({ tool: 'save', success: false, status: 1 }))],
    ['a refusal by its check', tool('save', () => 'ok', { check: throws })],
    ['a denial', tool('save', throws, { needsApproval: true })],
    ['a new error for each new argument', tool('save', ({ n }) => Promise.reject(new Error(`No folder ${n}.`)))],
    ['a success in between', tool('save', ({ n }) => (n === 2 ? 'ok' : throws()))],
  ])('is not %s', async (_, save) => {
    const { run } = setUp([...thrice, 'Done.'], [defaultGuard()], { tools: [save], approve: () => 'deny' });
    expect((await run('Go.')).text).toBe('Done.');
  });
});

describe('the judge', () => {
  const verdict = (done, reason = '') => JSON.stringify({ done, reason });

  test('sees the last five requests, the calls and the reply, and nudges with its reason', async () => {
    const store = memoryStore();
    const earlier = setUp(() => 'Fine.', [], { store });
    for (const n of [1, 2, 3, 4, 5]) await earlier.run(`request ${n}`);
    const model = scriptedModel([verdict(false, 'Paris is missing.'), verdict(true)]);
    const script = [call('look', { city: 'Oslo' }), { text: 'Oslo: ', finish: 'length' }, 'rain.', 'Both: rain.'];
    const agent = setUp(script, [defaultGuard({ judge: { model } })], { store });
    expect((await agent.run('request 6')).text).toBe('Both: rain.');
    const seen = textOf(model.requests[0].messages[0].content);
    expect(seen.match(/request \d/g)).toEqual([2, 3, 4, 5, 6].map((n) => `request ${n}`));
    expect(seen).toContain('look({"city":"Oslo"}): ok');
    expect(seen).toContain('Oslo: rain.');
    expect(textOf(agent.model.requests.at(-1).messages.at(-1).content)).toContain('Paris is missing.');
  });

  test.each([
    [true, 0, ['judge_failed']],
    [false, 3, [...Array(4).fill('judge_failed'), 'guard_exhausted']],
  ])('that times out, with failOpen %s', async (failOpen, nudged, warned) => {
    const judge = { model: scriptedModel(() => new Promise(() => {})), timeoutMs: 5, failOpen };
    const { run, nudges, warnings } = setUp(() => 'Done.', [defaultGuard({ judge })]);
    expect((await run('Go.')).text).toBe('Done.');
    expect(nudges()).toHaveLength(nudged);
    expect(warnings()).toEqual(warned);
  });

  test('is budgeted', async () => {
    const shared = budget({ tokens: 100_000, per: 'shared' });
    const usage = { input: 100, output: 1 };
    const script = [
      { text: 'Done.', usage },
      { text: verdict(true), usage },
    ];
    await setUp(script, [defaultGuard({ judge: true }), shared]).run('Go.');
    expect(shared.spent().tokens).toBe(202);
  });
});

test("a guard of one's own keeps its counts across a restart", async () => {
  const seen = [];
  const cites = () =>
    loopGuard({
      name: 'cites',
      check({ input, nudges, calledTools }) {
        seen.push([textOf(input), nudges, calledTools]);
        return nudges < 2 ? { action: 'nudge', message: 'Cite.' } : { action: 'fail', message: 'No source.' };
      },
    });
  const options = { store: memoryStore(), tools: [tool('look', undefined, { needsApproval: true })] };
  const { approvals } = await setUp(['A.', call('look')], [cites()], options).run('Go.');
  const { agent, run } = setUp(['B.', 'C.'], [cites()], options);
  await agent.answer('s', approvals[0].id, 'allow-once');
  await expect(run()).rejects.toMatchObject({ code: 'guard', message: 'No source.' });
  expect(seen).toEqual([0, 1, 2].map((nudges) => ['Go.', nudges, nudges > 0]));
});

test('a returned failure that reads like a throw, as those of MCP servers do, does not stop the run', async () => {
  const tools = [tool('read', ({ n }) => toolResult(`Error: ENOENT ${n}`, { status: 'error' }))];
  const { run } = setUp([...[1, 2, 3].map((n) => call('read', { n })), 'Not found.'], [defaultGuard()], { tools });
  expect((await run('Go.')).text).toBe('Not found.');
});

describe('with `output`', () => {
  const output = { type: 'object', properties: { draft: { type: 'string' } }, required: ['draft'] };
  const answer = call('final_answer', { draft: "I'll send the file today." });

  test('an answer stands, also after one that was rejected, and whatever it quotes', async () => {
    for (const before of [[], [call('final_answer', '{broken')]]) {
      const { run, nudges } = setUp([...before, answer], [defaultGuard(), toolEnforcement()], { output });
      expect((await run('Go.')).output).toEqual({ draft: "I'll send the file today." });
      expect(nudges()).toEqual([]);
    }
  });

  test('a promise in prose is still withheld, and the judge sees the answer and nested calls', async () => {
    const model = scriptedModel([JSON.stringify({ reason: '', done: true })]);
    const tools = [nesting(tool('look'), [{ n: 1 }])];
    const use = [defaultGuard({ judge: { model } }), toolEnforcement()];
    const { run, nudges } = setUp(["I'll check the weather.", call('script'), answer], use, { output, tools });
    expect((await run('Go.')).status).toBe('completed');
    expect(nudges()).toEqual(['nudge']);
    expect(textOf(model.requests[0].messages[0].content)).toMatch(/script\(.*look\(.*send the file/s);
  });
});

test('a nested call that throws or is rejected is the business of the tool that made it', async () => {
  const inner = tool('look', () => Promise.reject(new Error('No.')), { input: { type: 'object', required: ['n'] } });
  const use = [defaultGuard({ maxToolFailures: 1 })];
  const { run, nudges } = setUp([call('script'), 'Done.'], use, { tools: [nesting(inner, [{ n: 1 }, {}])] });
  expect((await run('Go.')).text).toBe('Done.');
  expect(nudges()).toEqual([]);
});
