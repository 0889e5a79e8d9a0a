import { execFileSync } from 'node:child_process';
import { callTool, createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
import { KeyValueStore, memoryTools, runMemoryCommand as run } from './index.js';

afterEach(() => vi.useRealTimers());

test.each([
  ['P k v', undefined, 'v'],
  ['  p\tk   v\r\n', undefined, 'v'],
  ['P k "two words"', undefined, 'two words'],
  [`P k 'say "hi"'`, undefined, 'say "hi"'],
  [String.raw`P k "a \"b\" C:\new"`, undefined, String.raw`a "b" C:\new`],
  ['P k {"a":1}', undefined, '{"a":1}'],
  ["P k it's", undefined, "it's"],
  ['P k ""', undefined, ''],
  ['P k', ' line\n"two" ', ' line\n"two" '],
  ['P k 42', '', '42'],
  ['P k 42', '42', '42'],
])('%j with the value %j stores %j for good', (command, value, stored) => {
  const store = new KeyValueStore();
  expect(run(store, command, { value })).toEqual({ key: 'k', stored: true, replaced: false });
  expect(run(store, 'G k')).toEqual({ key: 'k', found: true, value: stored });
});

test.each([
  ['P k two words', /Quote a value/],
  ['P k a 5 b', /Quote a value/],
  ['P k', /P key value/],
  ['P k v 0', /no usable expiry/],
  ['P k v -1', /ttlSeconds/],
  ['P k v 99999999999999999', /no usable expiry/],
  ['P k "open', /do not pair up/],
  ["P k 'it's'", /do not pair up/],
  ['P "" v', /empty/],
  ['C k', /Nothing was done/],
  ['D k other', /D key/],
  ['T X', /A\|K\|V/],
  ['constructor', /no command/],
  ['', /no command/],
])('%j is refused and changes nothing', (command, message) => {
  const store = new KeyValueStore();
  const entry = store.put('k', 'old');
  expect(() => run(store, command)).toThrow(message);
  expect(store.list()).toEqual([entry]);
});

test('lists, counts, deletes and clears', () => {
  vi.useFakeTimers({ now: 0 });
  const store = new KeyValueStore();
  run(store, 'P a 60', { value: 'é' });
  run(store, 'P __proto__ xyz');
  const meta = { key: 'a', bytes: 2, updated_at: '1970-01-01T00:00:00.000Z', expires_in_seconds: 60 };
  expect(run(store, 'G a META')).toEqual({ ...meta, found: true, value: 'é' });
  expect(run(store, 'L')).toEqual({ count: 2, keys: ['a', '__proto__'] });
  expect(run(store, 'L a meta')).toEqual({ count: 1, keys: [meta] });
  expect(['A', 'K', 'V'].map((which) => run(store, `T ${which}`).bytes)).toEqual([15, 10, 5]);
  expect(run(store, 'SPEC').limits).toMatchObject({ maxEntries: 10_000 });
  expect([run(store, 'D a').deleted, run(store, 'D a').deleted]).toEqual([true, false]);
  expect(run(store, 'C')).toEqual({ cleared: 1 });
  expect(store.bytes().all).toBe(0);
});

test('behaves as a bounded map with expiry, whatever is done to it', () => {
  const step = fc.record({
    key: fc.constantFrom('a', 'b', 'c', 'dd'),
    value: fc.option(fc.string({ maxLength: 12 }), { nil: undefined }),
    ttl: fc.constantFrom(undefined, 1, 3),
    wait: fc.constantFrom(0, 1000),
  });
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    vi.useFakeTimers({ now: 0 });
    const store = new KeyValueStore({ maxEntries: 3, maxBytes: 20 });
    let model = [];
    for (const { key, value, ttl, wait } of steps) {
      vi.advanceTimersByTime(wait);
      model = model.filter(({ until }) => until > Date.now());
      const next = model.filter((entry) => entry.key !== key);
      if (value === undefined) store.delete(key);
      else next.push({ key, value, until: Date.now() + (ttl ?? Infinity) * 1000 });
      const fits = next.length <= 3 && next.map((entry) => entry.key + entry.value).join('').length <= 20;
      if (!fits) expect(() => store.put(key, value, ttl)).toThrow(/no room/);
      else if (value !== undefined) store.put(key, value, ttl);
      if (fits) model = next;
      for (const name of ['a', 'b', 'c', 'dd']) {
        expect(store.get(name)?.value).toBe(model.find((entry) => entry.key === name)?.value);
      }
    }
  });
  fc.assert(property, { seed });
});

test('a long list says that it is cut', () => {
  const store = new KeyValueStore();
  for (let index = 0; index <= 1000; index++) store.put(`k${index}`, '');
  expect(run(store, 'L')).toMatchObject({ count: 1001, keys: { length: 1000 }, note: expect.stringMatching(/prefix/) });
});

test('refuses a key or value over its limit', () => {
  const store = new KeyValueStore();
  expect(() => store.put('k'.repeat(257), '')).toThrow(/key has 257 bytes/);
  expect(() => run(store, `P k "${'x '.repeat(500_001)}"`)).toThrow(/value has 1000002 bytes/);
});

test('a snapshot keeps the moment of expiry, and a bad one changes nothing', () => {
  vi.useFakeTimers({ now: 0 });
  const first = new KeyValueStore();
  first.put('short', 'a', 1);
  const long = first.put('long', 'b', 10);
  const saved = JSON.parse(JSON.stringify(first.snapshot()));
  vi.advanceTimersByTime(5000);
  const store = new KeyValueStore({ maxValueBytes: 1 });
  store.put('old', 'c');
  store.restore(saved);
  expect(() => store.restore({ version: 2 })).toThrow(/Upgrade/);
  expect(() => store.restore({ version: 1, entries: [{ key: 'x' }] })).toThrow(/entries\[0\]/);
  expect(() => store.restore({ version: 1, entries: [{ ...long, value: 'too long' }] })).toThrow(/8 bytes/);
  expect(store.list()).toEqual([long]);
});

test('a pending expiry lets the process end', () => {
  const script = `import { KeyValueStore } from '@x/tools-memory'; console.log(new KeyValueStore().put('k', 'v', 3600).value)`;
  const options = { cwd: new URL('..', import.meta.url), encoding: 'utf8', timeout: 50_000 };
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], options)).toBe('v\n');
});

test('an agent reads back exactly what it stored in the same reply', async () => {
  const value = 'aB3'.repeat(1000);
  const calls = [{ command: 'P k', value }, { command: 'G k' }].map((args) => ({ name: 'memory', args }));
  const model = scriptedModel([{ calls }, ({ messages }) => textOf(messages.at(-1).content)]);
  const { text } = await createAgent({ model, tools: memoryTools() }).run('Go.');
  expect(JSON.parse(text)).toEqual({ tool: 'memory', success: true, data: { key: 'k', found: true, value } });
});

test('only the tool that cannot write is marked read-only', async () => {
  const store = new KeyValueStore();
  store.put('k', 'v');
  const [reader] = memoryTools({ store, readOnly: true });
  expect([reader.annotations.readOnly, memoryTools()[0].annotations.readOnly]).toEqual([true, false]);
  for (const command of ['P k w', 'D k', 'C']) expect((await callTool(reader, { command })).status).toBe('error');
  expect((await callTool(reader, { command: 'G k' })).value.data.value).toBe('v');
});

test("by default, one owner cannot read another's notes", async () => {
  const tools = memoryTools();
  const send = async (owner, command) => {
    const calls = [{ name: 'memory', args: { command } }];
    const model = scriptedModel([{ calls }, ({ messages }) => textOf(messages.at(-1).content)]);
    return JSON.parse((await createAgent({ model, tools }).run('Go.', { owner })).text).data;
  };
  await send('ann', 'P city Oslo');
  const answers = [await send('ann', 'G city'), await send('bob', 'G city'), await send(undefined, 'G city')];
  expect(answers.map(({ found }) => found)).toEqual([true, false, false]);
});
