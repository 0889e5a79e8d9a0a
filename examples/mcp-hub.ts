// One agent on two real MCP servers, read from a `.mcp.json`. A third is broken, and costs only a warning.
// Offline, it prints: Remembered: Ada prefers tea
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, textOf } from '@x/agent-base';
import { McpHub } from '@x/mcp-hub';
import { exampleModel } from './model.js';

// A project as a user might have it. Most files start their servers with `npx -y`; these two are installed.
const project = await mkdtemp(join(tmpdir(), 'mcp-hub-'));
const installed = (name: string): string =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/${name}/dist/index.js`);
const mcpServers = {
  files: { command: 'node', args: [installed('server-filesystem'), '.'] },
  memory: {
    command: 'node',
    args: [installed('server-memory')],
    env: { MEMORY_FILE_PATH: join(project, 'graph.jsonl') },
  },
  broken: { command: 'not-installed' },
};
await writeFile(join(project, '.mcp.json'), JSON.stringify({ mcpServers }));
await writeFile(join(project, 'notes.txt'), 'Ada prefers tea');

const model = exampleModel([
  { calls: [{ name: 'mcp__files__read_text_file', args: { path: 'notes.txt' } }] },
  ({ messages }) => {
    const entities = [{ name: 'Ada', entityType: 'person', observations: [textOf(messages.at(-1)?.content ?? [])] }];
    return { calls: [{ name: 'mcp__memory__create_entities', args: { entities } }] };
  },
  ({ messages }) => `Remembered: ${JSON.parse(textOf(messages.at(-1)?.content ?? []))[0].observations}`,
]);

const hub = await McpHub.fromConfig(join(project, '.mcp.json'), { allow: { memory: true } });
try {
  for (const { name, state, tools, error } of await hub.connectAll()) {
    console.log(`${name}: ${state}, ${tools.length} tools. ${error ?? ''}`);
  }
  const { text } = await createAgent({ model, use: [hub] }).run('Read notes.txt, and remember what it says.');
  console.log(text);
} finally {
  await hub.close();
  await rm(project, { recursive: true });
}
