import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../test/scratch.js';
import { createFiles } from './index.js';

const pathsOf = ({ items }) => items.map(({ path }) => path);

test('a glob does not override ignore rules, and what is left out is named', async () => {
  const { files, at } = scratch({
    '.git/HEAD': '',
    '.gitignore': 'node_modules/\nlocal.json\n.env\n',
    '.env': 'hit',
    'local.json': 'hit',
    'node_modules/p/a.json': 'hit',
    'src/a.json': 'hit',
  });
  symlinkSync('src', at('link'));
  expect(pathsOf(await files.search('hit', { glob: '*.json' }))).toEqual(['src/a.json']);
  const listed = await files.list({ glob: '**/*' });
  expect(pathsOf(listed)).toEqual(['.gitignore', 'src/a.json']);
  expect(listed.omitted).toEqual([
    { reason: 'hidden', count: 1, paths: ['.env'] },
    { reason: 'ignored', count: 2, paths: ['local.json', 'node_modules'] },
  ]);
  expect((await files.search('miss')).omitted).toContainEqual({ reason: 'link', count: 1, paths: ['link'] });
  expect((await files.search('hit', { includeIgnored: true })).items).toHaveLength(3);
  expect(pathsOf(await files.search('hit', { path: 'node_modules' }))).toEqual(['node_modules/p/a.json']);
});

const [group, id, app, top] = ['app/(auth)/in.tsx', 'app/[id]/page.tsx', 'app/a.ts', 'b.ts'];

test.each([
  ['ROOT/app/**/*.ts', '.', [app]],
  ['ROOT/app/*.ts', 'app', [app]],
  ['ROOT', '.', [group, id, app, top]],
  ['app/[id]/*.tsx', '.', [id]],
  ['app/(auth)/*', '.', [group]],
  ['*.tsx', 'app/[id]', [id]],
  ['app/', '.', [group, id, app]],
  ['app', '.', [group, id, app]],
  ['app/**', 'app', [group, id, app]],
  ['app/*', '.', [app]],
  ['*.ts, page.tsx', '.', [id, app, top]],
  ['{a,b}.ts', '.', [app, top]],
  ['[!a].ts', '.', [top]],
  ['./*.ts', '.', [top]],
  ['./*.ts', 'app', [app]],
  ['/*.ts', '.', [top]],
  ['!*.tsx', '.', [app, top]],
  ['*.ts,!app/', '.', [top]],
])('the glob %s from %s', async (glob, path, expected) => {
  const { files, root } = scratch({ [group]: '', [id]: '', [app]: '', [top]: '' });
  expect(pathsOf(await files.list({ path, glob: glob.replace('ROOT', root) }))).toEqual(expected);
});

test('a glob that leaves the root or could backtrack without end is refused', async () => {
  const { files } = scratch();
  await expect(files.list({ glob: '~/*.ts' })).rejects.toThrow('outside the root');
  await expect(files.list({ glob: '../*.ts' })).rejects.toThrow('".."');
  await expect(files.list({ glob: '*a'.repeat(20) })).rejects.toThrow('wildcards');
  await expect(files.list({ glob: `{b,${'*a'.repeat(20)}}` })).rejects.toThrow('wildcards');
});

test('a search goes on past a late NUL, and names the files that it could not search whole', async () => {
  const { files } = scratch({
    binary: '\0ERROR',
    latin1: Buffer.from('ERR\xd6R\n', 'latin1'),
    log: `ERROR one\n${'fine é 😀\n'.repeat(50_000)}\0\0\nERROR two\n`,
    utf16: Buffer.from('\ufeffé ERROR\r\n', 'utf16le'),
  });
  const { items, omitted } = await files.search('ERR.R');
  expect(items).toEqual([
    { path: 'latin1', line: 1, text: 'ERRÖR' },
    { path: 'log', line: 1, text: 'ERROR one' },
    { path: 'log', line: 50_003, text: 'ERROR two' },
    { path: 'utf16', line: 1, text: 'é ERROR' },
  ]);
  expect(omitted).toEqual([
    { reason: 'binary', count: 1, paths: ['binary'] },
    { reason: 'encoding', count: 1, paths: ['latin1'] },
  ]);
  expect(pathsOf(await files.search('two', { filesOnly: true }))).toEqual(['log']);
});

test('a match far into a line is in the text shown, and an accent matches however it is stored', async () => {
  const { files } = scratch({ long: `${'é'.repeat(100_000)}needle${'😀'.repeat(1000)}`, mac: 'cafe\u0301' });
  const [{ text }] = (await files.search('needle')).items;
  expect(text).toMatch(/^\[\.\.\. from column 99851\] é{150}needle(?:😀)+ \[\.\.\. \d+ more characters\]$/);
  expect(pathsOf(await files.search('café'))).toEqual(['mac']);
});

test('a file whose lines end in CR is searched and read line by line', async () => {
  const { files } = scratch({ 'é.txt': 'one\rtwo hit\rthree\rhit é\r', log: '1%\r9% hit\nend\n' });
  expect((await files.search('hit')).items).toEqual([
    { path: 'log', line: 1, text: '1%\r9% hit' },
    { path: 'é.txt', line: 2, text: 'two hit' },
    { path: 'é.txt', line: 4, text: 'hit é' },
  ]);
  expect(await files.read('é.txt', { startLine: 2, endLine: 2 })).toMatchObject({ text: 'two hit\r', endLine: 2 });
});

test('finds accents in Latin-1, and in UTF-8 that has a stray byte', async () => {
  const stray = Buffer.concat([Buffer.from('Müller\n'), Buffer.of(0xff)]);
  const { files } = scratch({ a: stray, b: Buffer.from('x\nMüller\n', 'latin1') });
  for (const pattern of ['Müller', '^M.+ller']) {
    expect((await files.search(pattern)).items).toEqual([
      { path: 'a', line: 1, text: 'Müller' },
      { path: 'b', line: 2, text: 'Müller' },
    ]);
  }
});

test('an error in the pattern advises no flag of ripgrep', async () => {
  const { files } = scratch({ a: 'foo\nboo\n' });
  await expect(files.search('(?<!f)oo')).rejects.toThrow(/is not supported\.$/);
  await expect(files.search(String.raw`foo\nboo`)).rejects.toThrow(/within one line\.$/);
});

test('a search over several batches is whole and in order, and can stop early', async () => {
  const names = Array.from({ length: 300 }, (_, i) => `${'n'.repeat(200)}${String(i).padStart(3, '0')}`);
  const { files, root } = scratch(Object.fromEntries(names.map((name) => [name, 'hit'])), { maxChars: 1e6 });
  expect(pathsOf(await files.search('hit'))).toEqual(names);
  expect(pathsOf(await createFiles({ root, maxResults: 2 }).search('hit'))).toEqual(names.slice(0, 2));
  await expect(files.search('(')).rejects.toMatchObject({ code: 'invalid_input' });
});

test.each(['ERROR', 'ERR.R'])(
  'a search for %s that finds nothing names UTF-16 with no byte-order mark',
  async (pattern) => {
    const wide = (text: string) => Buffer.from(text, 'utf16le');
    const { files } = scratch({
      big: wide('ERROR one\n').swap16(),
      image: Buffer.of(0x50, 0x4e, 0x47, 10, 0, 0, 0, 13),
      littlé: wide('日本語 ERROR\r\n'.repeat(20_000)),
      marked: wide('\ufefffine\n'),
      plain: 'fine\n',
    });
    const { items, omitted } = await files.search(pattern);
    expect(items).toEqual([]);
    expect(omitted).toContainEqual({ reason: 'utf16', count: 2, paths: ['big', 'littlé'] });
  },
);
