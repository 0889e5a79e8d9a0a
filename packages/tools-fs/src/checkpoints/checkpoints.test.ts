import { execSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, onTestFinished, test } from 'vitest';
import { fsTools } from '../tools.js';
import { checkpoints } from './checkpoints.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\n';

function project(setup = 'true') {
  const base = fs.mkdtempSync(join(tmpdir(), 'checkpoints-'));
  onTestFinished(() => fs.rmSync(base, { recursive: true }));
  const root = join(base, 'project');
  fs.mkdirSync(root);
  const sh = (command) => execSync(command, { cwd: root, encoding: 'utf8' });
  fs.writeFileSync(join(root, 'a'), LINES);
  sh(setup);
  const saved = checkpoints({ root, directory: join(base, 'saved') });
  const cancel = new AbortController();
  const shell = defineTool({
    name: 'sh',
    description: '',
    input: { type: 'object' },
    annotations: { runsCommands: true },
    execute: ({ command, cancels }) => [sh(command), cancels && cancel.abort()],
  });
  const script = [];
  const model = scriptedModel(() => script.shift() ?? 'Done.');
  const agent = createAgent({ model, tools: [shell, ...fsTools({ root, needsApproval: false })], use: [saved] });
  return {
    ...{ base, sh, saved },
    read: (path) => (fs.existsSync(join(root, path)) ? fs.readFileSync(join(root, path), 'utf8') : undefined),
    async call(name, args) {
      script.push({ calls: [{ name, args }] });
      await agent.run('Go', { session: 's', signal: cancel.signal });
      return (await agent.session('s')).length;
    },
    changes: async (from?) => saved.changes(await agent.session('s'), { from }),
  };
}
const edit = (old_text, new_text) => ['edit_file', { path: 'a', old_text, new_text }];

test('undoes the file tools, back to any point', async () => {
  const { call, changes, read, sh } = project('mkdir d && echo x > d/x && chmod 700 d/x && ln -s x d/link');
  const listing = () => sh("find . -printf '%p %y %m %l\\n' | sort");
  const before = listing();
  const afterFirst = await call(...edit('one', '1'));
  await call('write_file', { path: 'new/deep/file', content: 'new' });
  await call('move_file', { from: 'a', to: 'b' });
  await call('delete_file', { path: 'd', recursive: true });
  expect((await (await changes(afterFirst)).undo()).left).toEqual([]);
  expect([listing(), read('a')]).toEqual([before, LINES.replace('one', '1')]);
  await (await changes()).undo();
  expect(read('a')).toBe(LINES);
});

test("keeps the user's edits, made between the agent's or after them", async () => {
  const { call, changes, read, sh } = project();
  await call(...edit('one', '1'));
  sh('sed -i s/three/mine/ a; echo mine > own');
  await call('sh', { command: 'sed -i s/five/5/ a' });
  sh('echo later > own');
  const { files, undo } = await changes();
  expect(files).toMatchObject([{ path: 'a', duringCommand: true }]);
  const { copies } = await undo();
  expect([read('a'), read('own')]).toEqual([LINES.replace('three', 'mine'), 'later\n']);
  expect(fs.readFileSync(join(copies, 'a'), 'utf8')).toBe('1\ntwo\nmine\nfour\n5\n');
});

test('leaves a file whose changed lines were edited, a new file that was edited, and one edited during the undo', async () => {
  const { call, changes, read, sh } = project();
  await call(...edit('one', '1'));
  await call('sh', { command: 'echo new > b; echo new > c' });
  sh('sed -i s/1/mine/ a; echo mine >> b');
  const { undo } = await changes();
  sh('echo mine >> c');
  expect((await undo()).left.map(({ path }) => path).sort()).toEqual(['a', 'b', 'c']);
  expect([read('a'), read('b'), read('c')]).toEqual([LINES.replace('one', 'mine'), 'new\nmine\n', 'new\nmine\n']);
});

test("undoes a command byte for byte, and leaves the user's repository as it is", async () => {
  const setup = `printf 'x\\r\\n' > crlf; echo '* text=auto filter=f' > .gitattributes; echo K=1 > .env; mkdir d; echo d > d/f
    git init -q; git add a; git config filter.f.clean 'touch ran'; git config core.fsmonitor 'touch ran'`;
  const { call, changes, read, sh } = project(setup);
  const state = () => sh('find .git -type f | sort | xargs cksum');
  const before = state();
  await call('sh', { command: 'rm crlf; chmod +x a; mv d e; echo K=22 > .env' });
  const { undo, unsaved, calls } = await changes();
  expect({ unsaved, calls }).toMatchObject({ unsaved: ['.env'], calls: [{ tool: 'sh' }] });
  expect((await undo()).restored).toEqual(['a', 'crlf', 'd/f', 'e/f']);
  expect([read('crlf'), read('d/f'), read('ran'), state()]).toEqual(['x\r\n', 'd\n', undefined, before]);
  expect(sh('test -x a || echo plain')).toBe('plain\n');
});

test('a private file that a command deleted comes back private', async () => {
  const { call, changes, sh } = project('echo x > own; chmod 600 own; echo y > later');
  const from = await call('sh', { command: 'true' });
  // Git tells a file's times apart only by the second.
  sh('chmod 640 later; touch -t 202001010000 later');
  await call('sh', { command: 'rm own later' });
  await (await changes(from)).undo();
  expect(sh('stat -c %a own later')).toBe('600\n640\n');
});

test('a file that has only stopped being ignored is not deleted', async () => {
  const { call, changes, read } = project('echo notes > .gitignore; echo mine > notes');
  await sleep(50);
  await call('sh', { command: 'rm .gitignore; echo more >> notes' });
  await (await changes()).undo();
  expect([read('notes'), read('.gitignore')]).toEqual(['mine\nmore\n', 'notes\n']);
});

test('nothing is written through a link that has taken the place of a directory', async () => {
  const { call, changes, sh, base } = project('mkdir d ../outside; echo x > d/x');
  await call('delete_file', { path: 'd/x' });
  sh('rmdir d; ln -s ../outside d');
  expect((await (await changes()).undo()).left).toHaveLength(1);
  expect(fs.readdirSync(join(base, 'outside'))).toEqual([]);
});

test('a cancelled command is recorded, and a pruned version is reported', async () => {
  const { call, changes, saved, read } = project();
  await call(...edit('one', '1'));
  await expect(call('sh', { command: 'echo new > b', cancels: true })).rejects.toMatchObject({ code: 'cancelled' });
  await saved.prune(Date.now() + 1000);
  expect(await (await changes()).undo()).toMatchObject({ restored: ['b'], left: [{ path: 'a' }] });
  expect(read('a')).toContain('1');
});

test.each([
  ['make_directory', { path: 'x/y/z' }],
  ['make_directory', { path: 'empty' }],
  ['write_file', { path: 'empty/file', content: 'new' }],
  ['move_file', { from: 'd', to: 'x/e' }],
  ['delete_file', { path: 'd', recursive: true }],
  ['sh', { command: 'mkdir -p p/src p/test d/more empty/inner/new; echo x > p/src/f' }],
  ['sh', { command: 'mv d e; rm -r empty' }],
  ['sh', { command: 'mv d/f empty; rm a; mkdir a' }],
])('the directories are as they were after an undo of %s %j', async (name, args) => {
  const { call, changes, sh } = project('mkdir -p d/hollow empty/inner; echo x > d/f');
  const before = sh('find . | sort');
  await call(name, args);
  expect((await (await changes()).undo()).left).toEqual([]);
  expect(sh('find . | sort')).toBe(before);
});

test("a new directory stays if it holds the user's file, is a repository, or is not chosen", async () => {
  const { call, changes, sh } = project();
  await call('sh', { command: 'mkdir -p p/a p/b bare; echo x > p/a/f; git init -q clone' });
  sh('echo mine > p/b/own');
  const repository = sh('find clone | sort');
  expect((await (await changes()).undo((file) => !file.duringCommand)).directories).toEqual([]);
  expect((await (await changes()).undo()).directories).toEqual(['bare', 'p/a']);
  expect([sh('find p | sort'), sh('find clone | sort')]).toEqual(['p\np/b\np/b/own\n', repository]);
});
