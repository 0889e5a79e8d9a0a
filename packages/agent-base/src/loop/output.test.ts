import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, has, mortal, setUp, shownText, tool } from '../../test/kit.js';
import { serve, sse } from '../../test/providers/server.js';
import { KEY, WIRES } from '../../test/providers/wires.js';
import { createAgent, memoryStore } from '../index.js';
import { resolveModel } from '../providers/index.js';

const output = z.object({ city: z.string(), days: z.number().default(1) });
const answer = (args) => call('final_answer', args);
const OSLO = { city: 'Oslo', days: 1 };

test('the answer comes after tools, validated, and its text is the JSON', async () => {
  const { run, events, model } = setUp([call('look'), { text: 'Here:', ...answer({ city: 'Oslo' }) }], {
    output,
    tools: [tool('look')],
  });
  const result = await run('Go');
  expect(result).toMatchObject({ output: OSLO, text: '{"city":"Oslo"}', toolCalls: [{ name: 'look' }] });
  expect(shownText(events)).toBe(result.text);
  expect(model.requests[0].tools.map(({ name }) => name)).toEqual(['look', 'final_answer']);
});

test.each(['{"city":"Oslo"}', '```json\n{"city":"Oslo"}\n```'])('the text %j counts too', async (text) => {
  expect((await setUp([text], { output }).run('Go')).output).toEqual(OSLO);
});

test('a wrong answer is corrected by asking again', async () => {
  const { run, sent } = setUp(['not json', answer({ city: 7 }), answer({ city: 'Oslo' })], { output });
  expect((await run('Go')).output).toEqual(OSLO);
  expect([sent(1).at(-1), sent(2).at(-1)]).toEqual([
    expect.stringContaining('not JSON'),
    expect.stringContaining('city:'),
  ]);
});

test('a run whose answer never fits fails, and can be resumed', async () => {
  const { run, model } = setUp(['a', 'b', 'c', answer({ city: 'Oslo' })], { output, retries: 2 });
  await expect(run('Go')).rejects.toMatchObject({ code: 'invalid_output' });
  expect(model.requests).toHaveLength(3);
  expect((await run()).output).toEqual(OSLO);
});

test('an answer beside other calls is not taken, since it cannot rest on their results', async () => {
  const both = { calls: [{ name: 'look' }, { name: 'final_answer', args: { city: 'Guess' } }] };
  expect((await setUp([both, answer({ city: 'Oslo' })], { output, tools: [tool('look')] }).run('Go')).output).toEqual(
    OSLO,
  );
});

test('it comes after a pause, a crash and a repeat, with its transforms', async () => {
  const store = memoryStore();
  const options = {
    output: z.object({ on: z.iso.date().transform((day) => new Date(day)) }),
    tools: [tool('pay', { needsApproval: true })],
  };
  const first = setUp([call('pay')], { ...options, store });
  await first.agent.answer('s', (await first.run('Go', { key: 'k' })).approvals[0].id, 'allow-once');
  await expect(
    setUp([answer({ on: '2030-01-02' })], { ...options, store: mortal(store, has('stop')) }).run(),
  ).rejects.toThrow();
  const { run, agent } = setUp([], { ...options, store });
  for (const result of [await run(), await run(), await run('Go', { key: 'k' }), await agent.result('s')]) {
    expect(result.output).toEqual({ on: new Date('2030-01-02') });
  }
});

const Tree = z.array(z.lazy(() => Tree));
test.each([
  [z.enum(['yes', 'no']), answer({ value: 'no' }), 'no'],
  [z.enum(['yes', 'no']), 'yes', 'yes'],
  [z.string(), '42', '42'],
  [z.number().nullable(), answer({ value: null }), null],
  [{ type: 'array', items: { type: 'number' } }, answer({ value: [1] }), [1]],
  [Tree, answer({ value: [[]] }), [[]]],
])('an answer need not be an object (%#)', async (output, line, value) => {
  const { run, model } = setUp([line], { output });
  expect((await run('Go')).output).toEqual(value);
  expect(JSON.stringify(model.requests[0].tools)).not.toContain('"#"');
});

test('middleware that narrows the tools keeps the means to answer, and what it makes of the answer is checked', async () => {
  const wrapStep = async (_, next) => ({
    ...(await next({ tools: [] })),
    content: [{ type: 'text', text: '[redacted]' }],
  });
  const { run, model } = setUp([answer({ city: 'Oslo' })], {
    output,
    retries: 0,
    use: [{ wrapStep }],
    tools: [tool('look')],
  });
  await expect(run('Go')).rejects.toMatchObject({ code: 'invalid_output' });
  expect(model.requests[0].tools).toMatchObject([{ name: 'final_answer' }]);
});

test.each([{ city: z.string() }, 'json', null])('an output that is no schema is refused (%#)', (output) => {
  expect(() => setUp([], { output })).toThrow(expect.objectContaining({ code: 'config' }));
});

describe.each(Object.entries(WIRES))('on %s', (_, wire) => {
  const final = (json) => sse(JSON.parse(JSON.stringify(wire.call(json)).replaceAll('"weather"', '"final_answer"')));

  test('a call, a wrong answer and a right one give the output', async () => {
    const { baseURL, requests } = await serve(sse(wire.call('{}')), final('{"city":7}'), final('{"city":"Oslo"}'));
    const agent = createAgent({
      model: resolveModel(wire.model, { baseURL, apiKey: KEY }),
      tools: [tool('weather')],
      output,
    });
    expect((await agent.run('Go')).output).toEqual(OSLO);
    expect(requests[0].raw).toMatch(/"final_answer".*"city"/);
    expect(requests[2].raw).toContain('does not fit its schema');
  });
});

test.each([{ answer: 'Oslo' }, {}, { value: null }, { value: ['Oslo'] }])('%j is no string', async (args) => {
  const { run } = setUp([answer(args), answer({ value: 'Oslo' })], { output: z.string() });
  expect((await run('Go')).output).toBe('Oslo');
});

test('an answer on which the schema throws goes back to the model', async () => {
  const link = z.object({ url: z.string().transform((text) => new URL(text)) });
  const { run, sent } = setUp([answer({ url: 'nowhere' }), answer({ url: 'https://example.com' })], { output: link });
  expect((await run('Go')).output.url.host).toBe('example.com');
  expect(sent().at(-1)).toContain('Invalid URL');
});

test('a schema that never settles does not outlast a cancellation', async () => {
  const controller = new AbortController();
  const stuck = output.refine(() => new Promise(() => controller.abort()));
  const running = setUp([answer(OSLO)], { output: stuck }).run('Go', { signal: controller.signal });
  await expect(running).rejects.toMatchObject({ code: 'cancelled' });
});
