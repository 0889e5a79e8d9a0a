import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../test/scratch.js';
import { createFiles, DEFAULT_HIDDEN_FILES, type Files } from './index.js';

const following = (files: Files, path: string) => [
  () => files.read(path),
  () => files.stat(path),
  () => files.list({ path }),
  () => files.search('secret', { path }),
  () => files.write(path, 'x'),
  () => files.append(path, 'x'),
  () => files.edit(path, 'secret', 'x'),
  () => files.mkdir(path),
];
const every = (files: Files, path: string) => [
  ...following(files, path),
  () => files.move(path, 'taken.txt'),
  () => files.move('a.txt', path),
  () => files.delete(path, { recursive: true }),
];
async function expectRefused(operations: (() => Promise<unknown>)[]) {
  for (const operation of operations) await expect(operation()).rejects.toMatchObject({ code: 'path_refused' });
}

test('no operation leaves the root', async () => {
  const { files, at, outside } = scratch({ 'a.txt': 'a', '../out.txt': 'secret', '../root-2/b.txt': 'secret' });
  symlinkSync(outside, at('up'));
  symlinkSync('../out.txt', at('link.txt'));
  symlinkSync('link.txt', at('chain.txt'));
  symlinkSync('../new.txt', at('broken.txt'));
  const paths = ['..', '../out.txt', 'x/../../out.txt', '../root-2/b.txt', join(outside, 'out.txt')];
  for (const path of [...paths, 'up/out.txt', 'up/new/deep.txt', 'broken.txt/x'])
    await expectRefused(every(files, path));
  for (const path of ['up', 'link.txt', 'chain.txt', 'broken.txt']) await expectRefused(following(files, path));
  expect((await files.search('secret', { glob: '**' })).items).toEqual([]);
  expect((await files.list({ glob: '**' })).items).toEqual([{ path: 'a.txt', type: 'file' }]);

  await files.delete('up', { recursive: true });
  expect(readdirSync(outside).sort()).toEqual(['out.txt', 'root', 'root-2']);
  expect(readFileSync(at('../out.txt'), 'utf8')).toBe('secret');
});

test('a change does not reach another hard link to the file', async () => {
  const { files, at } = scratch({ '../out.txt': 'old' });
  for (const name of ['a', 'b', 'c']) linkSync(at('../out.txt'), at(name));
  const changes = [await files.append('a', '!'), await files.write('b', 'new'), await files.edit('c', 'o', 'b')];
  expect(changes.map(({ separatedLinks }) => separatedLinks)).toEqual([3, 2, 1]);
  const texts = ['a', 'b', 'c', '../out.txt'].map((name) => readFileSync(at(name), 'utf8'));
  expect(texts).toEqual(['old!', 'new', 'bld', 'old']);
});

test('links and absolute paths inside the root work, also when the root is a link', async () => {
  const { root, at } = scratch({ '..a.txt': 'one' });
  symlinkSync('..a.txt', at('link.txt'));
  symlinkSync(root, at('../alias'));
  const files = createFiles({ root: at('../alias') });
  await files.edit(at('../alias/link.txt'), 'one', 'two');
  expect(await files.read(at('..a.txt'))).toMatchObject({ path: '..a.txt', text: 'two' });
});

test('secrets cannot be seen, changed or carried off', async () => {
  const secrets = ['.env', 'app/.ENV.local', 'tls/server.key', '.ssh/config', '.git/config', '.ssh/a\nb'];
  const contents = Object.fromEntries(secrets.map((path) => [path, 'secret']));
  const { files, at } = scratch({ ...contents, 'a.txt': 'a', '.env.example': 'secret=' });
  symlinkSync('.env', at('plain.txt'));
  for (const path of secrets) await expectRefused(every(files, path));
  await expectRefused(following(files, 'plain.txt'));
  await expectRefused([() => files.delete('app', { recursive: true }), () => files.move('tls', 'other')]);
  expect((await files.search('secret', { glob: '*' })).items.map(({ path }) => path)).toEqual(['.env.example']);
  const listed = (await files.list()).items.map(({ path }) => path);
  expect(listed).toEqual(['.env.example', 'a.txt', 'app', 'plain.txt', 'tls']);
});

test('allowed extensions hold for every operation', async () => {
  const { files } = scratch({ 'a.txt': 'x', 'B.TXT': 'x', 'src/run.sh': 'x' }, { allowedExtensions: ['txt'] });
  await expectRefused(every(files, 'src/run.sh'));
  await expectRefused([() => files.write('new.sh', ''), () => files.move('a.txt', 'a.sh')]);
  await expectRefused([() => files.delete('src', { recursive: true })]);
  expect((await files.search('x')).items.map(({ path }) => path)).toEqual(['B.TXT', 'a.txt']);
});

test('moving and deleting lose nothing by accident', async () => {
  const { files, at } = scratch({ 'a.txt': 'a', 'd/b.txt': 'b' });
  await expect(files.move('a.txt', 'd/b.txt')).rejects.toThrow('exists');
  await expect(files.move('d', 'd/e/f')).rejects.toThrow('into itself');
  await expect(files.delete('d')).rejects.toThrow('not empty');
  await expectRefused(['', '.', 'd/..'].map((path) => () => files.delete(path, { recursive: true })));
  expect(await files.move('d', 'x/y')).toBe('x/y');
  expect((await files.read('x/y/b.txt')).text).toBe('b');
  await files.delete('x', { recursive: true });
  expect(existsSync(at('x'))).toBe(false);
});

test('odd paths and options get a readable error', async () => {
  const { files, at, root } = scratch({ 'a.txt': 'a' });
  execFileSync('mkfifo', [at('pipe')]);
  symlinkSync('loop', at('loop'));
  await expect(files.read('pipe')).rejects.toThrow('not a file');
  await expect(files.search('a', { path: 'pipe' })).rejects.toThrow('not a file');
  await expect(files.read('loop')).rejects.toThrow("too many symbolic links encountered, realpath './loop'");
  await expect(files.read('a\0')).rejects.toThrow('NUL');
  await expect(files.read('a.txt/b')).rejects.toThrow('does not exist');
  await expect(files.write('.', '')).rejects.toThrow('is a directory');
  await expect(createFiles({ root, readOnly: true }).write('b', '')).rejects.toMatchObject({ code: 'read_only' });
  expect(() => createFiles({ root: at('none') })).toThrow('must be a directory');
  expect(() => createFiles({ root, hidden: ['a/b'] })).toThrow('names, not paths');
});

test('a path that only a shell would expand makes no directory', async () => {
  const { files, root, outside } = scratch();
  vi.stubEnv('HOME', outside);
  onTestFinished(() => vi.unstubAllEnvs());
  for (const path of ['~', '~/a', '~bob/a', '$HOME/a', '%APPDATA%/a', 'file:///a', 'C:\\a']) {
    await expectRefused([() => files.write(path, ''), () => files.mkdir(path)]);
  }
  for (const path of ['~/root/a', '~$b.docx', '$id/c']) await files.write(path, '');
  expect(readdirSync(root).sort()).toEqual(['$id', 'a', '~$b.docx']);
});

test('a name as macOS stores it is found as people type it', async () => {
  const { files, at } = scratch({ 'Re\u0301sume\u0301/1\u202fPM.txt': 'old', '../out': '' });
  symlinkSync('../out', at('e\u0301'));
  await files.write('Résumé/1 PM.txt', 'new');
  await files.write('Résumé/b', '');
  expect(readFileSync(at('Re\u0301sume\u0301/1\u202fPM.txt'), 'utf8')).toBe('new');
  expect((await files.list({ glob: 'Résumé/*' })).items).toHaveLength(2);
  await files.delete('Résumé/1 PM.txt');
  await expectRefused(following(files, 'é'));
});

test('copies of secret files are hidden, and examples and exceptions are not', async () => {
  const secrets = ['.env~', '.env copy', 'a/.docker/config.json', '.aws/.env'];
  const open = ['.aws/config', '.env.local.example'];
  const contents = Object.fromEntries([...secrets, ...open].map((path) => [path, '']));
  const { files } = scratch(contents, { hidden: [...DEFAULT_HIDDEN_FILES, '!.aws'] });
  await expectRefused(secrets.map((path) => () => files.read(path)));
  expect((await files.list({ glob: '*' })).items.map(({ path }) => path)).toEqual(open);
});

test('a directory can move with an .npmrc that holds no credentials', async () => {
  const { files } = scratch({
    'plain/.npmrc': 'save-exact=true\r\n//host/:_authToken=$\u007bNPM_TOKEN}\r\n',
    'token/.npmrc': '//host/:_authToken=made-up',
    'url/.npmrc': 'registry=https://me:made-up@host/',
  });
  expect(await files.move('plain', 'moved')).toBe('moved');
  await expectRefused([() => files.move('token', 'x'), () => files.delete('url', { recursive: true })]);
});

test('from a cwd below the root, paths go up to the root and no further', async () => {
  const { files } = scratch({ 'a/b/x.ts': 'hit', 'top.ts': 'hit', '.env': 'hit', '.git/HEAD': '' }, { cwd: 'a/b' });
  const paths = async (options) => (await files.search('hit', options)).items.map(({ path }) => path);
  expect(await paths()).toEqual(['x.ts']);
  expect(await paths({ path: '../..', glob: '*.ts' })).toEqual(['../../a/b/x.ts', '../../top.ts']);
  await files.edit('../../top.ts', 'hit', 'new');
  expect((await files.read('../../top.ts')).text).toBe('new');
  for (const path of ['../../.env', '../../.git/HEAD', '../../../other'])
    await expect(files.read(path)).rejects.toMatchObject({ code: 'path_refused' });
  for (const path of ['..', '../..', '../b'])
    await expect(files.delete(path, { recursive: true })).rejects.toMatchObject({ code: 'path_refused' });
});
