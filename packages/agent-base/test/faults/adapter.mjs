import { createAgent, defineTool } from '@x/agent-base';
import { openaiChat } from '@x/agent-base/providers';

/** The kernel in default settings, with `use` for a suite that adds middleware. */
export function createConversation({ baseURL, apiKey, model, system, tools, maxSteps }, use = []) {
  const agent = createAgent({
    model: openaiChat(model, { baseURL, apiKey }),
    instructions: system,
    tools: tools.map(({ name, description, schema, execute }) =>
      defineTool({ name, description, input: schema, execute }),
    ),
    maxSteps,
    use,
  });
  return { send: (text, signal) => agent.run(text, { session: 'faults', signal }) };
}
