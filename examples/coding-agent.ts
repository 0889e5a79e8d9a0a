// A coding agent: a skill says how to work, a child finds the fault, and an MCP server keeps what was learned.
// Offline, it prints: Fixed add(). The test says: passed
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createAgent, textOf } from '@x/agent-base';
import { compaction, pruning } from '@x/context';
import { budget, defaultGuard } from '@x/guard';
import { McpHub } from '@x/mcp-hub';
import { subAgents } from '@x/multi-agent';
import { loadSkills, skills } from '@x/skills';
import { bashTools } from '@x/tools-bash';
import { fsTools } from '@x/tools-fs';
import { exampleModel } from './model.js';

const root = await mkdtemp(join(tmpdir(), 'coding-agent-'));
const memory = {
  command: 'node',
  args: [createRequire(import.meta.url).resolve('@modelcontextprotocol/server-memory/dist/index.js')],
  env: { MEMORY_FILE_PATH: join(root, 'memory.jsonl') },
};
const project = {
  'add.mjs': 'export const add = (a, b) => a - b;\n',
  'test.mjs': "import { add } from './add.mjs';\nconsole.log(add(2, 3) === 5 ? 'passed' : 'failed');\n",
  '.mcp.json': JSON.stringify({ mcpServers: { memory } }),
  '.agents/skills/fix/SKILL.md': `---
description: Fixes a failing test.
---
Have a researcher find why $ARGUMENTS fails. Fix it, save the lesson to memory, and run \`node $ARGUMENTS\`.`,
};
for (const [path, text] of Object.entries(project)) {
  await mkdir(dirname(join(root, path)), { recursive: true });
  await writeFile(join(root, path), text);
}

const lesson = { name: 'add', entityType: 'function', observations: ['It once subtracted.'] };
const model = exampleModel([
  { calls: [{ name: 'spawn_agent', args: { name: 'scout', preset: 'researcher', task: 'Why does test.mjs fail?' } }] },
  { calls: [{ name: 'wait_agent' }] },
  { calls: [{ name: 'edit_file', args: { path: 'add.mjs', old_text: 'a - b', new_text: 'a + b' } }] },
  { calls: [{ name: 'mcp__memory__create_entities', args: { entities: [lesson] } }] },
  { calls: [{ name: 'execute_command', args: { command: 'node test.mjs' } }] },
  ({ messages }) => `Fixed add(). The test says: ${/passed|failed/.exec(textOf(messages.at(-1)?.content ?? []))}`,
]);
const childModel = exampleModel([{ calls: [{ name: 'read_file', args: { path: 'add.mjs' } }] }, 'add() subtracts.']);

const hub = await McpHub.fromConfig(join(root, '.mcp.json'), { allow: { memory: true } });
const agent = createAgent({
  model,
  tools: [...fsTools({ root }), ...bashTools({ cwd: root })],
  use: [
    defaultGuard(),
    hub,
    skills(await loadSkills([join(root, '.agents/skills')])),
    subAgents({ childModel }),
    pruning(),
    compaction(),
    budget({ tokens: 500_000 }),
  ],
  // A real application asks its user here.
  approve: ({ tool, args }) =>
    tool === 'edit_file' || JSON.stringify(args) === '{"command":"node test.mjs"}' ? 'allow-once' : 'deny',
});

try {
  for await (const event of agent.stream('/fix test.mjs')) {
    if (event.type === 'tool-finished') console.log(`${event.path ?? 'root'}: ${event.name} ${event.status}`);
    if (event.type === 'reply' && event.text && !event.path) console.log(event.text);
  }
} finally {
  await hub.close();
  await rm(root, { recursive: true });
}
