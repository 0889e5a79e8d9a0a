// What pruning and tool search save, and what the middleware costs as a run grows. The model is in process.
// Usage: context.mjs [DIR]. The tool search figures need nine MCP servers in DIR:
//   npm install --prefix DIR zod @playwright/mcp @notionhq/notion-mcp-server \
//     @modelcontextprotocol/{sdk,server-{everything,filesystem,memory,github,gitlab,slack,google-maps}}
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { createAgent, estimateTokens, textOf } from '../../packages/agent-base/dist/index.js';
import { cacheWatch, compaction, pruning, toolSearch } from '../../packages/context/dist/index.js';
import { budget, defaultGuard } from '../../packages/guard/dist/index.js';
import { queries } from '../lib/tool-queries.mjs';

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const say = (text) => ({ type: 'text', text });
const call = (name, args) => ({ type: 'tool-call', id: '', name, arguments: JSON.stringify(args) });
const modelOf = (reply, contextWindow) => ({
  id: 'bench/model',
  contextWindow,
  generate: async (request) => ({
    content: [reply(request)],
    finish: 'stop',
    usage: { input: 0, output: 0, cachedInput: 0 },
  }),
});

/** About 4 KB of JSON: ten records, each with an id, and a cursor. */
const page = (n) => ({
  items: Array.from({ length: 10 }, (_, i) => ({
    id: `rec_${n}x${i}`,
    text: 'Some words about the record. '.repeat(13),
  })),
  next_cursor: `c${n}`,
});
const fetchPage = { name: 'fetch', description: 'A page.', input: { type: 'object' }, execute: ({ n }) => page(n) };

async function runSteps(steps, use, onRequest, window) {
  let n = 0;
  const model = modelOf((request) => {
    if (!request.tools) return say('A summary. '.repeat(200));
    onRequest?.(request);
    return ++n < steps ? call('fetch', { n }) : say('Done.');
  }, window);
  await createAgent({ model, tools: [fetchPage], use, maxSteps: steps }).run('Fetch every page.');
}

async function bytesSent(use) {
  const sent = [];
  await runSteps(70, use, ({ tools, messages }) =>
    sent.push(JSON.stringify([tools, ...messages.map((m) => m.content)])),
  );
  const extending = sent.slice(1).filter((body, index) => body.startsWith(sent[index].slice(0, -1))).length;
  const ids = new Set(sent.at(-1).match(/rec_\d+x\d/g)).size;
  return { bytes: sent.reduce((sum, body) => sum + body.length, 0), extending: extending / 69, ids };
}

const [bare, pruned] = [await bytesSent([]), await bytesSent([pruning()])];
console.log(
  `pruning, 70 steps: ${percent(1 - pruned.bytes / bare.bytes)} fewer bytes (${pruned.bytes} of ${bare.bytes}),`,
);
console.log(`  ${pruned.ids} of ${bare.ids} ids in view, ${percent(pruned.extending)} of requests extend the last`);

const prices = { 'bench/model': { input: 1, output: 5 } };
const all = () => [defaultGuard(), budget({ tokens: 1e12, usd: 1e6, prices }), cacheWatch(), compaction(), pruning()];
await runSteps(1000, all(), undefined, 32_000);
for (const steps of [1000, 10_000]) {
  const micros = [];
  for (const use of [[], all()]) {
    const start = process.cpuUsage();
    await runSteps(steps, use, undefined, 32_000);
    const { user, system } = process.cpuUsage(start);
    micros.push(Math.round((user + system) / steps));
  }
  console.log(`${steps} steps: ${micros[0]} CPU µs a step bare, ${micros[1]} while pruning, compacting and budgeting`);
}

/** Only lists tools, which none of these servers needs a network or a real key for. */
async function realTools(directory) {
  const require = createRequire(resolve(directory, 'package.json'));
  const { Client } = require('@modelcontextprotocol/sdk/client/index.js');
  const { StdioClientTransport } = require('@modelcontextprotocol/sdk/client/stdio.js');
  const keys = ['GITLAB_PERSONAL_ACCESS_TOKEN', 'SLACK_BOT_TOKEN', 'SLACK_TEAM_ID', 'GOOGLE_MAPS_API_KEY'];
  const env = Object.fromEntries(keys.map((key) => [key, 'unused']));
  const commands = { playwright: 'playwright-mcp', notion: 'notion-mcp-server' };
  const tools = [];
  for (const server of 'everything filesystem memory github gitlab slack google-maps playwright notion'.split(' ')) {
    const command = resolve(directory, 'node_modules/.bin', commands[server] ?? `mcp-server-${server}`);
    const args = server === 'filesystem' ? [directory] : [];
    const client = new Client({ name: 'bench', version: '0' });
    await client.connect(new StdioClientTransport({ command, args, env, stderr: 'ignore' }));
    const listed = await client.request({ method: 'tools/list' }, require('zod').any());
    await client.close();
    for (const { name, description, inputSchema: input } of listed.tools) {
      tools.push({ name: `mcp__${server}__${name}`, description, input, execute() {} });
    }
  }
  return tools;
}

if (process.argv[2]) {
  const tools = await realTools(process.argv[2]);
  const twoHundred = [...tools, ...tools.map((tool) => ({ ...tool, name: `b${tool.name}` }))].slice(0, 200);
  const firstRequest = async (use) => {
    const model = modelOf((request) => say(String(estimateTokens(request))));
    return Number((await createAgent({ model, tools: twoHundred, use }).run('Hello.')).text);
  };
  const [whole, searched] = [await firstRequest([]), await firstRequest([toolSearch()])];
  console.log(`toolSearch, 200 tools: about ${searched} tokens for ${whole}, ${percent(1 - searched / whole)} smaller`);

  const model = modelOf(({ messages }) => {
    const text = textOf(messages.at(-1).content);
    return messages.length === 1 ? call('search_tools', { query: text }) : say(text);
  });
  const agent = createAgent({ model, tools, use: [toolSearch()] });
  for (const [column, kind] of ['in keywords', "in a user's words"].entries()) {
    let hits = 0;
    for (const [right, ...wordings] of queries) {
      const { text } = await agent.run(wordings[column]);
      if (new RegExp(`^- mcp__${right}:`, 'm').test(text)) hits++;
    }
    console.log(
      `  among ${tools.length} real tools, right in the first five for ${hits} of ${queries.length} queries ${kind}`,
    );
  }
}
