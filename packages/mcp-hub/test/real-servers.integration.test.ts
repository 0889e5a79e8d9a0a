// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config files write variables this way
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, onTestFinished, test } from 'vitest';
import { McpHub } from '../src/index.js';
import { call, hubOf, scratch, write } from './setup.js';

const PACKAGES = join(import.meta.dirname, '../node_modules/@modelcontextprotocol');

function entries(packages: string, folder: string) {
  const node = (name: string, ...args: string[]) => ({
    command: 'node',
    args: [`${packages}/server-${name}/dist/index.js`, ...args],
  });
  return {
    everything: node('everything'),
    files: node('filesystem', folder),
    memory: { ...node('memory'), env: { MEMORY_FILE_PATH: `${folder}/memory.jsonl` } },
  };
}

const dialects = {
  'claude_desktop_config.json': (folder: string) => ({ mcpServers: entries(PACKAGES, folder) }),
  '.mcp.json': (folder: string) => ({ mcpServers: entries('${PACKAGES}', `\${UNSET:-${folder}}`) }),
  '.cursor/mcp.json': () => ({ mcpServers: entries('${env:PACKAGES}', '${workspaceFolder}') }),
  '.vscode/mcp.json': () => ({
    inputs: [{ id: 'packages', type: 'promptString' }],
    servers: entries('${input:packages}', '${workspaceFolder}'),
  }),
};

test.each(Object.entries(dialects))('an agent uses three real servers at once, from %s', async (name, content) => {
  const folder = scratch();
  const text = `\ufeff// Saved on Windows\n${JSON.stringify(content(folder), null, '\t')}`.replaceAll('\n', '\r\n');
  const hub = await McpHub.fromConfig(write(join(folder, name), text), {
    env: { PACKAGES },
    inputs: { packages: PACKAGES },
  });
  onTestFinished(() => hub.close());
  expect((await hub.connectAll()).map(({ tools, error }) => error ?? tools.length)).toEqual([13, 14, 9]);

  const calls = [
    { name: 'mcp__everything__get-sum', args: { a: 2, b: 3 } },
    { name: 'mcp__files__write_file', args: { path: join(folder, 'note.txt'), content: 'hello' } },
    {
      name: 'mcp__memory__create_entities',
      args: { entities: [{ name: 'Ada', entityType: 'person', observations: [] }] },
    },
  ];
  const model = scriptedModel([{ calls }, ({ messages }) => messages.map(({ content }) => textOf(content)).join('\n')]);
  const asked: string[] = [];
  const approve = ({ tool }: { tool: string }) => {
    asked.push(tool);
    return 'allow-once' as const;
  };
  expect((await createAgent({ model, use: [hub], approve }).run('Go')).text).toContain('2 and 3 is 5');
  expect(readFileSync(join(folder, 'note.txt'), 'utf8')).toBe('hello');
  expect(readFileSync(join(folder, 'memory.jsonl'), 'utf8')).toContain('Ada');
  expect(asked).toEqual(['mcp__files__write_file']);
});

test('resources, prompts, images, questions and tasks of a real server', async () => {
  const hub = hubOf(entries(PACKAGES, scratch()), { onElicit: () => ({ action: 'accept', content: { name: 'Ada' } }) });
  const found = await hub.discoverAll();
  expect(found.flatMap(({ errors }) => errors)).toEqual([]);
  const [{ resources, resourceTemplates, prompts, instructions }] = found;
  expect([resourceTemplates.length > 0, typeof instructions]).toEqual([true, 'string']);
  expect((await hub.readResource('everything', resources[0].uri)).contents[0].uri).toBe(resources[0].uri);
  expect((await hub.getPrompt('everything', prompts[0].name)).messages).not.toEqual([]);
  expect((await hub.callTool('everything', 'get-tiny-image')).content).toContainEqual(
    expect.objectContaining({ type: 'image' }),
  );
  expect((await call(hub, 'mcp__everything__trigger-elicitation-request')).text).toContain('Ada');
  expect(await call(hub, 'mcp__everything__simulate-research-query', { topic: 'tides' })).toEqual({
    status: 'ok',
    text: expect.stringContaining('tides'),
  });
});
