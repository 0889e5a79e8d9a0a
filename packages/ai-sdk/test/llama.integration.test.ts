import { createAgent, type Middleware } from '@x/agent-base';
import { tool } from 'ai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { fromAiSdkModel, fromAiSdkTools } from '../src/index.js';
import { MODELS, quiet, user } from './models.js';

const { LLAMA_URL: baseURL } = process.env;
if (!baseURL) throw new Error('Set LLAMA_URL, or run .ci/suites/ai-sdk.sh.');

// The model has random weights: only the grammar makes it call, and only having no tools keeps it from calling again.
const callOnce: Middleware = {
  wrapStep: ({ session }, next) =>
    next(session.run.toolCalls > 0 ? { tools: [] } : { settings: { toolChoice: 'required' } }),
};

// llama.cpp's Responses events lack fields that `@ai-sdk/openai` requires.
describe.each(['openai-chat', 'anthropic'])('%s', (wire) => {
  const model = fromAiSdkModel(MODELS[wire]('tiny', { baseURL }), quiet);

  test('calls an AI SDK tool, and answers', async () => {
    const cities: string[] = [];
    const inputSchema = z.object({ city: z.enum(['Oslo', 'Paris']) });
    const tools = await fromAiSdkTools({ weather: tool({ inputSchema, execute: ({ city }) => cities.push(city) }) });
    const { status, text, usage } = await createAgent({ model, tools, use: [callOnce], retries: 6 }).run(
      'Rain in Oslo?',
    );
    expect(status).toBe('completed');
    expect(cities[0]).toMatch(/^(Oslo|Paris)$/);
    expect(text).not.toBe('');
    expect(usage.output).toBeGreaterThan(0);
  });

  test('learns the window from an overflow', async () => {
    const outcome = createAgent({ model, retries: 6 }).run(user('x y '.repeat(20_000)).content);
    await expect(outcome).rejects.toMatchObject({ code: 'context_overflow', contextWindow: 16_384 });
  });
});
