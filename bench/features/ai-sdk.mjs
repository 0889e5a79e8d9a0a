// The CPU that serving a chat costs through the bridge, beside the AI SDK's own loop over the same instant model.
// Needs Node 22 or later.
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { pathToFileURL } from 'node:url';
import { createAgent } from '../../packages/agent-base/dist/index.js';
import { chatHandler, fromAiSdkModel, fromAiSdkTools } from '../../packages/ai-sdk/dist/index.js';

const require = createRequire(new URL('../../packages/ai-sdk/package.json', import.meta.url));
const ai = await import(pathToFileURL(require.resolve('ai')));
const ROUNDS = 7;
const usage = { inputTokens: { total: 0 }, outputTokens: { total: 1 } };
const inputSchema = ai.jsonSchema({ type: 'object', properties: { n: { type: 'number' } } });
const tools = { look: ai.tool({ inputSchema, execute: ({ n }) => ({ n, text: 'x'.repeat(500) }) }) };
const ownTools = await fromAiSdkTools(tools);

/** Answers each message with `calls` steps of one call, and then with `deltas` words, each in a task of its own. */
function modelOf({ calls, deltas }) {
  let step = 0;
  async function* parts() {
    const isCall = step++ % (calls + 1) < calls;
    if (isCall) yield { type: 'tool-call', toolCallId: `c${step}`, toolName: 'look', input: `{"n":${step}}` };
    else {
      yield { type: 'text-start', id: 't' };
      for (let n = 0; n < deltas; n++) {
        await new Promise(setImmediate);
        yield { type: 'text-delta', id: 't', delta: 'word ' };
      }
      yield { type: 'text-end', id: 't' };
    }
    yield { type: 'finish', finishReason: { unified: isCall ? 'tool-calls' : 'stop' }, usage };
  }
  const doStream = async () => ({ stream: ReadableStream.from(parts()) });
  return { specificationVersion: 'v4', provider: 'bench', modelId: 'model', supportedUrls: {}, doStream };
}

const message = (n) => ({ id: `m${n}`, role: 'user', parts: [{ type: 'text', text: `Question ${n}` }] });
const post = (messages) =>
  new Request('http://chat.test/chat', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ id: 'c', messages }),
  });

async function cpuOf(respond) {
  const from = process.cpuUsage();
  const body = await (await respond()).text();
  const { user, system } = process.cpuUsage(from);
  if (!body.includes('"finishReason":"stop"')) throw new Error(`The reply did not finish: ${body.slice(-300)}`);
  return (user + system) / 1000;
}

async function measure(load) {
  const agent = createAgent({ model: fromAiSdkModel(modelOf(load)), tools: ownTools, maxSteps: 1000 });
  const chat = chatHandler(agent, { authorize: (_, session) => ({ session }) });
  for (let n = 0; n < load.earlier; n++) await agent.run(`Question ${n}`, { session: 'c' });
  const history = await (await chat(new Request('http://chat.test/chat/c/messages'))).json();
  const theirs = new ai.ToolLoopAgent({ model: modelOf(load), tools, stopWhen: ai.isStepCount(1000) });
  const stock = async (request) =>
    ai.createAgentUIStreamResponse({ agent: theirs, uiMessages: (await request.json()).messages });
  const times = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    times[0].push(await cpuOf(() => chat(post([message(round)]))));
    times[1].push(await cpuOf(() => stock(post([...history, message(round)]))));
    if (load.earlier === 0) await agent.store.delete('c');
  }
  return times.map((list) => list.toSorted((a, b) => a - b)[ROUNDS >> 1]);
}

console.log(`Node ${process.version}, ${cpus()[0].model}. CPU ms for one message, median of ${ROUNDS}.`);
for (let n = 0; n < 5; n++) await measure({ earlier: 0, calls: 2, deltas: 100 });
for (const [name, load] of [
  ['200 deltas', { earlier: 0, calls: 0, deltas: 200 }],
  ['5,000 deltas', { earlier: 0, calls: 0, deltas: 5000 }],
  ['10 calls', { earlier: 0, calls: 10, deltas: 1 }],
  ['100 calls', { earlier: 0, calls: 100, deltas: 1 }],
  ['1 call after 100 messages', { earlier: 100, calls: 1, deltas: 1 }],
  ['1 call after 1,000 messages', { earlier: 1000, calls: 1, deltas: 1 }],
]) {
  const [bridge, sdk] = await measure(load);
  console.log(
    `${name.padEnd(28)} bridge ${bridge.toFixed(1)}  AI SDK ${sdk.toFixed(1)}  ${(bridge / sdk).toFixed(2)}x`,
  );
}
