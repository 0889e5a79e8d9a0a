// An agent for the trained model, as options of both createAgent and defineAgent.
import { defineTool } from '@x/agent-base';

const weather = defineTool({
  name: 'get_weather',
  description: 'Gets the current temperature in a city.',
  input: {
    type: 'object',
    properties: { city: { type: 'string', description: 'The name of the city.' } },
    required: ['city'],
  },
  annotations: { readOnly: true },
  execute: ({ city }) => `It is 17 degrees in ${city}.`,
});
const instructions = 'You are a helpful assistant.';

export default {
  instructions,
  tools: [weather],
  maxSteps: 3,
  // The command adds the date and the folder. With them a small model's reply could differ from one day to the next.
  use: [{ name: 'fixed-instructions', wrapStep: (_, next) => next({ instructions }) }],
};
