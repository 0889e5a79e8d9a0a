import { execFile } from 'node:child_process';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, onTestFinished, test } from 'vitest';
import { call, codes, last, md, names, tree, write } from '../../test/kit.js';
import { skills, watchSkills } from '../index.js';

async function watching(directories, options) {
  const watcher = await watchSkills(directories, options);
  onTestFinished(() => watcher.close());
  return watcher;
}
const soon = (read) => expect.poll(read, { timeout: 30_000 });

// Only inotify reports a change before the call that made it has returned.
const isImmediate = process.platform === 'linux';

test('what a tool changes on disk is in the very next step', async () => {
  const root = tree({ 'a/SKILL.md': md('a', 'First') });
  const changes = [
    () => write(root, { 'a/SKILL.md': md('a', 'Second') }),
    () => renameSync(join(write(root, { 'a/.tmp': md('a', 'Third') }), 'a/.tmp'), join(root, 'a/SKILL.md')),
    () => write(root, { 'b/SKILL.md': md('b') }),
    () => rmSync(join(root, 'a'), { recursive: true }),
  ];
  const watcher = await watching([root]);
  const execute = async ({ n }) => {
    const before = JSON.stringify(watcher.skills);
    changes[n]();
    if (!isImmediate) await soon(() => JSON.stringify(watcher.skills)).not.toBe(before);
  };
  const change = defineTool({ name: 'change', description: '', input: { type: 'object' }, execute });
  const model = scriptedModel([
    call('load_skill', { name: 'a' }),
    ...changes.map((_, n) => call('change', { n })),
    'ok',
  ]);
  await createAgent({ model, tools: [change], use: [skills(watcher)] }).run('go');
  const [, loaded, edited, renamed, added, deleted] = model.requests;
  expect(last(loaded)).toContain('First');
  expect(last(edited)).toMatch(/Second.*replaces/s);
  expect(last(renamed)).toContain('Third');
  expect(added.instructions).toContain('- b: About b.');
  expect(deleted.instructions).not.toContain('- a:');
  expect(last(deleted)).toContain('has been removed');
});

test('a broken edit keeps the last valid version until it is mended', async () => {
  const root = tree({ 'a/SKILL.md': md('a', 'Good') });
  symlinkSync(root, join(root, 'loop'));
  const watcher = await watching(root);
  write(root, { 'a/SKILL.md': '---\nname: a' });
  await soon(() => codes(watcher)).toEqual(['front-matter-unclosed']);
  expect(watcher.skills[0].body).toBe('Good');
  write(root, { 'a/SKILL.md': md('a', 'Better') });
  await soon(() => watcher).toMatchObject({ skills: [{ body: 'Better' }], problems: [] });
});

test('a save that moves the old file away first never loses the skill', async () => {
  const root = tree({ 'a/SKILL.md': md('a', 'Old') });
  const seen = [];
  const watcher = await watching(root, { onReload: (loaded) => seen.push(names(loaded).join()) });
  renameSync(join(root, 'a/SKILL.md'), join(root, 'a/SKILL.md~'));
  const settled = watcher.settle();
  for (let turn = 0; turn < 4; turn++) await new Promise(setImmediate);
  write(root, { 'a/SKILL.md': md('a', 'New') });
  await settled;
  await soon(() => seen.length > 0 && watcher.skills[0].body).toBe('New');
  expect(new Set(seen)).toEqual(new Set(['a']));
});

test('a directory that is made later, deleted and made again', async () => {
  const root = tree();
  const watcher = await watching([{ path: join(root, '.agents/skills'), optional: true }]);
  for (const name of ['a', 'b']) {
    write(root, { [`.agents/skills/${name}/SKILL.md`]: md(name) });
    await soon(() => names(watcher)).toEqual([name]);
    rmSync(join(root, '.agents'), { recursive: true });
    await soon(() => names(watcher)).toEqual([]);
  }
});

test('a skill inside a skill is added and edited', async () => {
  const root = tree({ 'a/SKILL.md': md('a'), 'a/skills/b/SKILL.md': md('b', 'Old') });
  const watcher = await watching(root);
  write(root, { 'a/skills/b/SKILL.md': md('b', 'New') });
  await soon(() => watcher.skills[1].body).toBe('New');
  write(root, { 'a/skills/c/SKILL.md': md('c') });
  await soon(() => names(watcher)).toEqual(['a', 'b', 'c']);
});

test('an edit in a linked folder', async () => {
  const [root, outside] = [tree(), tree({ 'a/SKILL.md': md('a', 'Old') })];
  symlinkSync(join(outside, 'a'), join(root, 'a'));
  const watcher = await watching(root);
  write(outside, { 'a/SKILL.md': md('a', 'New') });
  await soon(() => watcher.skills[0].body).toBe('New');
});

test('closing lets the process exit, also in the middle of a change', async () => {
  const root = tree({ 'a/SKILL.md': md('a') });
  const script = `
    import { writeFileSync } from 'node:fs';
    import { watchSkills } from '${new URL('../../dist/index.js', import.meta.url)}';
    const watcher = await watchSkills('.');
    writeFileSync('a/SKILL.md', 'changed');
    await watcher.settle();
    await watcher.close();
    console.log(watcher.skills.length);`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], { cwd: root });
  expect(stdout).toBe('1\n');
});

test('an edit to the file that a trusted SKILL.md links to is picked up', async () => {
  const [dotfiles, root] = [tree({ 'a/SKILL.md': md('a', 'First') }), tree({ 'a/notes.md': '' })];
  symlinkSync(join(dotfiles, 'a/SKILL.md'), join(root, 'a/SKILL.md'));
  const watcher = await watching([{ path: root, trusted: true }]);
  write(dotfiles, { 'a/SKILL.md': md('a', 'Second') });
  await soon(() => watcher.skills[0].body).toBe('Second');
});
