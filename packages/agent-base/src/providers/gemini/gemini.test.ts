import { expect, test } from 'vitest';
import { assistant, call, IMAGE, result, TOOLS, user } from '../../../test/providers/messages.js';
import { candidate, read, sent, WIRES } from '../../../test/providers/wires.js';

const { model } = WIRES.gemini;
const EARLY = 'gemini/gemini-2.5-flash';
const inlineData = { mimeType: 'image/png', data: IMAGE.data };
const exchange = [
  user('Hi'),
  assistant('other', call('a'), call('b')),
  result('a', 'sunny', IMAGE),
  { ...result('b', 'broke'), isError: true },
];

test('carries every setting', async () => {
  const settings = { maxOutputTokens: 9, reasoning: 'high', toolChoice: { name: 'weather' } } as const;
  const { url, body } = await sent(model, {
    ...settings,
    instructions: 'Be brief.',
    tools: TOOLS,
    output: { name: 'o', schema: { const: 1 } },
  });
  expect(url).toBe('/v1/models/gemini-3.8-flash:streamGenerateContent?alt=sse');
  expect(body).toMatchObject({
    systemInstruction: { parts: [{ text: 'Be brief.' }] },
    tools: [{ functionDeclarations: [{ name: 'weather', parametersJsonSchema: TOOLS[0]?.parameters }] }],
    toolConfig: { functionCallingConfig: { mode: 'ANY', allowedFunctionNames: ['weather'] } },
    generationConfig: {
      maxOutputTokens: 9,
      thinkingConfig: { includeThoughts: true, thinkingLevel: 'HIGH' },
      responseMimeType: 'application/json',
      responseJsonSchema: { enum: [1] },
    },
  });
});

test('answers all calls in one turn, and vouches for the first foreign one', async () => {
  const [, calls, results] = (await sent(model, { messages: exchange })).body.contents;
  expect(calls.parts.map((part: { thoughtSignature?: string }) => part.thoughtSignature)).toEqual([
    'skip_thought_signature_validator',
    undefined,
  ]);
  expect(results.parts).toEqual([
    { functionResponse: { id: 'a', name: 'weather', response: { output: 'sunny' }, parts: [{ inlineData }] } },
    { functionResponse: { id: 'b', name: 'weather', response: { error: 'broke' } } },
  ]);
});

test('gives an early model a budget, and media in a turn of their own', async () => {
  const { body, raw } = await sent(EARLY, { messages: exchange, reasoning: 'none' });
  expect(body.generationConfig.thinkingConfig.thinkingBudget).toBe(0);
  expect(body.contents[3]).toMatchObject({ role: 'user', parts: [{}, { inlineData }] });
  expect(raw).not.toContain('thoughtSignature');
});

test('puts a user turn before calls, and sends no empty turn', async () => {
  const messages = [user('Hi'), assistant('other', ''), assistant('other', 'Well'), ...exchange.slice(1)];
  const { body } = await sent(model, { messages });
  expect(body.contents.map(({ role }: { role: string }) => role)).toEqual(['user', 'model', 'user', 'model', 'user']);
});

test('returns each signature on the part that it came on', async () => {
  const signed = [
    { text: 'Hm', thought: true, thoughtSignature: 'one' },
    { executableCode: { code: '1' }, thoughtSignature: 'two' },
  ];
  const last = { text: '', thoughtSignature: 'three' };
  const parts = [{ text: 'Summary', thought: true }, ...signed, { text: 'Ye' }, { text: 's' }, last];
  const { content } = await read(model, [candidate(parts, 'STOP')]);
  const { body } = await sent(model, { messages: [user('Hi'), assistant(model, ...content)] });
  expect(body.contents[1].parts).toEqual([...signed, { text: 'Yes' }, last]);
});

test.each([
  [{ promptFeedback: { blockReason: 'OTHER' } }, 'refusal'],
  [candidate([], 'RECITATION'), 'refusal'],
  [candidate([], 'CONTINUATION'), 'length'],
])('%j finishes as %s', async (event, finish) => {
  expect(await read(model, [event])).toMatchObject({ finish });
});

test.each([
  ['MALFORMED_FUNCTION_CALL', true],
  ['MALFORMED_RESPONSE', true],
  ['MISSING_THOUGHT_SIGNATURE', false],
])('fails on %s', async (reason, retryable) => {
  await expect(read(model, [candidate([], reason)])).rejects.toMatchObject({
    retryable,
    message: expect.stringContaining(reason),
  });
});
