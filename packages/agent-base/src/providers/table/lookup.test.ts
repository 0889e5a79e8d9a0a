import { expect, test } from 'vitest';
import { assistant, call, IMAGE, PDF, result, user } from '../../../test/providers/messages.js';
import { picky } from '../../../test/providers/picky.js';
import { sent } from '../../../test/providers/wires.js';
import { contextWindowOf, modelInfo, presets } from '../index.js';
import { CATALOG } from './catalog-data.js';

test.each(presets().filter(({ model }) => model))(
  "$name's default model has a window and a price",
  ({ name, model }) => {
    const { contextWindow, price } = modelInfo(`${name}/${model}`);
    expect(contextWindow).toBeGreaterThan(100_000);
    // A router costs what the model that it picks does, and reports that with each reply.
    if (model === 'openrouter/auto') expect(price).toBeUndefined();
    else expect(Math.min(price?.input ?? 0, price?.output ?? 0)).toBeGreaterThan(0);
  },
);

test('every line of the catalogue is found, and holds numbers', () => {
  for (const [vendor, lines] of Object.entries(CATALOG)) {
    for (const line of lines.trim().split('\n')) {
      const { contextWindow = 0, price, longPrice } = modelInfo(`${vendor}/${line.split(',')[0]}`);
      const numbers = [contextWindow, ...Object.values({ ...price }), ...Object.values({ ...longPrice })];
      expect(numbers.every((value) => value >= 0) && numbers.some(Boolean), line).toBe(true);
    }
  }
});

test("finds a model by its snapshot or an AI SDK id, and prices no other server's namesake", () => {
  const { price } = modelInfo('openai/gpt-4o');
  expect(price).toEqual({ input: 2.5, output: 10, cachedInput: 1.25 });
  for (const id of ['openai-chat/gpt-4o-2024-08-06', 'ai-sdk.openai.chat/gpt-4o'])
    expect(modelInfo(id).price).toEqual(price);
  for (const id of ['compatible/gpt-4o', 'constructor/x', 'openai/', 'x']) expect(modelInfo(id).price).toBeUndefined();
  expect(contextWindowOf('claude-sonnet-4-20250514')).toBe(200_000);
});

test('lays overrides over a row, and refuses a misspelt one', async () => {
  const { body } = await sent('compatible/m', {}, { capabilities: { omitFields: ['stream_options'] } });
  expect(body).not.toHaveProperty('stream_options');
  expect(() => modelInfo('compatible/m', { maxImage: 1 } as never)).toThrow('Did you mean `maxImages`?');
});

test.each([
  ['openai/gpt-6.2-sol', 'low'],
  ['openai/gpt-5-mini', 'low'],
  ['openai/gpt-5.1', 'none'],
  ['openai/gpt-4o', undefined],
  ['groq/openai/gpt-oss-120b', 'low'],
  ['xai/grok-4.7', 'low'],
  ['mistral/mistral-large-latest', 'low'],
  ['anthropic/claude-opus-7', 'low'],
  ['gemini/gemini-flash-latest', 'LOW'],
])('the least reasoning on %s is %s', async (model, effort) => {
  const { raw } = await sent(model, { reasoning: 'none' });
  expect(/(?:effort|thinkingLevel)":"(\w+)/.exec(raw)?.[1]).toBe(effort);
});

test.each([
  ['mistral/mistral-large-latest', /"document_url":"data:.*"image_url"/],
  ['xai/grok-4.7', /cannot read PDFs.*"image_url"/],
  ['groq/openai/gpt-oss-120b', /cannot read PDFs.*cannot read images/],
  ['deepseek/deepseek-v4-pro', /cannot read PDFs.*cannot read images/],
])('%s is sent only the attachments that it reads', async (model, expected) => {
  expect((await sent(model, { messages: [user(PDF, IMAGE)] })).raw).toMatch(expected);
});

test("follows the rules of Mistral's template on any host", async () => {
  const messages = [user('Hi'), user('You'), assistant('other', call('a')), result('a', IMAGE), user('And?')];
  const { body } = await sent('vllm/mistralai/Mistral-Small-4', { messages });
  expect(body.messages.map(({ role }) => role).join(' ')).toBe('user assistant tool assistant user assistant user');
});

test.each([
  ['openai/m', 'session'],
  ['openai-chat/m', 'session'],
  ['mistral/m', 'session'],
  ['groq/m', undefined],
  ['anthropic/m', undefined],
])('%s gets the cache key %s', async (model, key) => {
  const { ask, requests } = await picky(model, () => false);
  await ask();
  await ask({ providerOptions: { prompt_cache_key: 'mine' } });
  expect(requests.map(({ body }) => body.prompt_cache_key)).toEqual([key, 'mine']);
});
