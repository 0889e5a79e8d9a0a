// How well memory and tool search find things in the data of $SHARED_DIR/fixtures/retrieval. It fails below a target.
// With TRANSFORMERS_DIR, a folder in which @huggingface/transformers is installed, it also measures with a local model,
// and with --peer and bench/'s dependencies installed, @mastra/memory with that model. VECTORS names a file that keeps
// the model's vectors from one run to the next.
import fs from 'node:fs';
import { registerHooks } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { createAgent, defineTool, memoryStore, textOf } from '../../packages/agent-base/dist/index.js';
import { scriptedModel } from '../../packages/agent-base/dist/testing/index.js';
import { toolSearch } from '../../packages/context/dist/index.js';
import { createMemory, localEmbedder } from '../../packages/memory/dist/index.js';
import { conversationLog } from '../lib/conversation.mjs';
import { mastraMemory } from '../lib/mastra-memory.mjs';

const { SHARED_DIR = join(import.meta.dirname, '../../../shared'), TRANSFORMERS_DIR, VECTORS } = process.env;
const data = (name) => JSON.parse(fs.readFileSync(join(SHARED_DIR, 'fixtures/retrieval', `${name}.json`), 'utf8'));
const fail = (code, message) => {
  throw new Error(`${code}: ${message}`);
};

/** Embeds each text once, for all contenders. */
function localModel() {
  const parentURL = pathToFileURL(resolve(TRANSFORMERS_DIR, 'index.js')).href;
  registerHooks({
    resolve: (name, context, next) =>
      next(name, name === '@huggingface/transformers' ? { ...context, parentURL } : context),
  });
  const model = localEmbedder();
  const known = VECTORS && fs.existsSync(VECTORS) ? deserialize(fs.readFileSync(VECTORS)) : new Map();
  if (VECTORS) process.on('exit', () => fs.writeFileSync(VECTORS, serialize(known)));
  async function embed(texts, options) {
    for (const text of texts) if (!known.has(text)) known.set(text, (await model.embed([text], options))[0]);
    return texts.map((text) => known.get(text));
  }
  return { ...model, embed };
}

function ownMemory(embedder) {
  const store = memoryStore();
  const memory = createMemory({ store, embedder });
  return {
    add: (owner, id, texts, at) => store.append(id, conversationLog(owner, texts, at), { at: 0 }),
    search: async (owner, query) =>
      (await memory.search(owner, query, { onWarning: fail })).map(
        ({ session, position }) => `${session}:${position - 1}`,
      ),
  };
}

/** The share of each question's evidence among ten results. The weights were chosen on the first two conversations. */
async function conversations({ add, search }) {
  const results = [];
  for (const [owner, { sessions, questions }] of data('conversations').entries()) {
    for (const [number, { date, turns }] of sessions.entries()) {
      const [time, day] = date.split(' on ');
      await add(`${owner}`, `${owner}-${number}`, turns, Date.parse(`${day} ${time} UTC`));
    }
    for (const { text, evidence } of questions) {
      const found = await search(`${owner}`, text);
      if (found.length > 10) fail('bench', 'A search gave more than ten results.');
      const held = evidence.filter(([session, turn]) => found.includes(`${owner}-${session}:${turn}`));
      results.push({ score: held.length / evidence.length, isHeldOut: owner >= 2 });
    }
  }
  return results;
}

/** Whether the right tool is among five. The weights were chosen on the questions of every other tool, by name. */
async function tools(embedder) {
  const questions = data('tool-questions');
  const asked = [...new Set(questions.map(({ tool }) => tool))].sort();
  const all = data('tools').map((tool) => defineTool({ ...tool, execute: () => '' }));
  const use = [toolSearch({ embedder })];
  const results = [];
  for (const { text: query, tool } of questions) {
    const search = { calls: [{ name: 'search_tools', args: { query } }] };
    const model = scriptedModel([search, ({ messages }) => textOf(messages.at(-1).content)]);
    const { text } = await createAgent({ model, tools: all, use }).run('Find it.');
    results.push({ score: Number(text.includes(`\n- ${tool}: `)), isHeldOut: asked.indexOf(tool) % 2 === 1 });
  }
  return results;
}

function report(name, results, target) {
  const mean = (some) => some.reduce((sum, { score }) => sum + score, 0) / some.length;
  const parts = [results, ...[false, true].map((part) => results.filter(({ isHeldOut }) => isHeldOut === part))];
  console.log(
    `| ${name} | ${parts.map((part) => `${mean(part).toFixed(3)} (${part.length})`).join(' | ')} | ${target ?? ''} |`,
  );
  if (mean(results) < target) process.exitCode = 1;
}

console.log('| | All (questions) | Tuned on | Held out | Target |\n|---|---|---|---|---|');
report('Memory, no model', await conversations(ownMemory()), 0.74);
report('Tools, no model', await tools(), 0.85);
if (TRANSFORMERS_DIR) {
  const embedder = localModel();
  report('Memory, MiniLM', await conversations(ownMemory(embedder)), 0.8);
  report('Tools, MiniLM', await tools(embedder), 0.92);
  const directory = fs.mkdtempSync(join(tmpdir(), 'bench-memory-'));
  const mastra = process.argv.includes('--peer') && (await mastraMemory(directory, embedder));
  if (mastra) report('@mastra/memory, MiniLM', await conversations(mastra));
  fs.rmSync(directory, { recursive: true });
}
