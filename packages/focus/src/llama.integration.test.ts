import { validate } from '@x/agent-base';
import { resolveModel } from '@x/agent-base/providers';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Focus } from './index.js';

const { LLAMA_URL: baseURL } = process.env;
if (!baseURL) throw new Error('Set LLAMA_URL, or run .ci/suites/focus.sh.');

// The model has random weights, so only the server's grammar, built from the schema, can make its answers valid.
const CITIES = ['Oslo', 'Paris'];
const SCHEMAS = {
  zod: z.object({ city: z.enum(CITIES), stars: z.int().min(1).max(5), open: z.boolean().optional() }),
  valibot: v.object({ city: v.picklist(CITIES), stars: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(5)) }),
  'JSON Schema': {
    type: 'object',
    properties: { city: { enum: CITIES } },
    required: ['city'],
    additionalProperties: false,
  },
  'a list': z.array(z.enum(CITIES)).min(1).max(3),
};
const cases = ['llamacpp', 'openai-chat'].flatMap((preset) => Object.keys(SCHEMAS).map((name) => [preset, name]));
const focusOn = (preset) => new Focus(resolveModel(`${preset}/tiny`, { baseURL, apiKey: 'unused' }), 'Name the city.');

test.each(cases)('%s answers %s at the first request', async (preset, name) => {
  const partials = [];
  const onPartial = (partial) => partials.push(partial);
  const { result, usage } = await focusOn(preset).ask('Rain in Oslo.', SCHEMAS[name], { reasks: 0, onPartial });
  expect((await validate(SCHEMAS[name], result)).issues).toBeUndefined();
  expect(partials.length).toBeGreaterThan(1);
  expect(usage.output).toBeGreaterThan(0);
});

test('askMany answers every document', async () => {
  const cities = [];
  const documents = Array.from({ length: 12 }, (_, index) => `Report ${index}`);
  for await (const { result, error } of focusOn('llamacpp').askMany(documents, SCHEMAS.zod, { concurrency: 3 })) {
    cities.push(error ?? result.city);
  }
  expect(cities).toEqual(documents.map(() => expect.stringMatching(/^(Oslo|Paris)$/)));
});
