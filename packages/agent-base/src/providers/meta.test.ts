import { describe, expect, test } from 'vitest';
import { user } from '../../test/providers/messages.js';
import { frames, http, serve, sse } from '../../test/providers/server.js';
import { block, chunk, item, KEY, read, WIRES } from '../../test/providers/wires.js';
import { textOf } from '../model/message.js';
import { addUsage } from '../model/usage.js';
import { resolveModel } from './index.js';

const source = { url: 'https://example.org/rain', title: 'Rain' };
const [FIRST, SECOND] = ['Så. ', 'It rains.'];
const named = { id: 'reply-1', model: 'picked' };
const message = (text: string, annotations: object[]) => ({
  type: 'message',
  content: [{ type: 'output_text', text, annotations }],
});

const EVENTS = {
  chat: [
    { ...named, ...chunk({ content: FIRST + SECOND }) },
    chunk(
      { annotations: [{ type: 'url_citation', url_citation: { ...source, start_index: 4, end_index: 13 } }] },
      'stop',
    ),
    { choices: [], usage: { completion_tokens: 9, completion_tokens_details: { reasoning_tokens: 5 } } },
    '[DONE]',
  ],
  responses: [
    item(0, message(FIRST, [])),
    item(1, message(SECOND, [{ type: 'url_citation', ...source, start_index: 0, end_index: 9 }])),
    {
      type: 'response.completed',
      response: { ...named, usage: { output_tokens: 9, output_tokens_details: { reasoning_tokens: 5 } } },
    },
  ],
  anthropic: [
    { type: 'message_start', message: named },
    ...block(0, { type: 'text', text: FIRST }),
    ...block(
      1,
      { type: 'text', text: '' },
      { type: 'citations_delta', citation: source },
      { type: 'text_delta', text: SECOND },
    ),
    {
      type: 'message_delta',
      delta: { stop_reason: 'end_turn' },
      usage: { output_tokens: 9, output_tokens_details: { thinking_tokens: 5 } },
    },
  ],
  gemini: [
    {
      responseId: named.id,
      modelVersion: named.model,
      usageMetadata: { candidatesTokenCount: 4, thoughtsTokenCount: 5 },
      candidates: [
        {
          content: { parts: [{ text: FIRST + SECOND }] },
          finishReason: 'STOP',
          groundingMetadata: {
            groundingChunks: [{ web: { uri: source.url, title: source.title } }],
            groundingSupports: [{ segment: { startIndex: 5, endIndex: 14, text: SECOND }, groundingChunkIndices: [0] }],
          },
        },
      ],
    },
  ],
};

describe.each(Object.entries(EVENTS))('%s', (wire, events) => {
  test('keeps the citations, the model, the ids and the reasoning tokens', async () => {
    const headers = {
      'content-type': 'text/event-stream',
      [wire === 'anthropic' ? 'request-id' : 'x-request-id']: 'req-1',
    };
    const { baseURL } = await serve(http(200, frames(events), headers));
    const model = resolveModel(WIRES[wire].model, { baseURL, apiKey: KEY });
    const { content, meta, usage } = await model.generate({ messages: [user('Hi')] });
    expect(meta).toEqual({
      model: 'picked',
      responseId: 'reply-1',
      requestId: 'req-1',
      host: new URL(baseURL).host,
      citations: [{ ...source, start: 4, end: 13 }],
    });
    expect(textOf(content).slice(4, 13)).toBe(SECOND);
    expect(addUsage(usage, usage)).toMatchObject({ output: 18, reasoning: 10 });
  });
});

test("keeps a router's cost and a plain list of sources, and nothing of the wrong type", async () => {
  const { meta } = await read('openrouter/openrouter/auto', [
    { ...chunk({ content: 'Hi' }, 'stop'), model: 7, citations: [source.url, source.url, null], usage: { cost: 0.25 } },
  ]);
  expect(meta).toEqual({ host: expect.any(String), usd: 0.25, citations: [{ url: source.url }] });
});

test("counts writes to Claude's one-hour cache apart", async () => {
  const early = { cache_creation_input_tokens: 30, cache_creation: { ephemeral_1h_input_tokens: 20 } };
  const { usage } = await read(WIRES.anthropic.model, [
    { type: 'message_start', message: { usage: early } },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 1 } },
  ]);
  expect(usage).toEqual({ input: 30, output: 1, cachedInput: 0, cacheWrite: 30, cacheWrite1h: 20 });
});

test.each([
  [WIRES.chat.model, [chunk({ images: [{ image_url: { url: 'data:image/png;base64,AA==' } }] }, 'stop'), '[DONE]']],
  [WIRES.responses.model, [{ type: 'response.completed', response: { output: [{ type: 'image_generation_call' }] } }]],
  [
    WIRES.gemini.model,
    [{ candidates: [{ content: { parts: [{ inlineData: { data: 'AA==' } }] }, finishReason: 'STOP' }] }],
  ],
])('%s warns of a generated image', async (model, events) => {
  const { baseURL } = await serve(sse(events));
  const codes: string[] = [];
  const onWarning = (code: string) => codes.push(code);
  await resolveModel(model, { baseURL, apiKey: KEY }).generate({ messages: [user('Draw')] }, { onWarning });
  expect(codes).toEqual(['file_left_out']);
});
