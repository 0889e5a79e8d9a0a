import { afterEach, expect, test, vi } from 'vitest';
import { TOOLS, user } from '../../test/providers/messages.js';
import { KEY, sent, WIRES } from '../../test/providers/wires.js';
import { chatWire } from './chat/request.js';
import { openEndpoint } from './http/endpoint.js';
import { anthropic, defaultModel, gemini, openai, openaiChat, presets, resolveModel } from './index.js';
import { USUAL } from './table/quirks.js';

afterEach(() => vi.unstubAllEnvs());

test('names a provider by preset and model', () => {
  const models = [openai('a'), openaiChat('a'), anthropic('a'), gemini('a'), resolveModel(' Groq/openai/GPT ')];
  expect(models.map(({ id }) => id)).toEqual([
    'openai/a',
    'openai-chat/a',
    'anthropic/a',
    'gemini/a',
    'groq/openai/GPT',
  ]);
});

test.each(['gpt-6', 'acme/model', 'groq/', 'constructor/x'])('lists the presets for the name %s', (name) => {
  expect(() => resolveModel(name)).toThrow(/preset\/model.*anthropic, openai/);
});

test.each([undefined, 'localhost:8080', 'not a URL', 'http://me:secret@localhost/v1'])(
  'refuses the baseURL %s',
  (baseURL) => {
    expect(() => resolveModel('compatible/m', { baseURL })).toThrow(/^(?!.*secret).*baseURL/);
  },
);

test.each([
  ['openai/m', 'https://api.openai.com/v1/responses', undefined],
  ['deepseek/m', 'https://api.deepseek.com/chat/completions', undefined],
  ['compatible/m', 'http://gateway.test/v1/chat/completions?v=1', 'http://gateway.test/v1/?v=1'],
  ['gemini/models/m', 'http://gateway.test/models/m:streamGenerateContent?v=1&alt=sse', 'http://gateway.test?v=1'],
])('%s posts to %s', async (name, url, baseURL) => {
  vi.stubEnv('OPENAI_BASE_URL', '');
  const fetch = vi.fn(async () => new Response('', { status: 400 }));
  await expect(
    resolveModel(name, { baseURL, fetch, apiKey: KEY }).generate({ messages: [user('Hi')] }),
  ).rejects.toThrow();
  expect(fetch).toHaveBeenCalledWith(url, expect.anything());
});

test.each([
  ['openai/m', 'OPENAI_BASE_URL', '/v1/', '/v1/responses'],
  ['openai-chat/m', 'OPENAI_BASE_URL', '', '/chat/completions'],
  ['anthropic/m', 'ANTHROPIC_BASE_URL', '', '/v1/messages'],
  ['anthropic/m', 'ANTHROPIC_BASE_URL', '/claude/v1', '/claude/v1/messages'],
  ['gemini/m', 'GOOGLE_GEMINI_BASE_URL', '/google/', '/google/v1beta/models/m:streamGenerateContent?alt=sse'],
  ['groq/m', 'GROQ_BASE_URL', '', '/openai/v1/chat/completions'],
])('%s goes to the gateway in %s, read at the first request', async (name, variable, given, path) => {
  const fetch = vi.fn(async (_url: string) => new Response('', { status: 400 }));
  const models = [undefined, 'http://option.test'].map((baseURL) =>
    resolveModel(name, { baseURL, fetch, apiKey: KEY }),
  );
  vi.stubEnv(variable, `http://gateway.test${given}`);
  for (const model of models) await expect(model.generate({ messages: [user('Hi')] })).rejects.toThrow();
  expect(fetch.mock.calls.map(([url]) => url)).toEqual([
    `http://gateway.test${path}`,
    expect.stringContaining('option'),
  ]);
});

test('names a base-URL variable that holds no address', async () => {
  vi.stubEnv('OPENAI_BASE_URL', 'gateway.test:4000');
  const model = openai('m', { apiKey: KEY, fetch: vi.fn() });
  await expect(model.generate({ messages: [user('Hi')] })).rejects.toThrow('OPENAI_BASE_URL must be an http');
});

test("takes a vendor's key from the environment, but never for a compatible server", async () => {
  for (const { name, keyVariables } of presets()) {
    for (const variable of keyVariables) vi.stubEnv(variable, name === 'compatible' ? '' : `${variable}-value\n`);
  }
  const headersOf = async (model: string) => (await sent(model, {}, { apiKey: undefined })).headers;
  expect(await headersOf('groq/m')).toMatchObject({ authorization: 'Bearer GROQ_API_KEY-value' });
  expect(await headersOf('anthropic/m')).toMatchObject({ 'x-api-key': 'ANTHROPIC_API_KEY-value' });
  expect(await headersOf('gemini/m')).toMatchObject({ 'x-goog-api-key': 'GEMINI_API_KEY-value' });
  expect(await headersOf('compatible/m')).not.toHaveProperty('authorization');
});

test('names the variable of a missing key', () => {
  const server = { keyVariables: ['UNSET_TEST_API_KEY'] } as const;
  const open = () => openEndpoint('acme/m', new URL('http://gateway.test'), chatWire('m', USUAL), server, {});
  expect(open).toThrow('acme/m needs an API key. Set UNSET_TEST_API_KEY');
});

test('refuses a key that no header can hold, without showing it', async () => {
  await expect(sent('groq/m', {}, { apiKey: 'secret\nx-other: 1' })).rejects.toThrow(
    /^(?!.*secret).*illegal character/s,
  );
});

test('picks a default model by the key that is set', () => {
  expect(defaultModel({ GROQ_API_KEY: 'k', ANTHROPIC_API_KEY: ' ' })).toBe('groq/openai/gpt-oss-120b');
  expect(defaultModel({ GOOGLE_API_KEY: 'k' })).toBe('gemini/gemini-flash-latest');
  expect(defaultModel({ OLLAMA_API_KEY: 'k' })).toBeUndefined();
});

test('knows a context window only for a known model at its vendor', () => {
  expect(anthropic('claude-haiku-4-5-20251001').contextWindow).toBe(200_000);
  expect(anthropic('claude-haiku-4-5', { contextWindow: 50 }).contextWindow).toBe(50);
  expect(anthropic('claude-sonnet-9').contextWindow).toBeUndefined();
  expect(resolveModel('vllm/openai/gpt-oss-20b').contextWindow).toBeUndefined();
});

test('lays a request over the defaults, and raw options over both', async () => {
  const { body } = await sent(
    WIRES.gemini.model,
    { temperature: 0, tools: TOOLS, providerOptions: { generationConfig: { seed: 2 }, tools: [{ googleSearch: {} }] } },
    { temperature: 1, maxOutputTokens: 9, providerOptions: { generationConfig: { seed: 1, topK: 3 } } },
  );
  expect(body.generationConfig).toEqual({ temperature: 0, maxOutputTokens: 9, seed: 2, topK: 3 });
  expect(body.tools.map(Object.keys)).toEqual([['functionDeclarations'], ['googleSearch']]);
});

test('removes a field that a raw option sets to undefined', async () => {
  const { body } = await sent('compatible/m', { providerOptions: { stream_options: undefined } });
  expect(body).not.toHaveProperty('stream_options');
});
