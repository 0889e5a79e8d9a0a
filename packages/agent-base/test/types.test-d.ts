import { type Agent, createAgent, defineTool, type Middleware, type Tool, type ToolContext } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { z } from 'zod';

const model = scriptedModel([]);

const fromZod = defineTool({
  name: 'a',
  description: '',
  input: z.object({ city: z.string(), days: z.number().default(1) }),
  needsApproval: ({ days }) => days > 3,
  // @ts-expect-error: `city` is a string
  approvalScope: ({ city }) => city.toFixed(),
  execute: ({ city, days }) => city.repeat(days),
});

const fromJson = defineTool({
  name: 'b',
  description: '',
  input: {
    type: 'object',
    properties: {
      mode: { enum: ['x', 'y'] },
      tags: { type: 'array', items: { type: 'string' } },
      n: { type: ['number', 'null'] },
    },
    required: ['mode', 'tags'],
  },
  execute(args) {
    args satisfies { mode: 'x' | 'y'; tags: string[]; n?: number | null };
    // @ts-expect-error: `n` is optional
    args.n satisfies number | null;
  },
});

interface User {
  id: string;
}
const withUser = defineTool({
  name: 'c',
  description: '',
  input: z.object({ n: z.number() }),
  execute: ({ n }, { context }: ToolContext<User>) => context.id.repeat(n),
});
const anyContext: Middleware = { wrapTool: (_, next) => next() };
const anyTools: Tool[] = [fromZod, fromJson];

const agent = createAgent({ model, tools: [...anyTools, withUser], use: [anyContext] });
const { text } = await agent.run('Hi', { context: { id: 'u' } });
text satisfies string | undefined;
// @ts-expect-error: the context is required
await agent.run('Hi');
// @ts-expect-error: the context has the wrong type
await agent.run('Hi', { context: { id: 1 } });

await createAgent({ model, tools: [withUser], context: (session) => ({ id: session }) }).run('Hi');
await createAgent({ model, tools: [fromZod, fromJson] }).run('Hi');
createAgent<User>({ model, use: [anyContext, { instructions: ({ context }) => context.id }] });

const withTeam = defineTool({
  name: 'd',
  description: '',
  input: z.object({}),
  execute: async (_, { context }: ToolContext<{ team: number }>) => ({ size: context.team }),
  toModelOutput: ({ size }) => size.toFixed(),
});
const mixed = createAgent({ model, tools: [withUser, withTeam, fromZod], use: [anyContext], output: z.number() });
(await mixed.run('Hi', { context: { id: 'u', team: 1 } })).output satisfies number | undefined;
// @ts-expect-error: each tool's context is needed
await mixed.run('Hi', { context: { id: 'u' } });

const typed = createAgent({ model, output: z.object({ city: z.string() }) });
const result = await typed.run('Hi');
if (result.status === 'completed') result.output.city satisfies string;
// @ts-expect-error: the schema has no such field
result.output?.town;
typed satisfies Agent;

createAgent<User>({ model: ({ context }) => (context.id ? model : model) });
createAgent({ model: ({ context }) => (context.id ? model : model), tools: [withUser] });
createAgent({ model, use: [{ onEnd: (_, end) => void (end.outcome === 'failed' && end.error.code) }] });
declare const user: User;
await typed.answer('s', 'id', user);
