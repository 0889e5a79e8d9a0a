import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStore } from '@x/agent-base';
import { listAll } from '@x/agent-base/kit';
import { fileStore } from '@x/sessions';
import { describe, expect, onTestFinished, test } from 'vitest';
import { onEveryStore } from '../test/every-store.js';
import { converse, texts } from '../test/fakes.js';
import { createMemory } from './index.js';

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

describe('on a store of five methods', () =>
  onEveryStore(() => {
    const { read, append, acquire, list, delete: remove } = memoryStore();
    return inProcess({ read, append, acquire, list, delete: remove });
  }));

describe('on files', () => {
  onEveryStore(onFiles);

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
