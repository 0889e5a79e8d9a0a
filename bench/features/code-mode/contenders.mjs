// Each contender gives a function that runs one new conversation to its end. The tool `next` is not marked read-only.
import { join } from 'node:path';
import { z } from 'zod';

const description = 'Adds one.';
const next = ({ n }) => String(n + 1);

async function agentWorks(baseURL, folder, withAddOns) {
  const load = (path) => import(`../../../packages/${path}/index.js`);
  const { createAgent, defineTool } = await load('agent-base/dist');
  const { resolveModel } = await load('agent-base/dist/providers');
  const use = [(await load('code-mode/dist')).codeMode()];
  if (withAddOns) {
    use.push((await load('guard/dist')).budget({ toolCalls: 1e6 }));
    use.push((await load('telemetry/dist')).auditLog({ file: join(folder, 'audit.jsonl') }));
  }
  const agent = createAgent({
    model: resolveModel('ollama/bench', { baseURL }),
    tools: [defineTool({ name: 'next', description, input: z.object({ n: z.number() }), execute: next })],
    store: (await load('sessions/dist')).fileStore(join(folder, 'sessions')),
    use,
  });
  return (prompt) => agent.run(prompt, { session: crypto.randomUUID() });
}

async function piDurable(baseUrl, folder) {
  const { BACKGROUND_CONTEXT: context } = await import('@earendil-works/chord/context');
  const { openAICompletionsApi } = await import('@earendil-works/pi-ai/api/openai-completions.lazy');
  const { createModels, createProvider } = await import('@earendil-works/pi-ai/models');
  const { CodemodeSandbox } = await import('@earendil-works/pi-codemode');
  const { createRegistry, defineExtension, defineTool, Harness } = await import('@earendil-works/pi-durable');
  const { createCodemodeExtension } = await import('@earendil-works/pi-durable/codemode');
  const { openNodeSqliteStorage } = await import('@earendil-works/pi-durable/storage/sqlite/node');
  const { num, obj } = await import('@earendil-works/pi-schema');

  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const limits = { reasoning: false, input: ['text'], contextWindow: 1e6, maxTokens: 1e4 };
  const model = { id: 'bench', name: 'bench', api: 'openai-completions', provider: 'bench', baseUrl, cost, ...limits };
  const auth = { apiKey: { name: 'bench', resolve: async () => ({ auth: { apiKey: 'none' } }) } };
  const models = createModels();
  models.setProvider(createProvider({ id: 'bench', auth, models: [model], api: openAICompletionsApi() }));
  const execute = async (args) => ({ output: [{ type: 'text', text: next(args) }] });
  const tools = [defineTool({ name: 'next', description, parameters: obj({ n: num() }), execute })];
  const registry = createRegistry();
  registry.install(defineExtension({ name: 'bench', tools }));
  registry.install(createCodemodeExtension({ sandbox: new CodemodeSandbox() }));
  const harness = await Harness.open(await openNodeSqliteStorage(join(folder, 'pi.db')), { models, registry }, context);
  const agent = { model: { provider: 'bench', modelId: 'bench' } };
  return async (content) => {
    const conversation = await harness.createConversation({ ownership: { kind: 'ownerless' }, agent }, context);
    await (await conversation.submit({ type: 'input', content }, context)).wait(context);
  };
}

/** The built server runs in this process, so its CPU time is counted. A bare client asks it. */
async function eve(baseURL, folder, port) {
  const own = `http://127.0.0.1:${port}`;
  Object.assign(process.env, { MODEL_URL: baseURL, PORT: port, HOST: '127.0.0.1', WORKFLOW_LOCAL_BASE_URL: own });
  process.chdir(folder);
  await import('./eve/.output/server/index.mjs');
  const { Client } = await import('eve/client');
  const client = new Client({ baseUrl: own });
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return async (message) => (await client.sessions.create({ message })).delivery.result();
}

async function aiSdk(baseURL) {
  const { experimental_codeModeTool: codeModeTool } = await import('@ai-sdk/code-mode');
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { isStepCount, streamText, tool } = await import('ai');
  const tools = {
    code_mode: codeModeTool({ executionPolicy: { timeoutMs: 120_000, maxBridgeRequests: 10_000 } }),
    next: tool({ description, inputSchema: z.object({ n: z.number() }), execute: next }),
  };
  const model = createOpenAICompatible({ name: 'bench', baseURL })('bench');
  const settings = { model, tools, experimental_toolCallers: { next: ['code_mode'] }, stopWhen: isStepCount(5) };
  return (prompt) => streamText({ ...settings, prompt }).text;
}

/** `maxCalls` is eve's own limit, and for pi-durable what fits the time. */
export const CONTENDERS = {
  'agent-works': { create: (url, folder) => agentWorks(url, folder, false) },
  'agent-works, with a budget and an audit log': { create: (url, folder) => agentWorks(url, folder, true) },
  'pi-durable': { create: piDurable, isDurablePeer: true, maxCalls: 1000 },
  eve: { create: eve, isDurablePeer: true, maxCalls: 1000 },
  'AI SDK, not durable': { create: aiSdk },
};
