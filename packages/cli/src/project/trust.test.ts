import { join } from 'node:path';
import { sha256 } from '@x/node-kit';
import { expect, test } from 'vitest';
import { world } from '../../test/world.js';
import { writeRecord } from '../state/records.js';
import { openProject } from './project.js';
import { revokeTrust, setTrust, trustIn } from './trust.js';

const servers = {
  a: { command: 'node', args: ['$\x7bworkspaceFolder}/mcp/a.mjs', 'data.json'] },
  b: { command: 'python3', args: ['-m', 'b'], cwd: 'py' },
};
const FILES = {
  '.git/HEAD': '',
  '.mcp.json': JSON.stringify({ mcpServers: servers }),
  'agents/mine.ts': "import { defineAgent } from '@x/cli'; import '../lib/a.js'; import 'zod';",
  'lib/a.ts': "export * from './b';",
  'lib/b/index.ts': '',
  'mcp/a.mjs': "await import('./inner.mjs');",
  'mcp/inner.mjs': '',
  'py/b/__main__.py': '',
  '.claude/skills/go/SKILL.md': '---\nallowed-tools: Bash(./go.sh)\n---',
  'sub/a.txt': '',
};

test.for([
  ['agents/new.ts', 'defineAgent', undefined],
  ['agents/mine.ts', 'defineAgent', undefined],
  ['agents/tools/loaded-by-name.ts', '1', undefined],
  ['lib/b/index.ts', '1', undefined],
  ['lib/a.js', '1', undefined],
  ['node_modules/zod/index.js', '1', undefined],
  ['mcp/inner.mjs', '1', undefined],
  ['py/b/helper.py', '1', undefined],
  ['.claude/skills/go/go.sh', '1', undefined],
  ['.agents/skills/new/SKILL.md', '---\nallowed-tools: Bash\n---', undefined],
  ['.agents/skills/new/SKILL.md', '---\nname: new\n---', true],
  ['agents/mine.prompt.md', '1', true],
  ['lib/unused.ts', '1', true],
  ['data.json', '1', true],
])('after a write to %s of %j, trust is %s', async ([path, text, expected], t) => {
  const { folder, home, write } = await world(t, FILES);
  const project = openProject(folder, home);
  setTrust(project, true);
  write({ [path]: text });
  expect(trustIn(project)).toBe(expected);
});

test("a repository's trust holds in a subfolder until that has code of its own, or revokes it", async (t) => {
  const { folder, home, write } = await world(t, FILES);
  const [top, sub] = [folder, join(folder, 'sub')].map((path) => openProject(path, home));
  setTrust(top, true);
  expect(trustIn(sub)).toBe(true);
  write({ 'sub/.mcp.json': '{}' });
  expect([trustIn(top), trustIn(sub)]).toEqual([true, undefined]);
  revokeTrust(sub);
  expect(trustIn(top)).toBeUndefined();
});

test('a record that lists no code covers only .mcp.json', async (t) => {
  const { folder, home, write } = await world(t, { '.mcp.json': '{}' });
  const project = openProject(folder, home);
  writeRecord(join(project.state, 'trust.json'), { stamp: `${project.identity}:${sha256('{}')}`, trusted: true });
  expect(trustIn(project)).toBe(true);
  write({ 'agents/new.ts': 'defineAgent' });
  expect(trustIn(project)).toBeUndefined();
});
