// pi takes its own schema builders instead of zod. An Agent holds one conversation, so each run makes one.
import { Agent } from '@earendil-works/pi-agent-core';
import { StringEnum } from '@earendil-works/pi-ai';
import { openAICompletionsApi } from '@earendil-works/pi-ai/api/openai-completions.lazy';
import { createModels, createProvider } from '@earendil-works/pi-ai/models';
import { arr, num, obj, str } from '@earendil-works/pi-schema';

export function create({ baseURL, apiKey, model: id, system, tools: specs }) {
  const model = {
    id,
    name: id,
    api: 'openai-completions',
    provider: 'bench',
    baseUrl: baseURL,
    reasoning: false,
    input: ['text'],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 10_000_000,
    maxTokens: 1_000_000,
  };
  const auth = { apiKey: { name: 'bench', resolve: async () => ({ auth: { apiKey } }) } };
  const models = createModels();
  models.setProvider(createProvider({ id: 'bench', auth, models: [model], api: openAICompletionsApi() }));
  const streamFn = models.streamSimple.bind(models);
  const tools = specs.map(({ name, description, execute }) => ({
    name,
    label: name,
    description,
    parameters: obj({
      query: str({ description: 'What to search for' }),
      limit: num({ description: 'Maximum number of records' }),
      mode: StringEnum(['fast', 'exact']),
      tags: arr(str()),
    }),
    execute: async (_id, args) => ({ content: [{ type: 'text', text: await execute(args) }], details: {} }),
  }));
  return async (prompt, onText) => {
    const agent = new Agent({ initialState: { systemPrompt: system, model, tools }, streamFn });
    agent.subscribe(({ type, assistantMessageEvent: event }) => {
      if (type === 'message_update' && event.type === 'text_delta') onText(event.delta);
    });
    await agent.prompt(prompt);
    if (agent.state.errorMessage) throw new Error(agent.state.errorMessage);
  };
}
