// The AI SDK agent, shared by the adapters for its two Chat Completions providers.
import { isStepCount, ToolLoopAgent, tool } from 'ai';
import { zodSchema } from './zod-schema.mjs';

export function aiAgent(model, { system, tools, maxSteps }) {
  const agent = new ToolLoopAgent({
    model,
    instructions: system,
    tools: Object.fromEntries(
      tools.map(({ name, description, execute }) => [name, tool({ description, inputSchema: zodSchema(), execute })]),
    ),
    stopWhen: isStepCount(maxSteps),
    telemetry: { isEnabled: false },
  });
  return async (prompt, onText) => {
    const result = await agent.stream({ prompt });
    for await (const text of result.textStream) onText(text);
  };
}
