import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fileStore } from './file-store.js';

const note = (value) => ({ v: 2, at: 1, type: 'note', key: 'k', value });

async function storeWithSession() {
  const dir = fs.mkdtempSync(join(tmpdir(), 'saved-'));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  const store = fileStore(dir);
  await store.append('s', [note(0)], { at: 0 });
  return { store, path: join(dir, '.saved-1', 's') };
}

test('a state is private, and counts as lost once a byte of it changes', async () => {
  const { store, path } = await storeWithSession();
  expect(await store.saveState('s', '{"total":100}')).toBe(true);
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
  fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace('100', '900'));
  expect(await store.readState('s')).toBeUndefined();
});

test('a wrapper that recodes entries writes no state in plain text', async () => {
  const { store, path } = await storeWithSession();
  const recoding = { ...store, read: (...args) => store.read(...args), append: (...args) => store.append(...args) };
  expect(await recoding.saveState('s', 'secret')).toBe(false);
  expect(fs.existsSync(path)).toBe(false);
  expect(await { ...store, read: recoding.read }.saveState('s', 'plain')).toBe(true);
  expect(await recoding.readState('s')).toBeUndefined();
});

test('a large end is read without what lies before it', async () => {
  const { store, path } = await storeWithSession();
  const large = [1, 2, 3].map((n) => note(String(n).repeat(12_000_000)));
  await store.append('s', large, { at: 1 });
  // Reading the whole log would stop at this line.
  const log = fs.openSync(join(path, '../../s.ndjson'), 'r+');
  fs.writeSync(log, '{"v":9,"sum":"00000000"');
  fs.closeSync(log);
  expect((await store.read('s', 1)).map(({ value }) => value.length)).toEqual([12_000_000, 12_000_000, 12_000_000]);
  await expect(store.read('s')).rejects.toMatchObject({ code: 'newer_format' });
});
