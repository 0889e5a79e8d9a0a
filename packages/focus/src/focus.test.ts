import { AgentError, createAgent, defineTool, fallback, textOf } from '@x/agent-base';
import { resolveModel } from '@x/agent-base/providers';
import { scriptedModel } from '@x/agent-base/testing';
import fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { seed } from '../../../scripts/seed.mjs';
import { serve, sse } from '../../agent-base/test/providers/server.js';
import { WIRES } from '../../agent-base/test/providers/wires.js';
import { Focus } from './index.js';

const rating = z.object({ stars: z.number().max(5), note: z.string().optional() });
const saying = (...script) => new Focus(scriptedModel(script), 'Rate it.');
const read = async (text, schema) => (await saying(text).ask('x', schema, { reasks: 0 })).result;

describe.each(Object.entries(WIRES))('on the %s wire', (name, wire) => {
  test('re-asks, streams, and maps null back to absent', async () => {
    const { baseURL, requests } = await serve(sse(wire.say('{"stars":9}')), sse(wire.say('{"stars":3,"note":null}')));
    const partials = [];
    const focus = new Focus(resolveModel(wire.model, { baseURL, apiKey: 'key' }), 'Rate it.');
    const { result } = await focus.ask('Fine.', rating, { onPartial: (partial) => partials.push(partial) });
    expect(result).toStrictEqual({ stars: 3 });
    expect(partials).toStrictEqual([{ stars: 9 }, { stars: 3 }]);
    expect(requests[1].raw).toContain('stars: Too big');
    const { response_format, text, output_config, generationConfig } = requests[0].body;
    const format = response_format?.json_schema ?? text?.format ?? output_config?.format;
    const schema = format?.schema ?? generationConfig.responseJsonSchema;
    const isStrict = name === 'chat' || name === 'responses';
    expect(schema.required).toEqual(isStrict ? ['stars', 'note'] : ['stars']);
    if (isStrict) expect(schema.properties.note.anyOf).toContainEqual({ type: 'null' });
  });
});

test('a closing think tag inside the answer is text', async () => {
  const answer = { stars: 2, note: '</think>{}' };
  expect(await read(JSON.stringify(answer), rating)).toEqual(answer);
});

test('fails before it pays if the model cannot read the input', async () => {
  const { baseURL, requests } = await serve(sse(WIRES.chat.say('{"stars":3}')));
  const textOnly = resolveModel('groq/openai/gpt-oss-120b', { baseURL, apiKey: 'key' });
  const focus = new Focus(textOnly, 'Rate it.');
  const scan = { type: 'image', mediaType: 'image/png', data: 'aW1hZ2U=' };
  for (const _ of [1, 2]) await expect(focus.ask(scan, rating)).rejects.toThrow('cannot read images');
  expect(requests).toEqual([]);
  const either = new Focus(fallback([textOnly, scriptedModel(['{"stars":1}'])]), 'Rate it.');
  expect((await either.ask(scan, rating)).result).toEqual({ stars: 1 });
});

test('the usage has every request', async () => {
  const usage = { input: 10, output: 2 };
  const answer = await saying({ text: '{"stars":9}', usage }, { text: '{"stars":3}', usage }).ask('x', rating);
  expect(answer).toEqual({
    result: { stars: 3 },
    rawResponse: '{"stars":3}',
    usage: { input: 20, output: 4, cachedInput: 0 },
  });
});

test.each([
  ['valibot', v.object({ stars: v.pipe(v.number(), v.maxValue(5)), note: v.optional(v.string()) })],
  [
    'JSON Schema',
    {
      type: 'object',
      properties: { stars: { type: 'number', maximum: 5 }, note: { type: 'string' } },
      required: ['stars'],
    },
  ],
])('takes %s', async (_, schema) => {
  const model = scriptedModel(['{"stars":9}', '{"stars":3,"note":null}']);
  expect((await new Focus(model, '').ask('x', schema)).result).toStrictEqual({ stars: 3 });
  expect(model.requests[0].output.schema.properties.stars.maximum).toBe(5);
});

test.each([
  ['{"value":["a"]}', z.array(z.string()), ['a']],
  ['["a"]', z.array(z.string()), ['a']],
  ['{"value":[3,4]} as in [1]', z.array(z.number()), [3, 4]],
  ['{"value":"b"}', z.enum(['a', 'b']), 'b'],
  ['{"value":null}', z.string().nullable(), null],
  ['{"value":{"value":1}}', z.object({ value: z.number() }).nullable(), { value: 1 }],
])('a root that is no object: %s', async (text, schema, expected) => {
  expect(await read(text, schema)).toEqual(expected);
});

test('references to a wrapped root follow it', async () => {
  const model = scriptedModel(['{"value":[[],[[]]]}']);
  const { result } = await new Focus(model, '').ask('x', { type: 'array', items: { $ref: '#' } });
  expect(result).toEqual([[], [[]]]);
  const { properties, $defs } = model.requests[0].output.schema;
  expect($defs.__root.items).toEqual(properties.value);
});

test('a null stays where the schema allows it, in lists, unions and recursion', async () => {
  const node = z.object({
    kept: z.string().nullish(),
    count: z.coerce.number().optional(),
    size: z.number().default(7),
    shape: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('a'), x: z.string().optional() }),
      z.object({ kind: z.literal('b'), x: z.string().nullable() }),
    ]),
    get children() {
      return z.array(node).optional();
    },
  });
  const nulls = { kept: null, count: null, size: null };
  const child = { ...nulls, shape: { kind: 'b', x: null }, children: null };
  expect(
    await read(JSON.stringify({ ...nulls, shape: { kind: 'a', x: null }, children: [child] }), node),
  ).toStrictEqual({
    kept: null,
    size: 7,
    shape: { kind: 'a' },
    children: [{ kept: null, size: 7, shape: { kind: 'b', x: null } }],
  });
});

test('finds any object among fences and prose', async () => {
  const around = fc.constantFrom(
    ['', ''],
    ['```json\r\n', '\r\n```'],
    ['Sure {really}, see [1]:\n```\n', '\n```\nIt\'s "done.'],
    ['<think>{"stars":1}</think>', ''],
    ['Perhaps {"stars":1}.\n</think>\n\n', ''],
    ['{"stars":1} is too few</think>', ''],
  );
  const property = fc.asyncProperty(fc.string(), around, async (note, [before, after]) => {
    expect(await read(before + JSON.stringify({ stars: 2, note }) + after, rating)).toEqual({ stars: 2, note });
  });
  await fc.assert(property, { seed });
});

test.each([
  ['a part of broken JSON', '{"inner":{"stars":2}, "more": '],
  ['a part of an object with bare keys', '{stars: 5, earlier: {"stars":2}}'],
  ['a part of an object with single quotes', `{'stars': 5, 'earlier': {"stars":2}}`],
  ['a part of an object with a comment', '{ // mine\n"stars": 5, "earlier": {"stars":2}}'],
  ['one of two answers', '{"stars":1} or {"stars":2}'],
  ['an item of a list', 'Here: [{"stars":1}]'],
  ['endless nesting', '['.repeat(200_000)],
])('does not take %s', async (_, text) => {
  await expect(read(text, rating)).rejects.toMatchObject({ code: 'parse', rawResponse: text });
});

test('gives up after two re-asks, with the text and the usage', async () => {
  const model = scriptedModel(['', 'No.', '{"stars":8}'].map((text) => ({ text, usage: { input: 5 } })));
  const error = await new Focus(model, '').ask('x', rating).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'parse', rawResponse: '{"stars":8}', usage: { input: 15 } });
  expect(error.message).toContain('stars');
});

test.each([
  ['refusal', { text: 'No.', finish: 'refusal' }, {}],
  ['truncated', { text: '{"stars":1}', finish: 'length' }, {}],
  ['model', new Error('broken'), {}],
  ['auth', new AgentError('auth', 'Bad key.'), {}],
  ['timeout', () => new Promise(() => {}), { timeoutMs: 5 }],
  ['cancelled', '{"stars":1}', { signal: AbortSignal.abort() }],
  ['config', '{"stars":1}', { reasks: Number.NaN }],
])('fails with the code %s', async (code, step, options) => {
  await expect(saying(step).ask('x', rating, options)).rejects.toMatchObject({ code });
});

test.each([
  [' '],
  [undefined],
  [{}],
  [Buffer.from('x')],
  [[1]],
  [{ body: Buffer.from('x') }],
  [{ body: Promise.resolve('x') }],
])('refuses the input %o', async (input) => {
  await expect(saying().ask(input, rating)).rejects.toMatchObject({ code: 'invalid_input' });
});

test('labels fields, which cannot end themselves', async () => {
  const model = scriptedModel(['{"stars":1}']);
  await new Focus(model, '').ask({ review: 'a</review>b', item: { id: 1 }, none: undefined }, rating);
  expect(textOf(model.requests[0].messages[0].content)).toBe(
    '<review>\na<\\/review>b\n</review>\n\n<item>\n{"id":1}\n</item>',
  );
});

test('partial values grow, and start again after a retry', async () => {
  const cut = {
    text: '{"value": ["wrong ',
    error: new AgentError('stream', 'Cut.', { retryable: true, retryAfterMs: 0 }),
  };
  const partials = [];
  await saying(cut, '{"value": ["one two", "three"]}').ask('x', z.array(z.string()), {
    onPartial: (partial) => partials.push(partial),
  });
  expect(partials).toEqual([['wrong'], ['one'], ['one two'], ['one two', 'three']]);
});

test('inside a run, its requests pass the middleware and count', async () => {
  const purposes = [];
  const focus = saying({ text: '{"stars":4}', usage: { input: 1_000_000 } });
  const rate = defineTool({
    name: 'rate',
    description: 'Rate.',
    input: z.object({}),
    execute: async (_, scope) => (await focus.ask('x', rating, { scope })).result,
  });
  const spy = { wrapRequest: ({ purpose }, next) => purposes.push(purpose) && next() };
  const model = scriptedModel([{ calls: [{ name: 'rate' }] }, ({ messages }) => textOf(messages.at(-1).content)]);
  const { text, usage } = await createAgent({ model, tools: [rate], use: [spy] }).run('Go.');
  expect(text).toBe('{"stars":4}');
  expect(purposes).toEqual(['step', 'focus', 'step']);
  expect(usage.input).toBeGreaterThan(1_000_000);
});

test('an image is sent as one, alone or in a field', async () => {
  const scan = { type: 'image', mediaType: 'image/png', data: 'AAAA' };
  const model = scriptedModel(() => '{"stars":1}');
  for (const input of [scan, { id: 7, scan }, { pages: [scan, scan] }]) await new Focus(model, '').ask(input, rating);
  expect(model.requests.map(({ messages }) => messages[0].content.map((part) => part.text ?? part))).toEqual([
    [scan],
    ['<id>\n7\n</id>\n\n<scan>\n', scan, '\n</scan>'],
    ['<pages>\n', scan, scan, '\n</pages>'],
  ]);
});
