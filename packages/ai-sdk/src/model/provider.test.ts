import { expect, test } from 'vitest';
import { IMAGE, user } from '../../../agent-base/test/providers/messages.js';
import { http, serve, sse } from '../../../agent-base/test/providers/server.js';
import { chunk } from '../../../agent-base/test/providers/wires.js';
import { MODELS, quiet } from '../../test/models.js';
import { fromAiSdkModel } from '../index.js';

test('learns from a refusal as the built-in providers do', async () => {
  const { baseURL, requests } = await serve(
    http(400, { error: { message: 'messages[0].content must be a string' } }),
    sse([{ choices: [{ ...chunk({ content: 'ok' }, 'stop').choices[0], index: 0 }] }, '[DONE]']),
  );
  const model = fromAiSdkModel(MODELS['openai-chat']('acme', { baseURL }), quiet);
  const codes: string[] = [];
  for (const _ of [1, 2])
    await model.generate({ messages: [user('See', IMAGE)] }, { onWarning: (code) => codes.push(code) });
  expect(requests.map(({ raw }) => raw.includes(IMAGE.data))).toEqual([true, false, false]);
  expect(codes).toEqual(['attachment_left_out']);
});

test('keeps citations, sources, ids and the finer token counts', async () => {
  const source = (name: string) => ({
    type: 'source',
    sourceType: 'url',
    id: name,
    url: `https://example.org/${name}`,
  });
  const parts = [
    { type: 'response-metadata', id: 'reply-1', modelId: 'picked' },
    source('cited'),
    source('found'),
    { type: 'text-delta', id: 'a', delta: 'So. ' },
    { type: 'text-delta', id: 'b', delta: 'It rains.' },
    { type: 'text-end', id: 'b', citations: [{ source: source('cited'), citedText: 'Rain' }] },
    {
      type: 'finish',
      finishReason: { unified: 'stop' },
      usage: {
        inputTokens: { total: 30, cacheWrite: 30 },
        outputTokens: { total: 9, reasoning: 5 },
        raw: { cache_creation: { ephemeral_1h_input_tokens: 20 } },
      },
    },
  ];
  const doStream = async () => ({
    stream: ReadableStream.from(parts),
    response: { headers: { 'request-id': 'req-1' } },
  });
  const model = fromAiSdkModel({ specificationVersion: 'v4', provider: 'acme', modelId: 'm', doStream });
  const { meta, usage } = await model.generate({ messages: [user('Hi')] });
  expect(usage).toEqual({ input: 30, output: 9, cachedInput: 0, cacheWrite: 30, cacheWrite1h: 20, reasoning: 5 });
  expect(meta).toEqual({
    model: 'picked',
    responseId: 'reply-1',
    requestId: 'req-1',
    citations: [{ url: source('cited').url, quote: 'Rain', start: 4, end: 13 }, { url: source('found').url }],
  });
});
