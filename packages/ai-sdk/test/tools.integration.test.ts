import { createOpenAI } from '@ai-sdk/openai';
import { callTool, createAgent, textOf, toolSpec } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { jsonSchema, simulateReadableStream, tool } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { http, serve } from '../../agent-base/test/providers/server.js';
import { fromAiSdkModel, fromAiSdkTools } from '../src/index.js';
import { KEY, user } from './models.js';

const shape = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] } as const;
const validate = (value) =>
  typeof value.n === 'number' ? { success: true, value } : { success: false, error: new Error('n is bad') };
const inputSchema = z.object({ n: z.number() });

test.each([
  ['zod 4', inputSchema],
  ['zod 3', z3.object({ n: z3.number() })],
  ['JSON Schema', jsonSchema(shape)],
  ['a promised JSON Schema with a check', jsonSchema(Promise.resolve(shape), { validate })],
])('%s describes and validates the arguments', async (_, schema) => {
  const [double] = await fromAiSdkTools({ double: tool({ inputSchema: schema, execute: ({ n }) => n * 2 }) });
  expect(toolSpec(double).parameters).toMatchObject(shape);
  expect(await callTool(double, { n: 2 })).toMatchObject({ status: 'ok', value: 4 });
  expect(await callTool(double, { n: 'two' })).toMatchObject({ status: 'invalid' });
});

test('a tool gets its options, asks for approval and reports what it yields', async () => {
  const seen: unknown[] = [];
  const count = tool({
    inputSchema,
    contextSchema: z.object({ limit: z.number() }),
    needsApproval: ({ n }, { context }) => n > context.limit,
    async *execute({ n }, options) {
      seen.push({ ...options });
      yield 'half';
      yield n;
    },
  });
  const model = scriptedModel([{ calls: [1, 9].map((n) => ({ name: 'count', id: `c${n}`, args: { n } })) }]);
  const agent = createAgent({ model, tools: await fromAiSdkTools({ count }) });
  const progress: unknown[] = [];
  const onEvent = (event) => event.type === 'tool-progress' && progress.push(event.progress);
  const result = await agent.run('Count.', { session: 's', context: { limit: 5 }, onEvent });
  expect(result).toMatchObject({ status: 'paused', approvals: [{ args: { n: 9 } }] });
  expect(seen).toEqual([
    { toolCallId: 'c1', context: { limit: 5 }, messages: [user('Count.')], abortSignal: expect.any(AbortSignal) },
  ]);
  expect([progress, (await agent.session('s')).output('c1')]).toEqual([['half', 1], '1']);
});

test('toModelOutput decides what the model sees, and a safe replay is idempotent', async () => {
  const value = [{ type: 'file', mediaType: 'image/png', data: { type: 'data', data: Uint8Array.of(104, 105) } }];
  const toModelOutput = () => ({ type: 'content', value });
  const [shot] = await fromAiSdkTools({
    shot: tool({ inputSchema, replay: 'safe', execute: () => 'raw', toModelOutput }),
  });
  expect(await callTool(shot, { n: 1 })).toMatchObject({ content: [{ type: 'image', data: 'aGk=' }] });
  expect(shot.annotations).toEqual({ idempotent: true });
});

test('a tool that cannot run here is refused by name', async () => {
  await expect(fromAiSdkTools({ pick: tool({ inputSchema }) })).rejects.toThrow('"pick" has no `execute`');
  await expect(fromAiSdkTools({ search: createOpenAI().tools.webSearch() })).rejects.toThrow('hostedTools');
});

test('settings and hosted tools reach the wire', async () => {
  const { baseURL, requests } = await serve(http(400, {}));
  const openai = createOpenAI({ baseURL, apiKey: KEY });
  const model = fromAiSdkModel(openai('gpt-5'), {
    hostedTools: { search: openai.tools.webSearch() },
    providerOptions: { openai: { store: false } },
    maxOutputTokens: 99,
  });
  const settings = {
    reasoning: 'low',
    output: { name: 'n', schema: shape },
    providerOptions: { openai: { user: 'u' } },
  } as const;
  await expect(model.generate({ messages: [user('Hi')], ...settings })).rejects.toMatchObject({ code: 'bad_request' });
  expect(model.contextWindow).toBe(400_000);
  expect(requests[0].body).toMatchObject({
    ...{ store: false, user: 'u', max_output_tokens: 99, reasoning: { effort: 'low' } },
    ...{ tools: [{ type: 'web_search' }], text: { format: { name: 'n', schema: shape } } },
  });
});

test('a model of the previous specification works, and each warning is heard once', async () => {
  const usage = { inputTokens: { total: 3 }, outputTokens: { total: 1 } };
  const chunks = [
    { type: 'stream-start', warnings: [{ type: 'unsupported', feature: 'topK' }] },
    { type: 'text-delta', id: 't', delta: 'Hello.' },
    { type: 'finish', finishReason: { unified: 'stop' }, usage },
  ];
  const warnings: unknown[] = [];
  const older = new MockLanguageModelV3({ doStream: async () => ({ stream: simulateReadableStream({ chunks }) }) });
  const model = fromAiSdkModel(older, { onWarning: (warning) => warnings.push(warning) });
  for (const _ of [1, 2]) expect(textOf((await model.generate({ messages: [user('Hi')] })).content)).toBe('Hello.');
  expect(warnings).toEqual(chunks[0].warnings);
});

test('a tool that yields is ended when its call is cancelled', async () => {
  const controller = new AbortController();
  const ended = Promise.withResolvers();
  async function* execute() {
    let page = 0;
    try {
      for (; page < 10; page++) {
        if (page === 2) controller.abort();
        yield page;
      }
    } finally {
      ended.resolve(page);
    }
  }
  const tools = await fromAiSdkTools({ crawl: tool({ inputSchema: z.object({}), execute }) });
  const agent = createAgent({ model: scriptedModel([{ calls: [{ name: 'crawl' }] }]), tools });
  await expect(agent.run('Go.', { signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
  expect(await ended.promise).toBe(2);
});
