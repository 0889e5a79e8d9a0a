// Each contender gives a function that runs one new conversation to its end. The tool `next` is not marked read-only.
// A set-up is `{ url, folder, port, database?, scripts?, addOns? }`. Durability is left as each one ships it.
import { execFileSync } from 'node:child_process';
import { cpSync, fdatasync, openSync, rmSync, symlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { z } from 'zod';

const description = 'Adds one.';
const inputSchema = z.object({ n: z.number() });
const next = ({ n }) => String(n + 1);
const maxSteps = 1000;

async function agentWorks({ url, folder, database, scripts, addOns }) {
  const load = (path) => import(`../../packages/${path}/index.js`);
  const { createAgent, defineTool } = await load('agent-base/dist');
  const { resolveModel } = await load('agent-base/dist/providers');
  const { fileStore, postgresStore } = await load('sessions/dist');
  const use = scripts ? [(await load('code-mode/dist')).codeMode()] : [];
  if (addOns) {
    use.push((await load('guard/dist')).budget({ toolCalls: 1e6 }));
    use.push((await load('telemetry/dist')).auditLog({ file: join(folder, 'audit.jsonl') }));
  }
  const agent = createAgent({
    model: resolveModel('ollama/bench', { baseURL: url }),
    tools: [defineTool({ name: 'next', description, input: inputSchema, execute: next })],
    store: database ? postgresStore(database) : fileStore(join(folder, 'sessions')),
    use,
    maxSteps,
  });
  return (prompt) => agent.run(prompt, { session: crypto.randomUUID() });
}

async function piDurable({ url: baseUrl, folder, scripts }) {
  const { BACKGROUND_CONTEXT: context } = await import('@earendil-works/chord/context');
  const { openAICompletionsApi } = await import('@earendil-works/pi-ai/api/openai-completions.lazy');
  const { createModels, createProvider } = await import('@earendil-works/pi-ai/models');
  const { createRegistry, defineExtension, defineTool, Harness } = await import('@earendil-works/pi-durable');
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
  if (scripts) {
    const { CodemodeSandbox } = await import('@earendil-works/pi-codemode');
    const { createCodemodeExtension } = await import('@earendil-works/pi-durable/codemode');
    registry.install(createCodemodeExtension({ sandbox: new CodemodeSandbox() }));
  }
  const harness = await Harness.open(await openNodeSqliteStorage(join(folder, 'pi.db')), { models, registry }, context);
  const agent = { model: { provider: 'bench', modelId: 'bench' } };
  return async (content) => {
    const conversation = await harness.createConversation({ ownership: { kind: 'ownerless' }, agent }, context);
    await (await conversation.submit({ type: 'input', content }, context)).wait(context);
  };
}

/** The built server runs in this process, so its CPU time is counted. A bare client asks it. */
async function eve({ url, folder, port, scripts }) {
  const own = `http://127.0.0.1:${port}`;
  Object.assign(process.env, { MODEL_URL: url, PORT: port, HOST: '127.0.0.1', WORKFLOW_LOCAL_BASE_URL: own });
  cpSync(join(import.meta.dirname, 'eve'), folder, { recursive: true });
  symlinkSync(join(import.meta.dirname, 'node_modules'), join(folder, 'node_modules'));
  if (!scripts) rmSync(join(folder, 'agent/tools/workflow.ts'));
  process.chdir(folder);
  execFileSync('node_modules/.bin/eve', ['build'], { stdio: 'pipe' });
  await import(pathToFileURL(join(folder, '.output/server/index.mjs')));
  const { Client } = await import('eve/client');
  const client = new Client({ baseUrl: own });
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return async (message) => (await client.sessions.create({ message })).delivery.result();
}

/** The plain agent stores its messages. With `checkpoints`, a run also survives its process. */
async function mastra({ url, folder, database, checkpoints }) {
  const { Mastra } = await import('@mastra/core');
  const { Agent } = await import('@mastra/core/agent');
  const { createDurableAgent } = await import('@mastra/core/agent/durable');
  const { createTool } = await import('@mastra/core/tools');
  const { Memory } = await import('@mastra/memory');
  const storage = database
    ? new (await import('@mastra/pg')).PostgresStore({ id: 'bench', connectionString: database })
    : new (await import('@mastra/libsql')).LibSQLStore({ id: 'bench', url: `file:${join(folder, 'mastra.db')}` });
  const plain = new Agent({
    id: 'bench',
    name: 'bench',
    instructions: 'Count.',
    model: { id: 'bench/bench', url, apiKey: 'none' },
    tools: { next: createTool({ id: 'next', description, inputSchema, execute: next }) },
    memory: new Memory(),
  });
  const agents = { bench: checkpoints ? createDurableAgent({ agent: plain, maxSteps }) : plain };
  const recovery = checkpoints ? { durableAgents: 'auto' } : undefined;
  const agent = new Mastra({ agents, storage, recovery, logger: false }).getAgent('bench');
  return async (prompt) => {
    const result = await agent.stream(prompt, { maxSteps, memory: { thread: crypto.randomUUID(), resource: 'bench' } });
    await (result.output ?? result).consumeStream();
    result.cleanup?.();
  };
}

async function aiSdk({ url: baseURL }) {
  const { experimental_codeModeTool: codeModeTool } = await import('@ai-sdk/code-mode');
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { isStepCount, streamText, tool } = await import('ai');
  const tools = {
    code_mode: codeModeTool({ executionPolicy: { timeoutMs: 120_000, maxBridgeRequests: 10_000 } }),
    next: tool({ description, inputSchema, execute: next }),
  };
  const model = createOpenAICompatible({ name: 'bench', baseURL })('bench');
  const settings = { model, tools, experimental_toolCallers: { next: ['code_mode'] }, stopWhen: isStepCount(5) };
  return (prompt) => streamText({ ...settings, prompt }).text;
}

/** The least that records an effect: a line that is flushed before each call, and a line after it. Nothing can resume it. */
async function bare({ url: baseURL, folder, database }) {
  const { create } = await import('../contenders/floor-http.mjs');
  const pool = database && new (await import('pg')).default.Pool({ connectionString: database });
  await pool?.query('CREATE TABLE IF NOT EXISTS bare (line text)');
  const fd = openSync(join(folder, 'log'), 'a');
  const insert = (line) => pool.query({ name: 'insert', text: 'INSERT INTO bare VALUES ($1)', values: [line] });
  const write = pool ? insert : (line) => writeSync(fd, `${line}\n`);
  async function execute(args) {
    await write(JSON.stringify(args));
    if (!pool) await promisify(fdatasync)(fd);
    const result = next(args);
    await write(result);
    return result;
  }
  const tools = [{ name: 'next', description, execute }];
  const schema = () => ({ json: z.toJSONSchema(inputSchema), parse: inputSchema.parse });
  const run = create({ baseURL, model: 'bench', system: 'Count.', tools, maxSteps }, schema);
  return (prompt) => run(prompt, () => {});
}

export const CONTENDERS = { agentWorks, piDurable, eve, mastra, aiSdk, bare };
