import fs from 'node:fs';
import { join } from 'node:path';
import { createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { filesIn, note, scratch } from '../../test/stores.js';
import { fileStore } from '../index.js';
import { nameOf } from './names.js';

afterEach(() => vi.restoreAllMocks());

function payer(directory: string, execute: () => string) {
  const pay = defineTool({ name: 'pay', description: 'Pay.', input: { type: 'object' }, execute });
  const model = scriptedModel([{ calls: [{ name: 'pay' }] }, 'Paid.']);
  return createAgent({ model, tools: [pay], store: fileStore(directory) });
}

test('a session at rest is one private file beside the index, in a directory made on first write', async () => {
  const directory = join(scratch(), 'a', 'b');
  const agent = payer(directory, () => 'ok');
  expect([await agent.store.list(), await agent.store.read('s'), fs.existsSync(directory)]).toEqual([[], [], false]);
  await agent.run('Pay', { session: 'order-1' });
  expect(fs.readdirSync(directory)).toEqual(['.index-1', 'order-1.ndjson']);
  expect([directory, join(directory, 'order-1.ndjson')].map((path) => fs.statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
});

test("a tool's start is on the disk before it runs", async () => {
  const directory = scratch();
  const { fdatasync } = fs;
  let flushed = '';
  vi.spyOn(fs, 'fdatasync').mockImplementation((fd, done) => {
    const text = fs.readFileSync(join(directory, 's.ndjson'), 'utf8');
    fdatasync(fd, (error) => {
      flushed = text;
      done(error);
    });
  });
  const execute = vi.fn(() => flushed);
  await payer(directory, execute).run('Pay', { session: 's' });
  expect(execute).toHaveReturnedWith(expect.stringContaining('tool-start'));
  expect(fs.fdatasync).toHaveBeenCalledOnce();
});

test('when the flush fails, the tool waits for the resume', async () => {
  vi.spyOn(fs, 'fdatasync').mockImplementationOnce((_, done) => done(new Error('ENOSPC: no space left on device')));
  const execute = vi.fn(() => 'ok');
  const agent = payer(scratch(), execute);
  await expect(agent.run('Pay', { session: 's' })).rejects.toMatchObject({
    code: 'store',
    message: expect.stringContaining('no space'),
  });
  expect(execute).not.toHaveBeenCalled();
  expect(await agent.run(undefined, { session: 's' })).toMatchObject({ text: 'Paid.' });
  expect(execute).toHaveBeenCalledOnce();
});

test('a driver whose lock file was deleted can neither write nor free its successor', async () => {
  const directory = scratch();
  const store = fileStore(directory);
  const old = await store.acquire('s');
  fs.rmSync(join(directory, 's.lock'));
  const lease = await fileStore(directory).acquire('s');
  await expect(store.append('s', [note(0)], { at: 0, lease: old })).rejects.toMatchObject({ code: 'lease_lost' });
  await old?.release();
  expect(await store.acquire('s')).toBeUndefined();
  await lease?.release();
});

test('two stores on one directory take turns', async () => {
  const directory = scratch();
  const agents = [0, 1].map(() => payer(directory, () => 'ok'));
  await Promise.all(Array.from({ length: 40 }, (_, n) => agents[n % 2].steer('s', `${n}`)));
  expect((await agents[0].session('s')).queued).toBe(40);
});

test('names are short and portable, and differ whenever ids do', () => {
  const id = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1, maxLength: 300, size: 'max' }),
    fc.stringMatching(/^[aA%41.~]{1,3}$/),
  );
  const property = fc.property(id, id, (one, other) => {
    expect(nameOf(one)).toMatch(/^[a-z0-9_%~-]{1,150}$/);
    expect(nameOf(one) === nameOf(other)).toBe(one === other);
  });
  fc.assert(property, { seed, numRuns: 500 });
  expect(['con', 'lpt1', 'cone'].map(nameOf)).toEqual(['%63on', '%6cpt1', 'cone']);
});

test('other files are not sessions, and a long id leaves nothing behind', async () => {
  const directory = scratch();
  const strays = ['%zz.ndjson', 'My Notes.ndjson', 'empty.ndjson', 'readme.txt'];
  for (const name of strays) fs.writeFileSync(join(directory, name), name.startsWith('empty') ? '' : 'text');
  const store = fileStore(directory);
  const id = 'X'.repeat(1000);
  await store.append(id, [note(0)], { at: 0 });
  expect(await store.list()).toEqual([id]);
  await store.delete(id);
  expect(filesIn(directory)).toEqual([...strays, 'stamp'].sort());
});

test('text is whole wherever reads divide the file', async () => {
  const store = fileStore(scratch());
  const entries = [
    note('a'),
    note('😀é'.repeat(700_000)),
    ...Array.from({ length: 200 }, (_, n) => note('é'.repeat(n))),
  ];
  await store.append('s', entries, { at: 0 });
  for (const from of [0, 1, 2, 150]) expect(await store.read('s', from)).toEqual(entries.slice(from));
});

test('a bad id or directory is named', async () => {
  const file = join(scratch(), 'file');
  fs.writeFileSync(file, '');
  for (const id of ['', '\ud83d'])
    await expect(fileStore(file).read(id)).rejects.toMatchObject({ code: 'invalid_input' });
  await expect(fileStore(file).acquire('s')).rejects.toMatchObject({
    code: 'store',
    message: expect.stringContaining(file),
  });
  await expect(fileStore(join(file, 'below')).list()).rejects.toMatchObject({ code: 'store' });
  expect(() => fileStore('')).toThrow(/path of a directory/);
});
