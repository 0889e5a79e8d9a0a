// One sample for multi-agent.mjs: prints the CPU milliseconds that a contender needs for N children.
// Imports and a warm-up with five children are outside the window.
// Our children always stream to their parent. The AI SDK is cheaper without, and is measured both ways.
import { z } from 'zod';

const [label, baseURL, children] = process.argv.slice(2);
const [contender, unstreamed] = label.split(' ');
const apiKey = 'none';
const LEAD = 'You delegate.';
const WORKER = 'You look things up.';
const lookUp = { name: 'look_up', description: 'Looks a key up.' };
const delegate = { name: 'delegate', description: 'Gives a task to a sub-agent.' };
const keyInput = z.object({ key: z.string() });
const taskInput = z.object({ input: z.string() });
const execute = ({ key }) => `value-${key}`;

async function ours() {
  const { createAgent, defineTool } = await import('../../packages/agent-base/dist/index.js');
  const { openaiChat } = await import('../../packages/agent-base/dist/providers/index.js');
  const multiAgent = await import('../../packages/multi-agent/dist/index.js');
  const tools = [defineTool({ ...lookUp, input: keyInput, annotations: { readOnly: true }, execute })];
  const limits = { maxConcurrency: Number(children), maxSpawns: Number(children) };
  return { ...multiAgent, createAgent, limits, base: { model: openaiChat('mock', { baseURL, apiKey }), tools } };
}

const contenders = {
  // The children alone, as plain runs with no parent, session or policy.
  async kernel() {
    const { createAgent, base } = await ours();
    const agent = createAgent({ ...base, instructions: WORKER });
    const work = async (_, index) => (await agent.run(`Task ${index}`)).text;
    return async (n) => `${new Set(await Promise.all(Array.from({ length: n }, work))).size} answers`;
  },

  async subAgents() {
    const { createAgent, subAgents, base, limits } = await ours();
    const agent = createAgent({ ...base, instructions: LEAD, use: [subAgents(limits)] });
    return async (n) => (await agent.run(`Delegate ${n}`)).text;
  },

  async runtime() {
    const { MultiAgentRuntime, base, limits } = await ours();
    return async (n) => {
      const runtime = new MultiAgentRuntime({ ...base, ...limits });
      const work = async (_, index) => {
        const child = await runtime.spawn({ name: `c${index}`, systemPrompt: WORKER, task: `Task ${index}` });
        return (await child.wait()).text;
      };
      const texts = await Promise.all(Array.from({ length: n }, work));
      await runtime.close();
      return `${new Set(texts).size} answers`;
    };
  },

  async 'ai-sdk'() {
    const { ToolLoopAgent, tool } = await import('ai');
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    const base = {
      model: createOpenAICompatible({ name: 'mock', baseURL, apiKey })('mock'),
      telemetry: { isEnabled: false },
    };
    const look_up = tool({ description: lookUp.description, inputSchema: keyInput, execute });
    const child = new ToolLoopAgent({ ...base, instructions: WORKER, tools: { look_up } });
    const answer = async (agent, call) => (await (unstreamed ? agent.generate(call) : agent.stream(call))).text;
    const ask = ({ input }, { abortSignal }) => answer(child, { prompt: input, abortSignal });
    const tools = { delegate: tool({ description: delegate.description, inputSchema: taskInput, execute: ask }) };
    const parent = new ToolLoopAgent({ ...base, instructions: LEAD, tools });
    return (n) => answer(parent, { prompt: `Delegate ${n}` });
  },

  async 'openai-agents'() {
    const { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } = await import('@openai/agents');
    setTracingDisabled(true);
    const model = await new OpenAIProvider({ baseURL, apiKey, useResponses: false }).getModel('mock');
    const child = new Agent({
      name: 'child',
      model,
      instructions: WORKER,
      tools: [tool({ ...lookUp, parameters: keyInput, execute })],
    });
    const onStream = () => {};
    const tools = [child.asTool({ toolName: delegate.name, toolDescription: delegate.description, onStream })];
    const parent = new Agent({ name: 'parent', model, instructions: LEAD, tools });
    return async (n) => (await new Runner({ tracingDisabled: true }).run(parent, `Delegate ${n}`)).finalOutput;
  },

  // A Strands agent holds one conversation, so each task makes its own. Its model always streams.
  async strands() {
    const { Agent, NullConversationManager, tool } = await import('@strands-agents/sdk');
    const { OpenAIModel } = await import('@strands-agents/sdk/models/openai');
    const model = new OpenAIModel({ api: 'chat', modelId: 'mock-for-strands', apiKey, clientConfig: { baseURL } });
    const ask = async (systemPrompt, tools, prompt) => {
      const conversationManager = new NullConversationManager();
      return String(
        await new Agent({ model, tools, systemPrompt, printer: false, conversationManager }).invoke(prompt),
      );
    };
    const childTools = [tool({ ...lookUp, inputSchema: keyInput, callback: execute })];
    const tools = [
      tool({ ...delegate, inputSchema: taskInput, callback: ({ input }) => ask(WORKER, childTools, input) }),
    ];
    return (n) => ask(LEAD, tools, `Delegate ${n}`);
  },
};

const run = await contenders[contender]();
async function checked(n) {
  const text = await run(n);
  if (text.trim() !== `${n} answers`) throw new Error(`${contender} gave "${text}" for ${n} children.`);
}
await checked(5);
const before = process.cpuUsage();
await checked(Number(children));
const { user, system } = process.cpuUsage(before);
process.stdout.write(String((user + system) / 1000), () => process.exit());
