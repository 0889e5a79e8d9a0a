// The kernel as a contender. Each option is one way in which a user's set-up can differ from the default.
import { createAgent, defineTool } from '../../packages/agent-base/dist/index.js';
import { resolveModel } from '../../packages/agent-base/dist/providers/index.js';
import { plainSchema } from './floor.mjs';

export function agentWorks({
  schema = () => plainSchema().json,
  preset = 'openai-chat',
  use,
  session,
  stream,
  fetch,
} = {}) {
  return ({ baseURL, apiKey, model, system, tools, maxSteps }) => {
    const agent = createAgent({
      model: resolveModel(`${preset}/${model}`, { baseURL, apiKey, fetch }),
      instructions: system,
      tools: tools.map((tool) => defineTool({ ...tool, input: schema() })),
      use,
      maxSteps,
    });
    let runs = 0;
    return async (prompt, onText) => {
      const options = { session: session ? `session-${runs++}` : undefined };
      const onEvent = (event) => event.type === 'text-delta' && onText(event.text);
      if (stream) for await (const event of agent.stream(prompt, options)) onEvent(event);
      else await agent.run(prompt, { ...options, onEvent });
    };
  };
}
