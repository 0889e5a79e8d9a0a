import { describe, expect, test } from 'vitest';
import { type AgentEvent, callModel, createAgent, defineTool, type Middleware, textOf } from '../../src/index.js';
import { resolveModel } from '../../src/providers/index.js';
import { user } from './messages.js';

const { LLAMA_URL: baseURL } = process.env;
if (!baseURL) throw new Error('Set LLAMA_URL, or run .ci/suites/llama.sh.');

const CITIES = ['Oslo', 'Paris'];
const input = {
  type: 'object',
  properties: { city: { type: 'string', enum: CITIES } },
  required: ['city'],
  additionalProperties: false,
} as const;

// The model has random weights: only the grammar makes it call, and only having no tools keeps it from calling again.
const callThenAnswer: Middleware = {
  name: 'call-then-answer',
  wrapRequest(context, next) {
    const called = context.request.messages.some((message) => message.role === 'tool');
    const request = { ...context.request, toolChoice: 'required', ...(called && { tools: [] }) } as const;
    return next({ ...context, request });
  },
};

describe.each(['llamacpp', 'openai-chat', 'openai', 'anthropic'])('%s', (preset) => {
  const model = resolveModel(`${preset}/tiny`, { baseURL, apiKey: 'unused' });

  test('completes a tool call and its follow-up', async () => {
    const cities: unknown[] = [];
    const weather = defineTool({
      name: 'weather',
      description: 'Weather in a city.',
      input,
      execute: (args) => `Sunny (${cities.push((args as { city: string }).city)})`,
    });
    const events: AgentEvent[] = [];
    const agent = createAgent({ model, instructions: 'Be brief.', tools: [weather], use: [callThenAnswer] });
    const { status, text } = await agent.run('Rain in Oslo?', { onEvent: (event) => events.push(event) });

    const [first, second] = events.filter((event) => event.type === 'reply');
    expect(status).toBe('completed');
    expect(first?.finish).toBe('tool_calls');
    expect(cities).toEqual(first?.toolCalls.map((call) => call.args.city));
    expect(CITIES).toContain(cities[0]);
    expect(second).toMatchObject({ finish: 'stop', text });
    expect(text).not.toBe('');
    expect(events.filter((event) => event.type === 'attempt-discarded')).toEqual([]);
  });

  test('survives dropped connections without a retry', async () => {
    for (let n = 0; n < 30; n++) {
      const reply = await model.generate({ messages: [user('Hi')], maxOutputTokens: 16 });
      expect(reply.usage.output).toBeGreaterThan(0);
    }
  });

  test('reports a reply that the token limit cut', async () => {
    const providerOptions = { ignore_eos: true };
    const reply = await model.generate({ messages: [user('Hi')], maxOutputTokens: 16, providerOptions });
    expect(reply.finish).toBe('length');
  });

  test('learns the window from an overflow', async () => {
    const outcome = model.generate({ messages: [user('x y '.repeat(20_000))] });
    await expect(outcome).rejects.toMatchObject({ code: 'context_overflow', contextWindow: 16_384 });
  });
});

test.each(['llamacpp', 'compatible'])('%s gives structured output', async (preset) => {
  const model = resolveModel(`${preset}/tiny`, { baseURL, temperature: 0 });
  const reply = await callModel(model, { messages: [user('Name a city.')], output: { name: 'place', schema: input } });
  expect(CITIES).toContain(JSON.parse(textOf(reply.content)).city);
});
