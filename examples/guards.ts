// A model that only promises to act, and then goes blank, is brought to an answer within a budget.
// Offline, it prints: It is raining in Oslo.
import { createAgent, defineTool } from '@x/agent-base';
import { budget, defaultGuard, toolEnforcement } from '@x/guard';
import { z } from 'zod';
import { exampleModel } from './model.js';

const weather = defineTool({
  name: 'weather',
  description: 'Current weather in a city.',
  input: z.object({ city: z.string() }),
  execute: ({ city }) => `Rain in ${city}`,
});

const model = exampleModel([
  "I'll check the weather.",
  { calls: [{ name: 'weather', args: { city: 'Oslo' } }] },
  { reasoning: 'So it rains.' },
  'It is raining in Oslo.',
]);
const agent = createAgent({
  model,
  tools: [weather],
  use: [defaultGuard(), toolEnforcement(), budget({ tokens: 20_000, toolCalls: 5 })],
});

const { text } = await agent.run('Rain in Oslo?', {
  onEvent: (event) => event.type === 'custom' && console.log(event.name, event.data),
});
console.log(text);
