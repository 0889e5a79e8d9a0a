import { execFile } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../test/scratch.js';

const encodings = {
  utf8: (text: string) => Buffer.from(text),
  'utf8 with a mark': (text: string) => Buffer.from(`\ufeff${text}`),
  utf16le: (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  utf16be: (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

test.each(Object.entries(encodings))('%s survives an edit, an append and a write', async (_, encode) => {
  for (const end of ['\n', '\r\n', '\r']) {
    const ended = (text: string) => text.replaceAll('\n', end);
    const { files, at } = scratch({ f: encode(ended('één\ntwo 😀\nthree\n')) });
    expect((await files.read('f')).text).toBe(ended('één\ntwo 😀\nthree\n'));
    await files.edit('f', 'één\ntwo 😀', 'éèn\n$& new\ntwo 😁');
    await files.append('f', 'ü');
    expect(readFileSync(at('f'))).toEqual(encode(ended('éèn\n$& new\ntwo 😁\nthree\nü')));
    await files.write('f', 'ß\n');
    expect(readFileSync(at('f'))).toEqual(encode('ß\n'));
  }
});

test('an edit among mixed line ends keeps every other byte', async () => {
  const { files, at } = scratch();
  const line = fc.tuple(fc.string({ unit: fc.constantFrom('a', ' ', 'é', '😀') }), fc.constantFrom('\n', '\r\n'));
  const lines = fc.array(line).map((all) => all.flat().join(''));
  const property = fc.asyncProperty(lines, lines, async (before, after) => {
    await files.write('f', `${before}OLD${after}`);
    const quote = (word: string) => `${before}${word}${after}`.replaceAll('\r', '');
    await files.edit('f', quote('OLD'), quote('NEWER'));
    expect(readFileSync(at('f'), 'utf8')).toBe(`${before}NEWER${after}`);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('bytes that are not UTF-8 stay, and so does the mode', async () => {
  const { files, at } = scratch({ f: Buffer.from('caf\xe9 old', 'latin1') });
  chmodSync(at('f'), 0o775);
  await expect(files.edit('f', 'old', 'né')).rejects.toThrow('not UTF-8');
  await files.edit('f', 'old', 'new');
  expect(readFileSync(at('f'), 'latin1')).toBe('caf\xe9 new');
  expect(statSync(at('f')).mode & 0o777).toBe(0o775);
});

test('line ends follow the file, unless the edit names them', async () => {
  const { files } = scratch({ f: 'a\r\nb\r\n' });
  await files.append('f', 'c\n');
  await files.edit('f', 'b\r\n', 'b\n');
  expect((await files.read('f')).text).toBe('a\r\nb\nc\r\n');
});

test('a refused edit changes nothing and says why', async () => {
  const { files, at, root } = scratch({ f: 'aaa\nb\nb\n', binary: Buffer.of(97, 0), huge: 'a' });
  truncateSync(at('huge'), 2 ** 32);
  await expect(files.edit('f', 'b', 'c')).rejects.toThrow('lines 2 and 3');
  await expect(files.edit('f', 'aa', 'c')).rejects.toMatchObject({ code: 'many_matches' });
  await expect(files.edit('f', 'z', 'c')).rejects.toMatchObject({ code: 'no_match' });
  await expect(files.edit('f', '', 'c')).rejects.toThrow('empty');
  await expect(files.edit('binary', 'a', 'c')).rejects.toMatchObject({ code: 'binary_file' });
  await expect(files.edit('huge', 'a', 'c')).rejects.toMatchObject({ code: 'too_large' });
  await expect(files.edit('new/f', 'a', 'c')).rejects.toMatchObject({ code: 'not_found' });
  expect(readFileSync(at('f'), 'utf8')).toBe('aaa\nb\nb\n');
  expect(readdirSync(root).sort()).toEqual(['binary', 'f', 'huge']);
});

test('parallel edits of one file lose nothing, within a process and across processes', async () => {
  const names = ['a', 'b', 'c'];
  const text = (word: string) => names.flatMap((name) => [...Array(20).keys()].map((i) => `${word} ${name}${i};`));
  const { root, at } = scratch({ f: text('old').join('\n') });
  const script = `
    import { createFiles } from '${new URL('../dist/index.js', import.meta.url)}';
    const [, root, name] = process.argv;
    const edit = (i) => createFiles({ root }).edit('f', 'old ' + name + i + ';', 'new ' + name + i + ';');
    await Promise.all([...Array(20).keys()].map(edit));`;
  const run = (name: string) =>
    promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, root, name]);
  await Promise.all(names.map(run));
  expect(readFileSync(at('f'), 'utf8')).toBe(text('new').join('\n'));
});
