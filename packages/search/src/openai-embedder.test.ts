import { afterEach, expect, test, vi } from 'vitest';
import { openaiEmbedder } from './index.js';

afterEach(() => vi.unstubAllEnvs());

const embed = (options) => openaiEmbedder('small', options).embed(['a', 'b'], { kind: 'document' });
const data = [1, 0].map((index) => ({ index, embedding: [index] }));

test("the environment's key goes to OpenAI, and to no server that the caller names", async () => {
  vi.stubEnv('OPENAI_API_KEY', 'sk-from-env');
  vi.stubEnv('OPENAI_BASE_URL', '');
  const fetch = vi.fn(async () => Response.json({ data }));
  expect(await embed({ fetch, dimensions: 1 })).toEqual([[0], [1]]);
  await embed({ fetch, baseURL: 'http://models.test/v1/?version=2' });
  expect(fetch.mock.calls.map(([url, { headers }]) => [url, headers.get('authorization')])).toEqual([
    ['https://api.openai.com/v1/embeddings', 'Bearer sk-from-env'],
    ['http://models.test/v1/embeddings?version=2', null],
  ]);
  const body = { model: 'small', input: ['a', 'b'], dimensions: 1, encoding_format: 'float' };
  expect(JSON.parse(fetch.mock.calls[0][1].body)).toEqual(body);
});

test("a refusal has the server's words, without the key", async () => {
  const fetch = async () => new Response('Wrong key:\nsk-secret/1, or sk-secret%2F1', { status: 401 });
  const refused = embed({ fetch, baseURL: 'http://models.test', apiKey: 'sk-secret/1' });
  await expect(refused).rejects.toThrow('models.test answered 401: Wrong key: [redacted], or [redacted]');
});

test('bad options are refused at once', () => {
  expect(() => openaiEmbedder({ model: 'small' })).toThrow('the name of a model');
  expect(() => openaiEmbedder('small', { baseURL: 'localhost:8080' })).toThrow('http or https');
  expect(() => openaiEmbedder('small', { baseUrl: 'http://models.test' })).toThrow('`baseURL`');
});
