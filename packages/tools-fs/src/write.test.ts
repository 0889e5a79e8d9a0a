import { execFile } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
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
    expect(readFileSync(at('f'))).toEqual(encode(ended('ß\n')));
  }
});

test('an edit or a write among mixed line ends keeps every other byte', async () => {
  const { files, at } = scratch();
  const line = fc.tuple(fc.string({ unit: fc.constantFrom('a', ' ', 'é', '😀') }), fc.constantFrom('\n', '\r\n'));
  const lines = fc.array(line).map((all) => all.flat().join(''));
  const property = fc.asyncProperty(lines, lines, async (before, after) => {
    writeFileSync(at('f'), `${before}OLD${after}`);
    const quote = (word: string) => `${before}${word}${after}`.replaceAll('\r', '');
    await files.edit('f', quote('OLD'), quote('NEWER'));
    expect(readFileSync(at('f'), 'utf8')).toBe(`${before}NEWER${after}`);
    await files.write('f', quote('LAST'));
    if (`${before}${after}`.includes('\n')) expect(readFileSync(at('f'), 'utf8')).toBe(`${before}LAST${after}`);
  });
  await fc.assert(property, { seed, numRuns: 40 });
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

test.each([
  ['a\nb\n', 'a', 'x\r\ny', 'x\ny\nb\n'],
  ['a\r\nb\r\n', 'a\r\nb', 'a\nx\nb', 'a\r\nx\r\nb\r\n'],
  ['a\r\nb\r\n', 'a\r', 'x', 'x\r\nb\r\n'],
  ['1%\r2%\nb\n', '1%', 'x\ny', 'x\ny\r2%\nb\n'],
])('in %j, an edit of %j to %j brings in no other line end', async (f, oldText, newText, expected) => {
  const { files } = scratch({ f });
  await files.edit('f', oldText, newText);
  expect((await files.read('f')).text).toBe(expected);
});

test('a write converts line ends only when told to', async () => {
  const { files } = scratch({ f: 'a\n' });
  await files.write('f', 'b\r\n');
  await files.append('f', 'c\r\n');
  expect((await files.read('f')).text).toBe('b\nc\n');
  await files.write('f', 'b\n', { lineEnds: 'crlf' });
  expect((await files.read('f')).text).toBe('b\r\n');
});

test('bytes that are not valid text are never rewritten or mixed with UTF-8', async () => {
  const contents = {
    late: Buffer.from(`${'a\n'.repeat(50_000)}M\xfcnchen\n`, 'latin1'),
    shiftJis: Buffer.of(0x95, 0x5c, 0x0a),
    oddUtf16: Buffer.of(0xff, 0xfe, 0x61, 0, 0x62),
    binary: Buffer.of(1, 0, 2),
  };
  const { files, at } = scratch(contents);
  for (const path of Object.keys(contents)) await expect(files.write(path, 'a')).rejects.toThrow(/not UTF-8|binary/);
  await expect(files.append('late', 'Köln')).rejects.toMatchObject({ code: 'not_utf8' });
  await expect(files.edit('late', 'M\ufffdnchen', 'Munich')).rejects.toMatchObject({ code: 'not_utf8' });
  await expect(files.edit('shiftJis', '\\', '/')).rejects.toThrow('split a character');
  await expect(files.write('new', '\ud83d')).rejects.toThrow('surrogate');
  for (const [path, bytes] of Object.entries(contents)) expect(readFileSync(at(path)).equals(bytes)).toBe(true);
  await files.append('late', 'Bonn');
  expect(readFileSync(at('late'), 'latin1').slice(-12)).toBe('München\nBonn');
});

test('replaceAll replaces every match, each with the line ends around it', async () => {
  const { files } = scratch({ f: 'é a\r\naa\nb a\r\n' });
  expect(await files.edit('f', 'a', '$&\n', { replaceAll: true })).toMatchObject({ replacements: 4 });
  expect((await files.read('f')).text).toBe('é $&\r\n\r\n$&\n$&\n\nb $&\r\n\r\n');
});

test.each([
  [
    '{\n  return total;',
    'lines 2-3, and differs only in white space (the file has tabs):\nfunction sum() {\n\treturn total;',
  ],
  ['const limit = 20;', 'line 5:\nconst limit = 10;'],
  ['function add() {\n\treturn total;\n}', 'lines 2-4:\nfunction sum() {\n\treturn total;\n}'],
  ['café', 'how its accents are encoded'],
  ['zzzzzz', 'Nothing there is like it'],
])('a missed edit of %j shows the nearest match', async (oldText, shown) => {
  const { files } = scratch({ f: '// cafe\u0301\nfunction sum() {\n\treturn total;\n}\nconst limit = 10;\n' });
  await expect(files.edit('f', oldText, 'x')).rejects.toThrow(shown);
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

test('an append checks the encoding of the whole file, across the pieces that it reads', async () => {
  const valid = Buffer.from('€'.repeat(800_000));
  const { files } = scratch({ valid, foreign: Buffer.concat([valid, Buffer.of(0xe9)]) });
  expect((await files.append('valid', 'ü')).bytes).toBe(valid.length + 2);
  await expect(files.append('foreign', 'ü')).rejects.toMatchObject({ code: 'not_utf8' });
});
