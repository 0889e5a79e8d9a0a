import { type AgentOptions, createAgent, defineTool, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';

/** Runs an agent whose model calls one tool, and gives what the model was told. */
export async function call(options: Omit<AgentOptions, 'model'>, name: string, args: object): Promise<string> {
  const model = scriptedModel([{ calls: [{ name, args }] }, ({ messages }) => textOf(messages.at(-1)?.content ?? [])]);
  const { text } = await createAgent({ ...options, model, approve: () => 'allow-once' }).run('Go.', { session: 'one' });
  return text ?? '';
}

export const add = defineTool({
  name: 'add',
  description: 'Add two numbers.',
  input: { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } }, required: ['a', 'b'] },
  execute: ({ a, b }) => a + b,
});
