import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../test/scratch.js';
import { appendLines, appendLinesDurably, readLines, readLinesBackwards } from './index.js';

function fileOf(content) {
  const path = join(scratch(), 'lines');
  fs.writeFileSync(path, content);
  const fd = fs.openSync(path, 'r+');
  onTestFinished(() => fs.closeSync(fd));
  return { fd, size: Buffer.byteLength(content), text: () => fs.readFileSync(path, 'utf8') };
}

/** Also checks that reading backwards gives the same lines. */
async function linesOf(content) {
  const file = fileOf(content);
  const all = [];
  for await (const lines of readLines(file)) all.push(...lines);
  expect([...readLinesBackwards(file)].reverse()).toEqual(all.map(({ number, ...line }) => line));
  return all;
}

test('lines end in LF, CRLF or CR, and never at U+2028', async () => {
  expect(await linesOf('\ufeffa\r\n\n b\u2028c \rd\ne')).toEqual([
    { text: 'a', number: 1, start: 0, end: 4, isEnded: true, isUtf8: true },
    { text: 'b\u2028c', number: 3, start: 7, end: 14, isEnded: true, isUtf8: true },
    { text: 'd', number: 4, start: 15, end: 16, isEnded: true, isUtf8: true },
    { text: 'e', number: 5, start: 17, end: 18, isEnded: false, isUtf8: true },
  ]);
  expect(await linesOf('')).toEqual([]);
});

test('only the line with bytes that are not UTF-8 is marked', async () => {
  const lines = await linesOf(Buffer.from([0x61, 0x0a, 0xe9, 0x0a, 0xc3, 0xa9]));
  expect(lines.map(({ isUtf8 }) => isUtf8)).toEqual([true, false, true]);
});

test.for([2048, 2 ** 20].flatMap((edge) => [-3, -2, -1, 0, 1].map((by) => edge + by)))(
  'a character or a CRLF may lie across the edge of a read (%d)',
  async (length) => {
    const long = `${'x'.repeat(length - 2)}é`;
    const lines = await linesOf(`${long}\r\nb\r\n${long}`);
    expect(lines.map(({ text, number }) => [text === long || text, number])).toEqual([
      [true, 1],
      ['b', 2],
      [true, 3],
    ]);
  },
);

test('reading backwards gives a line that is longer than the usual window', () => {
  const lines = readLinesBackwards(fileOf(`a\n${'x'.repeat(9_000_000)}\nb\n`));
  expect([...lines].map(({ text }) => text.length)).toEqual([1, 9_000_000, 1]);
});

test.for([
  ['', 'b\n'],
  ['a\n', 'a\nb\n'],
  ['{"a', '{"a\nb\n'],
])('an append after %j starts on a line of its own', ([before, after]) => {
  const file = fileOf(before);
  appendLines(file, 'b\n');
  expect(file.text()).toBe(after);
});

test('an append that fills the disk, or cannot be flushed, leaves nothing', async () => {
  const file = fileOf('a\n');
  const { writeSync } = fs;
  const write = vi.spyOn(fs, 'writeSync');
  write.mockImplementationOnce((fd, bytes, from, _, at) => writeSync(fd, bytes, from, 2, at));
  write.mockImplementationOnce(() => {
    throw new Error('ENOSPC');
  });
  expect(() => appendLines(file, 'b\nc\n')).toThrow('ENOSPC');
  write.mockRestore();
  expect(file.text()).toBe('a\n');
  await expect(appendLinesDurably(file, 'b\n', () => Promise.reject(new Error('EIO')))).rejects.toThrow('EIO');
  expect(file.text()).toBe('a\n');
});
