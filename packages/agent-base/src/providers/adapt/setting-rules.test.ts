import { describe, expect, test, vi } from 'vitest';
import { assistant, CITY, call, result, TOOLS, user } from '../../../test/providers/messages.js';
import { picky } from '../../../test/providers/picky.js';
import { serve, sse } from '../../../test/providers/server.js';
import { KEY, WIRES } from '../../../test/providers/wires.js';
import { resolveModel } from '../index.js';

const ONCE = [1, true, 'request_adapted'];
const CHANGED = [1, true, 'setting_changed'];
const NATIVE_FORMAT = /json_schema|responseJsonSchema/;
const output = { name: 'place', schema: CITY };

describe.each(Object.values(WIRES))('$model', ({ model, start }) => {
  test('asks for JSON in the instructions if the model has no native format', async () => {
    const words = 'This model does not support response format `json_schema`.';
    const { learns, ask, requests } = await picky(model, ({ raw }) => NATIVE_FORMAT.test(raw) && words);
    const { outcome, raw } = await learns({ output });
    expect(outcome).toEqual(ONCE);
    expect(raw).toMatch(/Answer with JSON.*city/);
    await ask({ output: { name: 'other', schema: { ...CITY, title: 'Other' } } });
    expect(requests).toHaveLength(4);
  });

  test('keeps the native format for other schemas when one is refused', async () => {
    const refuses = ({ raw }) =>
      NATIVE_FORMAT.test(raw) && raw.includes('Huge') && 'Schema is too complex for compilation.';
    const { learns, ask, requests } = await picky(model, refuses);
    expect((await learns({ output: { name: 'form', schema: { ...CITY, title: 'Huge' } } })).outcome).toEqual(ONCE);
    await ask({ output });
    expect(requests.at(-1)?.raw).toMatch(NATIVE_FORMAT);
  });

  test('describes the one tool whose schema is refused', async () => {
    const odd = { name: 'odd', description: 'Odd.', parameters: { type: 'object', properties: { quirk: {} } } };
    const { learns } = await picky(model, ({ raw }) => raw.includes('"quirk"') && "Invalid schema for function 'odd'");
    const { outcome, raw } = await learns({ tools: [...TOOLS, odd] });
    expect(outcome).toEqual(ONCE);
    expect(raw).toMatch(/"city":.*Odd\..*quirk/);
  });

  test('describes only the unusual schemas when the words name no tool', async () => {
    const odd = { name: 'odd', description: '', parameters: { type: 'object', properties: { n: { enum: [1, 2] } } } };
    const words = 'Request contains an invalid argument.';
    const { learns } = await picky(model, ({ raw }) => raw.includes('"enum"') && words);
    const { outcome, raw } = await learns({ tools: [...TOOLS, odd] });
    expect(outcome).toEqual(ONCE);
    expect(raw).toMatch(/"city":.*must match this JSON Schema/);
    const other = await picky(model, () => words);
    await expect(other.ask({ tools: TOOLS })).rejects.toMatchObject({ code: 'bad_request' });
    expect(other.requests).toHaveLength(1);
  });

  test('moves a description that is too long to the instructions', async () => {
    const description = 'Wordy. '.repeat(200).trim();
    const words =
      "Invalid 'tools[0].function.description': string too long. Expected a string with maximum length 1024";
    const { learns } = await picky(model, ({ raw }) => raw.includes('"description":"Wordy') && words);
    const { outcome, raw } = await learns({ tools: [{ name: 'wordy', description, parameters: CITY }] });
    expect(outcome).toEqual(ONCE);
    expect(raw).toContain(`The tool wordy: ${description}`);
    const told = await picky(model, () => false, { capabilities: { maxToolDescription: 1024 } });
    expect((await told.learns({ tools: [{ name: 'wordy', description, parameters: CITY }] })).raw).toBe(raw);
  });

  test.each([
    [400, 'invalid temperature: only 1 is allowed for this model'],
    [500, "litellm.UnsupportedParamsError: gpt-5 models don't support temperature=0"],
  ])('drops the temperature after a %i: %s', async (status, words) => {
    const { learns } = await picky(model, ({ raw }) => raw.includes('temperature') && words, { status });
    expect((await learns({ temperature: 0 })).outcome).toEqual(CHANGED);
  });

  test('keeps the fields that a refusal lists as accepted', async () => {
    const words = 'thinking: unknown field `thinking`, expected one of `store`, `stream_options`, `temperature`';
    const { learns } = await picky(model, ({ raw }) => /"high"/i.test(raw) && words);
    const { outcome, raw } = await learns({ reasoning: 'high', temperature: 1 });
    expect(outcome).toEqual(CHANGED);
    expect(raw).toContain('temperature');
  });

  test('drops a temperature that the model does not take, but not one that is out of range', async () => {
    const words = "Unsupported parameter: 'temperature' is not supported with this model.";
    const none = await picky(model, ({ raw }) => raw.includes('temperature') && words);
    expect((await none.learns({ temperature: 0 })).outcome).toEqual(CHANGED);
    expect(none.warnings[0]?.message).toContain(words);
    const ranged = await picky(model, ({ raw }) => raw.includes('temperature') && 'temperature: must be at most 2');
    await expect(ranged.ask({ temperature: 9 })).rejects.toMatchObject({ code: 'bad_request' });
    expect(ranged.requests).toHaveLength(1);
  });

  test('takes the nearest effort that the server lists', async () => {
    const words = "Unsupported value: 'effort' does not support 'low'. Supported values are: 'medium' and 'high'.";
    const { learns } = await picky(model, ({ raw }) => /"low"/i.test(raw) && words);
    const { outcome, raw } = await learns({ reasoning: 'low' });
    expect(outcome).toEqual(CHANGED);
    expect(raw).toMatch(/"medium"/i);
  });

  test('sends no effort to a model that does not reason', async () => {
    const { learns } = await picky(
      model,
      ({ raw }) => /"(high|medium)"/i.test(raw) && '"acme" does not support thinking',
    );
    expect((await learns({ reasoning: 'high' })).outcome).toEqual(CHANGED);
  });

  test('stops forcing a call', async () => {
    const refuses = ({ raw }) => /:"(required|any)"/i.test(raw) && 'tool_choice is not supported for this model';
    const { learns } = await picky(model, refuses, { capabilities: { forcedCalls: true } });
    expect((await learns({ tools: TOOLS, toolChoice: 'required' })).outcome).toEqual(CHANGED);
  });

  test.each([
    'max_tokens: 9000 > 4096, the maximum',
    'The maximum tokens you requested exceeds the model limit of 4096.',
    'It has a maxOutputTokens value of 9000 but the supported range is from 1 (inclusive) to 4097 (exclusive).',
  ])('lowers the output limit after: %s', async (words) => {
    const { learns } = await picky(model, ({ raw }) => raw.includes('9000') && words);
    const { outcome, raw } = await learns({ maxOutputTokens: 9000 });
    expect([outcome, raw.includes('4096')]).toEqual([CHANGED, true]);
  });

  test('does not send a request again once part of the reply has been heard', async () => {
    const error = { type: 'error', error: { type: 'invalid_request_error', message: 'temperature is unsupported' } };
    const { baseURL, requests } = await serve(sse([...start('Half'), error]));
    const reply = resolveModel(model, { baseURL, apiKey: KEY }).generate({ messages: [user('Hi')], temperature: 0 });
    await expect(reply).rejects.toMatchObject({ code: 'bad_request' });
    expect(requests).toHaveLength(1);
  });

  test('warns once when many requests learn at the same time', async () => {
    const { ask, warnings } = await picky(model, ({ raw }) => raw.includes('temperature') && 'Unknown: temperature');
    await Promise.all([1, 2, 3].map(() => ask({ temperature: 0 })));
    expect(warnings).toHaveLength(1);
  });
});

test.each([
  ['compatible/m', 'stream_options', 'Unrecognized request argument supplied: stream_options'],
  ['compatible/m', 'max_tokens', "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."],
  ['openai-chat/m', 'max_completion_tokens', 'Unknown field: max_completion_tokens'],
  ['openai-chat/m', 'prompt_cache_key', 'prompt_cache_key: Extra inputs are not permitted'],
  ['openai/m', 'prompt_cache_key', "Unknown parameter: 'prompt_cache_key'."],
  ['openai/m', 'summary', 'Your organization must be verified to generate reasoning summaries.'],
  ['openai/m', 'include', 'Encrypted content is not supported with this model.'],
  ['openai/m', 'store', 'Unknown name "store": Cannot find field.'],
  ['anthropic/claude-opus-5', 'display', 'thinking.adaptive.display: Extra inputs are not permitted'],
  ['anthropic/claude-opus-5', 'adaptive', 'adaptive thinking is not supported on this model'],
  ['anthropic/m', 'budget_tokens', '"thinking.type.enabled" is not supported for this model.'],
  ['gemini/m', 'includeThoughts', 'Unknown name "includeThoughts"'],
  ['gemini/m', 'thinkingLevel', 'Thinking level is not supported for this model.'],
])('%s does without %s', async (model, field, words) => {
  const { learns } = await picky(model, ({ raw }) => raw.includes(`"${field}"`) && words);
  const { outcome, raw } = await learns({ reasoning: 'low', maxOutputTokens: 5000 });
  expect(outcome).toEqual(ONCE);
  expect(raw).toMatch(/"low"|2048/i);
  expect(raw).toContain('5000');
});

test("leaves a raw option of the caller's for the caller to correct", async () => {
  const { ask, requests } = await picky('openai/m', () => 'You must be verified to generate reasoning summaries.');
  const asked = ask({ reasoning: 'low', providerOptions: { reasoning: { summary: 'detailed' } } });
  await expect(asked).rejects.toMatchObject({ code: 'bad_request' });
  expect(requests).toHaveLength(1);
});

test('moves the cache marker to the last block behind a gateway, and then gives it up', async () => {
  const words = 'cache_control: Extra inputs are not permitted';
  const cache_control = { type: 'ephemeral', ttl: '1h' };
  const gateway = await picky(WIRES.anthropic.model, ({ body }) => body.cache_control && words);
  const messages = [user('Hi'), assistant('other', call('a')), result('a', 'sunny')];
  const { outcome, body, raw } = await gateway.learns({ messages, providerOptions: { cache_control } });
  expect(outcome).toEqual(ONCE);
  expect([body.messages[2].content[0].cache_control, raw.match(/cache_control/g)?.length]).toEqual([cache_control, 1]);
  for (const model of [WIRES.anthropic.model, 'openrouter/anthropic/m']) {
    const plain = await picky(model, ({ raw }) => raw.includes('cache_control') && words);
    expect((await plain.learns({ instructions: 'Be brief.' })).outcome.slice(0, 2)).toEqual([2, true]);
  }
});

test('turns reasoning off for tools on Chat Completions, or points to the Responses API', async () => {
  const words = 'Function tools with reasoning_effort are not supported for this model in /v1/chat/completions.';
  const refuses = ({ body }) => body.reasoning_effort !== 'none' && words;
  expect((await (await picky('compatible/m', refuses)).learns({ tools: TOOLS })).outcome).toEqual(ONCE);
  for (const [model, reasoning] of [['gpt-6.2-sol'], ['gpt-6-luna', 'high']] as const) {
    const { ask, requests } = await picky(`openai-chat/${model}`, refuses);
    await expect(ask({ tools: TOOLS, reasoning })).rejects.toThrow('Use the Responses API');
    expect(requests).toHaveLength(1);
  }
});

test.each([
  ['anthropic/claude-haiku-4-5', { toolChoice: 'required' }],
  ['anthropic/claude-haiku-4-5', { maxOutputTokens: 1000 }],
  ['deepseek/deepseek-flash', { toolChoice: 'required' }],
] as const)('warns that %s cannot reason with %o', async (model, settings) => {
  const { learns } = await picky(model, ({ raw }) => /budget_tokens|"high"/.test(raw) && 'No.');
  const { outcome } = await learns({ tools: TOOLS, reasoning: 'high', ...settings });
  expect(outcome).toEqual([0, true, 'setting_changed']);
});

test('gives up reasoning, and not the forced call, where the two do not go together', async () => {
  const words = 'Thinking may not be enabled when tool_choice forces tool use.';
  const { learns } = await picky('compatible/m', ({ body }) => body.reasoning_effort && words);
  const { outcome, body } = await learns({ tools: TOOLS, reasoning: 'high', toolChoice: 'required' });
  expect([outcome, body.tool_choice]).toEqual([CHANGED, 'required']);
});

test('warns on the console if nobody listens', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { model } = await picky('openai/gpt-4o', () => false);
  await model.generate({ messages: [user('Hi')], reasoning: 'high' });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('`reasoning` is not sent')]]);
  warn.mockRestore();
});
