import { truncateSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
import { scratch } from '../test/scratch.js';
import type { FilePage, Files } from './index.js';

async function readAll(files: Files) {
  const pages: FilePage[] = [await files.read('f')];
  for (let next = pages[0]?.next; next; next = pages.at(-1)?.next) pages.push(await files.read('f', next));
  return pages.map(({ text }) => text);
}

test('pages join up to the exact text', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', '😀', '\n', '\r\n', 'é'), maxLength: 40 });
  const property = fc.asyncProperty(text, fc.integer({ min: 2, max: 12 }), async (f, maxChars) => {
    const pages = await readAll(scratch({ f }, { maxChars }).files);
    expect(pages.join('')).toBe(f);
    expect(pages.every((page) => page.length <= maxChars && page.isWellFormed())).toBe(true);
  });
  await fc.assert(property, { seed, numRuns: 60 });
});

test('lines and characters that span chunks stay whole', async () => {
  const f = `${'€😀 line\n'.repeat(20_000)}${'x😀'.repeat(70_000)}\nend`;
  expect((await readAll(scratch({ f }).files)).join('')).toBe(f);
});

test('line ranges', async () => {
  const { files } = scratch({ f: 'a\nb\nc\n', bare: 'a\nb', empty: '' });
  const middle = await files.read('f', { startLine: 2, endLine: 2 });
  expect(middle).toMatchObject({ text: 'b\n', endLine: 2, next: { startLine: 3 } });
  const rest = await files.read('f', { startLine: 2, endLine: 9 });
  expect(rest).toEqual({ path: 'f', text: 'b\nc\n', startLine: 2, endLine: 3, bytes: 6 });
  expect(await files.read('bare')).toMatchObject({ endLine: 2 });
  expect(await files.read('empty')).toMatchObject({ text: '', endLine: 0 });
  await expect(files.read('f', { startLine: 4 })).rejects.toThrow('has 3 lines');
  await expect(files.read('bare', { startLine: 4 })).rejects.toThrow('has 2 lines');
  await expect(files.read('f', { startLine: 2, endLine: 1 })).rejects.toThrow('before it starts');
  await expect(files.read('f', { startColumn: 5 })).rejects.toThrow('no column 5');
});

test('files too large for any buffer get a page or a clear answer', async () => {
  const { files, at } = scratch({ log: 'line\n'.repeat(20_000), image: '' });
  for (const name of ['log', 'image']) truncateSync(at(name), 2 ** 33);
  expect(await files.read('log')).toMatchObject({ endLine: 9000, bytes: 2 ** 33 });
  await expect(files.read('image')).rejects.toThrow('binary file of 8589934592 bytes');
});
