import { describe, expect, test } from 'vitest';
import type { Message } from '../../src/index.js';
import { resolveModel } from '../../src/providers/index.js';
import { assistant, user } from './messages.js';

const { LLAMA_URL: baseURL } = process.env;
if (!baseURL) throw new Error('Set LLAMA_URL, or run .ci/suites/refusals.sh.');

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const image = { type: 'image', mediaType: 'image/png', data: PIXEL } as const;
const pdf = { type: 'file', mediaType: 'application/pdf', data: btoa('%PDF-1.4') } as const;

describe.each(['llamacpp', 'openai', 'anthropic'])('%s', (preset) => {
  async function warningsFor(messages: Message[]) {
    const codes: string[] = [];
    const model = resolveModel(`${preset}/tiny`, { baseURL, apiKey: 'unused', maxOutputTokens: 16 });
    await model.generate({ messages }, { onWarning: (code) => codes.push(code) });
    return codes;
  }

  test('learns that roles must alternate', async () => {
    const messages = [user('One'), user('Two'), assistant('other', 'Three'), user('Four')];
    expect(await warningsFor(messages)).toEqual(['request_adapted']);
  });

  // The server's Messages endpoint ignores a document, and does not refuse it.
  test.each(preset === 'anthropic' ? [image] : [image, pdf])(
    'learns that the model reads no $mediaType',
    async (attachment) => {
      expect(await warningsFor([user('See', attachment)])).toEqual(['attachment_left_out']);
    },
  );
});
