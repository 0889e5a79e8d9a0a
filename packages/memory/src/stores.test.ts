import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStore } from '@x/agent-base';
import { listAll } from '@x/agent-base/kit';
import { fileStore } from '@x/sessions';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { onEveryStore } from '../test/every-store.js';
import { call, converse, texts, turn } from '../test/fakes.js';
import { createMemory } from './index.js';

const remember = call('remember', { topic: 'tea', fact: 'Drinks oolong.' });

function inProcess(store) {
  const dump = async () => JSON.stringify(await Promise.all((await listAll(store)).map((id) => store.read(id))));
  return { one: store, two: store, dump };
}

function onFiles() {
  const root = fs.mkdtempSync(join(tmpdir(), 'memory-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const textOf = (path) => (fs.statSync(path).isFile() ? fs.readFileSync(path, 'utf8') : '');
  const dump = () => fs.readdirSync(root, { recursive: true }).map((name) => name + textOf(join(root, name)));
  return { root, one: fileStore(root), two: fileStore(root), dump: () => dump().join() };
}

describe('in memory', () => onEveryStore(() => inProcess(memoryStore())));

describe('on a store of five methods', () => {
  function fiveMethods() {
    const { read, append, acquire, list, delete: remove } = memoryStore();
    return { read: vi.fn(read), append, acquire, list, delete: remove };
  }
  onEveryStore(() => inProcess(fiveMethods()));

  test('a turn does not read the logs that its facts came from', async () => {
    const store = fiveMethods();
    const memory = createMemory({ store });
    await turn(store, memory, { session: 'a', owner: 'ada', steps: [remember] });
    store.read.mockClear();
    expect((await turn(store, memory, { session: 'b', owner: 'ada' })).instructions).toContain('oolong');
    expect(store.read.mock.calls.map(([id]) => id)).not.toContain('a');
  });
});

describe('on files', () => {
  onEveryStore(onFiles);

  test('a turn in a long session reads its recent entries only, and still knows what the model has read', async () => {
    const { root, one, two } = onFiles();
    const page = { name: 'page', description: '', input: { type: 'object' }, execute: () => 'Text.' };
    const options = { session: 'long', owner: 'ada' };
    await turn(one, createMemory({ store: one }), { ...options, tools: [page], steps: [call('page', {})] });
    await converse(one, 'long', 'ada', Array(2000).fill('lorem '.repeat(100)));
    const clear = { onStart: ({ edit }) => edit({ reason: 'test', hide: 'all', summary: 'We talked.' }) };
    await turn(one, createMemory({ store: one }), { ...options, use: [clear] });

    const read = vi.spyOn(two, 'read');
    const memory = createMemory({ store: two, approval: 'after-tools' });
    await turn(two, memory, { ...options, steps: [remember], approve: () => 'allow-once' });
    const starts = read.mock.calls.filter(([id]) => id === 'long').map(([, from = 0]) => from);
    expect(starts[0]).toBeGreaterThan(2000);
    expect(Math.min(...starts)).toBeGreaterThan(2000);
    expect(await createMemory({ store: fileStore(root) }).facts('ada')).toMatchObject([
      { source: { afterTools: ['page'] } },
    ]);
    expect(await memory.search('ada', 'lorem')).toHaveLength(10);
  });

  test('a list of facts that has long been the same still follows another process', async () => {
    const { root, one, two } = onFiles();
    const [memory, other] = [one, two].map((store) => createMemory({ store }));
    for (const topic of ['tea', 'city']) await other.setFact('ada', topic, `The ${topic} fact.`);
    for (const name of fs.readdirSync(root, { recursive: true })) {
      if (name.includes('records')) fs.utimesSync(join(root, name), 1e9, 1e9);
    }
    const shown = async () => (await turn(one, memory, { session: 'a', owner: 'ada' })).instructions;
    for (let round = 0; round < 2; round++) expect(await shown()).toContain('The tea fact.');
    await other.deleteFact('ada', 'tea');
    expect((await shown()).match(/\w+ fact\./g)).toEqual(['city fact.']);
  });

  test("facts and a warm search outlive the store's index", async () => {
    const { root, one, two } = onFiles();
    const memory = createMemory({ store: one });
    for (let n = 0; n < 33; n++) await converse(one, `s${n}`, 'ada', ['filler']);
    await memory.setFact('ada', 'tea', 'Drinks oolong.');
    await memory.prepare('ada');
    fs.rmSync(
      join(
        root,
        fs.readdirSync(root).find((name) => name.startsWith('.index')),
      ),
      { recursive: true },
    );
    await converse(two, 's0', 'ada', ['More oolong!']);
    expect(texts(await memory.search('ada', 'oolong', { limit: 2 })).sort()).toEqual([
      'Drinks oolong.',
      'More oolong!',
    ]);
  });
});
