import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, memoryStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { McpHub } from '@x/mcp-hub';
import { expect, it, onTestFinished } from 'vitest';
import { script } from '../test/setup.js';
import { codeMode } from './index.js';

const server = (name) => createRequire(import.meta.url).resolve(`@modelcontextprotocol/${name}/dist/index.js`);

it('joins the tools of two reference servers, by the types that they declare, across an approval', async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'code-mode-')));
  const mcpServers = {
    files: { command: 'node', args: [server('server-filesystem'), folder] },
    memory: { command: 'node', args: [server('server-memory')], env: { MEMORY_FILE_PATH: join(folder, 'graph') } },
  };
  writeFileSync(join(folder, '.mcp.json'), JSON.stringify({ mcpServers }));
  writeFileSync(join(folder, 'people.json'), '["Ada", "Grace"]');
  const hub = await McpHub.fromConfig(join(folder, '.mcp.json'), { allow: { memory: true } });
  onTestFinished(() => hub.close().then(() => rmSync(folder, { recursive: true })));

  const code = `const { content } = await tools.mcp__files__read_text_file({ path: 'people.json' });
    for (const name of JSON.parse(content)) {
      await tools.mcp__memory__create_entities({ entities: [{ name, entityType: 'person', observations: [] }] });
    }
    const { entities } = await tools.mcp__memory__read_graph({});
    await tools.mcp__files__write_file({ path: 'names.txt', content: entities.map(({ name }) => name).join() });
    return tools.mcp__files__read_text_file({ path: 'missing' }).catch((error) => error.message)`;
  const model = scriptedModel([script(code), ({ messages }) => textOf(messages.at(-1).content)]);
  const agent = createAgent({ model, store: memoryStore(), use: [hub, codeMode({ scriptOnly: true })] });

  const { approvals } = await agent.run('Go.', { session: 's' });
  expect(approvals).toMatchObject([{ tool: 'mcp__files__write_file', args: { content: 'Ada,Grace' } }]);
  await agent.answer('s', approvals[0].id, 'allow-once');
  expect((await agent.run(undefined, { session: 's' })).text).toMatch(/ENOENT/);
  expect(readFileSync(join(folder, 'names.txt'), 'utf8')).toBe('Ada,Grace');
  const { description } = model.requests[0].tools.find(({ name }) => name === 'run_code');
  expect(description).toMatch(/mcp__files__read_text_file\(args: \{ path: string;.*Promise<\{ content: string \}>/);
});
