import { createOpenAI } from '@ai-sdk/openai';
import { expect, test } from 'vitest';
import { openaiEmbedder } from './index.js';
import { Encoder } from './kit/encoder.js';

const baseURL = process.env.LLAMA_URL;
if (!baseURL) throw new Error('LLAMA_URL is not set. Run .ci/suites/memory.sh.');

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

test.each([
  ['openaiEmbedder', openaiEmbedder('tiny', { baseURL })],
  ['an AI SDK model', createOpenAI({ baseURL, apiKey: 'none' }).embedding('tiny')],
])('%s gets vectors in order from llama.cpp, with a text that the server finds too long', async (_, embedder) => {
  const encoder = new Encoder(embedder);
  const items = ['apple pie', 'long '.repeat(2000), 'zebra \ud800'].map((text) => ({ text }));
  const [batch] = await Array.fromAsync(encoder.documents(items));
  const asked = await encoder.query('apple pie');
  const [same, ...others] = batch.map(([, vector]) => dot(vector, asked));
  expect(same).toBeCloseTo(1, 3);
  expect(others.map((similarity) => similarity < 0.999)).toEqual([true, true]);
});
