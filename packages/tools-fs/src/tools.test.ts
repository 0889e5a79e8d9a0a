import { callTool, createAgent, textOf, toolSpec } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { scratch } from '../test/scratch.js';
import { type FsToolsOptions, fsTools } from './index.js';

/** What the model is shown for each call of one reply. */
async function shown(options: FsToolsOptions, ...calls: [string, object][]) {
  const model = scriptedModel([{ calls: calls.map(([name, args]) => ({ name, args })) }, 'Done.']);
  await createAgent({ model, tools: fsTools(options) }).run('Go.');
  return model.requests[1]?.messages.slice(-calls.length).map(({ content }) => textOf(content)) ?? [];
}

test('text reaches the model exactly, unescaped and uncut', async () => {
  const small = `"quoted" \\ \t\r\n${'aB3'.repeat(500)}`;
  const { root } = scratch({ small, large: '0123456789\n'.repeat(10_000) });
  expect(await shown({ root }, ['read_file', { path: 'small' }], ['read_file', { path: 'large' }])).toEqual([
    `read_file "small": lines 1-2 of 2.\n${small}`,
    `read_file "large": lines 1-4090 (110000 bytes in all). Go on with start_line 4091.\n${'0123456789\n'.repeat(4090)}`,
  ]);
});

test('the calls of one reply take effect in order', async () => {
  const results = await shown(
    { root: scratch().root, needsApproval: false },
    ['write_file', { path: 'd/a', content: 'one' }],
    ['edit_file', { path: 'd/a', old_text: 'one', new_text: 'two' }],
    ['append_file', { path: 'd/a', content: '!' }],
    ['make_directory', { path: 'e' }],
    ['move_file', { from: 'd/a', to: 'b' }],
    ['delete_file', { path: 'd' }],
    ['read_file', { path: 'b' }],
    ['list_files', {}],
    ['stat_file', { path: 'b' }],
  );
  expect(results[0]).toBe(
    '{"tool":"write_file","success":true,"status":"created","outputs":["d/a"],"data":{"bytes":3}}',
  );
  expect(results.slice(6)).toEqual([
    'read_file "b": lines 1-1 of 1.\ntwo!',
    'list_files: 2 entries.\nb\ne/',
    expect.stringContaining('"type":"file","bytes":4'),
  ]);
});

test('every tool that writes asks first, and read-only leaves them out', async () => {
  const { root, files } = scratch({ a: 'a' });
  const args = { path: 'a', content: '', old_text: 'a', new_text: 'b', from: 'a', to: 'b' };
  const writers = fsTools({ root }).filter((tool) => !tool.annotations?.readOnly);
  expect(writers).toHaveLength(6);
  for (const tool of writers) {
    const own = Object.fromEntries(Object.entries(args).filter(([name]) => name in tool.input.shape));
    expect((await callTool(tool, tool.name === 'make_directory' ? { path: 'd' } : own)).status).toBe('waiting');
    expect(tool.serial).toBe(true);
  }
  expect((await files.search('a')).items).toEqual([{ path: 'a', line: 1, text: 'a' }]);
  const names = fsTools({ root, readOnly: true }).map(({ name }) => name);
  expect(names).toEqual(['read_file', 'list_files', 'search_files', 'stat_file']);
});

test('searching', async () => {
  const { root } = scratch({
    '.git/HEAD': '',
    '.gitignore': 'out\n',
    'out/a.ts': 'f(x)',
    'src/a.ts': 'F(x)\r\n--files\r\n',
    'src/b.md': `${'f(x) '.repeat(1000)}\n`,
    'src/c.bin': 'f(x)\0',
    many: 'hit\n'.repeat(50),
  });
  const search = (args: object): [string, object] => ['search_files', args];
  expect(
    await shown(
      { root, maxResults: 2 },
      search({ pattern: 'f(x)', literal: true, ignore_case: true, glob: '*.ts' }),
      search({ pattern: 'f\\(', include_ignored: true }),
      search({ pattern: '--files$', path: 'src/a.ts' }),
      search({ pattern: 'hit' }),
      search({ pattern: 'f(' }),
      search({ pattern: 'a', glob: '*.none' }),
      ['list_files', { path: 'src', glob: '*.{ts,md}' }],
    ),
  ).toEqual([
    'search_files: 1 match.\nsrc/a.ts:1:F(x)',
    expect.stringMatching(
      /^search_files: 2 matches. Binary files that match: src\/c.bin.\nout\/a.ts:1:f\(x\)\nsrc\/b.md:1:.{500} \[\.\.\. .+\]$/,
    ),
    'search_files: 1 match.\nsrc/a.ts:2:--files',
    expect.stringMatching(/the first 2 matches.*\nmany:1:hit\nmany:2:hit$/),
    expect.stringContaining('unclosed group'),
    'search_files: 0 matches. No file was searched: check the path and the glob. Left out as git ignores them (see include_ignored): out.',
    'list_files: 2 entries.\nsrc/a.ts\nsrc/b.md',
  ]);
});

test('an argument that the tool does not have, or a directory for a file, changes nothing', async () => {
  const { root, files } = scratch({ a: 'kept' });
  const results = await shown(
    { root, needsApproval: false },
    ['write_file', { path: 'a', content: 'more', append: true }],
    ['delete_file', { path: 'a', dry_run: true }],
    ['move_file', { from: 'a', to: 'archive/' }],
    ['write_file', { path: 'notes/', content: '' }],
  );
  expect(results).toEqual(
    ['"append"', '"dry_run"', 'names a directory', 'names a directory'].map((cause) => expect.stringContaining(cause)),
  );
  expect((await files.list()).items).toEqual([{ path: 'a', type: 'file' }]);
  expect((await files.read('a')).text).toBe('kept');
});

test('context lines, files only, and the names of what a listing hides', async () => {
  const { root } = scratch({ a: '1\n2\nhit\n4\n5\nhit\n', b: 'hit', '.env': 'hit', '.ssh/id': '' });
  const hidden = 'Hidden (they exist, but are off limits): .env, .ssh/.';
  expect(
    await shown(
      { root },
      ['search_files', { pattern: 'hit', path: 'a', context_lines: 1 }],
      ['search_files', { pattern: 'hit', files_only: true }],
      ['list_files', {}],
    ),
  ).toEqual([
    'search_files: 2 matches.\na-2-2\na:3:hit\na-4-4\na-5-5\na:6:hit',
    `search_files: 2 files. ${hidden}\na\nb`,
    `list_files: 2 entries. ${hidden}\na\nb`,
  ]);
});

test('limits on length hold, but are not sent to the model', async () => {
  const { root } = scratch();
  expect(JSON.stringify(fsTools({ root }).map(toolSpec))).not.toContain('maxLength');
  expect(await shown({ root }, ['read_file', { path: 'a'.repeat(5000) }])).toEqual([
    expect.stringContaining('at most 4096'),
  ]);
});
