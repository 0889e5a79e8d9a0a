import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, defineTool, type Entry, readSession, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { note, scratch } from '../../test/stores.js';
import { fileStore, importMessages, readTranscript } from '../index.js';

const SAMPLE = join(import.meta.dirname, '../../test/fixtures/format-1.ndjson');
const valuesOf = (entries: readonly Entry[]) =>
  entries.map((entry) => (entry.type === 'note' ? entry.value : '?')).join('');

function open() {
  const directory = scratch();
  const onDamage = vi.fn();
  return { store: fileStore(directory, { onDamage }), onDamage, directory, path: join(directory, 's.ndjson') };
}

/** A log of the appends 0, 12, 3 and 456, changed as lines of text. */
async function changed(change: (lines: string[]) => string[] | string) {
  const opened = open();
  for (const batch of [[0], [1, 2], [3], [4, 5, 6]]) await opened.store.append('s', batch.map(note), { at: batch[0] });
  const lines = change(readFileSync(opened.path, 'utf8').split(/(?<=\n)/));
  writeFileSync(opened.path, [...lines].join(''));
  return opened;
}

/** The log reads the same from every position, before and after it takes a new entry. */
async function expectLog(store: ReturnType<typeof fileStore>, values: string) {
  const entries = await store.read('s');
  expect(valuesOf(entries)).toBe(values);
  for (const at of [0, values.length - 1, values.length + 1]) {
    if (at !== values.length) expect(await store.append('s', [note('x')], { at })).toBe(false);
  }
  expect(await store.append('s', [note('+')], { at: values.length })).toBe(true);
  const after = [...entries, note('+')];
  for (let from = 0; from <= after.length; from++) expect(await store.read('s', from)).toEqual(after.slice(from));
}

function refunder(store: ReturnType<typeof fileStore>) {
  const execute = vi.fn(() => 'Refunded');
  const refund = defineTool({
    name: 'refund',
    description: 'Refund.',
    input: { type: 'object' },
    needsApproval: true,
    execute,
  });
  return { execute, agent: createAgent({ store, tools: [refund], model: scriptedModel(() => 'Done.') }) };
}

test('a log of format 1 opens, and its pending approval can be answered', async () => {
  const { store, path, onDamage } = open();
  copyFileSync(SAMPLE, path);
  const { agent, execute } = refunder(store);
  const { status, approvals, notes, messages } = await agent.session('s');
  expect([status, notes.get('customer')]).toEqual(['paused', { tier: 'gold' }]);
  // The edit waits for the open call.
  expect(messages.map(({ content }) => textOf(content))).toEqual([
    'Hello',
    'Grüß dich 😀',
    'Refund A1',
    '',
    'Refunded A1',
    'A1 is refunded.',
    'And B2',
  ]);
  expect(approvals).toMatchObject([{ tool: 'refund', args: { order: 'B2' } }]);
  await agent.answer('s', approvals[0].id, 'allow-once');
  expect(await agent.run(undefined, { session: 's' })).toMatchObject({ text: 'Done.' });
  expect(textOf((await readSession(store, 's')).messages[0].content)).toBe('They said hello.');
  expect([execute.mock.calls.length, onDamage.mock.calls.length]).toEqual([1, 0]);
});

test.each<[string, Parameters<typeof changed>[0]]>([
  ['a byte-order mark', (lines) => ['\ufeff', ...lines]],
  ['CRLF', (lines) => lines.map((line) => line.replace('\n', '\r\n'))],
  ['blank lines', (lines) => ['\n', ...lines.map((line) => `${line} \n\n`)]],
  ['no last line break', (lines) => lines.join('').trimEnd()],
  ['spaces', (lines) => lines.map((line) => line.replaceAll('":', '": '))],
])('%s from an editor is no damage', async (_, change) => {
  const { store, onDamage } = await changed(change);
  await expectLog(store, '0123456');
  expect(onDamage).not.toHaveBeenCalled();
});

test.each<[string, string, Parameters<typeof changed>[0]]>([
  ['a garbled line', '012?456', (lines) => lines.with(3, '{"v":1,\n')],
  ['a garbled first line', '?123456', (lines) => lines.with(0, '\0\0\n')],
  ['a garbled end of an append', '01?3456', (lines) => lines.with(2, 'null\n')],
  ['zeros over three lines', '0???456', (lines) => lines.toSpliced(1, 3, `${'\0'.repeat(200)}\n`)],
  ['a deleted line', '012?456', (lines) => lines.toSpliced(3, 1)],
  ['a line broken in two', '012?456', (lines) => lines.with(3, lines[3].replace('entry', 'en\ntry'))],
  ['a stray line', '0123456', (lines) => lines.toSpliced(3, 0, '# checked\n')],
  ['a repeated line', '0123456', (lines) => lines.toSpliced(3, 0, lines[2])],
  ['an entry of no known type', '012?456', (lines) => lines.with(3, lines[3].replace('note', 'nose'))],
  ['an entry without its fields', '012?456', (lines) => lines.with(3, lines[3].replace('note', 'reply'))],
  [
    'a malformed edit',
    '012?456',
    (lines) => lines.with(3, lines[3].replace('"note"', '"edit","edit":{"rewrite":[{"id":1}]}')),
  ],
  ['a position too high', '012?456', (lines) => lines.with(3, lines[3].replace('"n":3', '"n":93'))],
  ['a position far too high', '012?456', (lines) => lines.with(3, lines[3].replace('"n":3', '"n":3e12'))],
  ['a position too low', '012?456', (lines) => lines.with(3, lines[3].replace('"n":3', '"n":1'))],
  ['junk at the end', '0123456?', (lines) => [...lines, '{"v":1,"n']],
  ['nothing but junk', '?', () => 'junk\n'],
])('%s is reported, and the rest keep their places', async (_, values, change) => {
  const { store, onDamage, path } = await changed(change);
  await expectLog(store, values);
  const positions = [...values].flatMap((value, position) => (value === '?' ? position : []));
  expect(onDamage.mock.calls).toEqual([[{ session: 's', positions, message: expect.stringContaining(path) }]]);
});

test('an acknowledged append that is cut at any byte is damage, also after a torn repair', async () => {
  const { store, path } = await changed((lines) => lines);
  const whole = readFileSync(path, 'utf8');
  const begins = whole.lastIndexOf('\n', whole.indexOf('"n":4')) + 1;
  for (let end = begins + 1; end < whole.length - 1; end++) {
    writeFileSync(path, whole.slice(0, end));
    await expectLog(store, '0123?');
  }
  const repaired = readFileSync(path, 'utf8');
  expect(repaired.startsWith(whole.slice(0, -2))).toBe(true);
  for (let end = whole.length - 2; end <= repaired.lastIndexOf('{"v":2,"sum"'); end++) {
    writeFileSync(path, repaired.slice(0, end));
    await expectLog(store, '0123?');
  }
});

test('a call whose start was cut off the log does not run again', async () => {
  const { store, path } = open();
  const sample = readFileSync(SAMPLE, 'utf8');
  writeFileSync(path, sample.slice(0, sample.indexOf('tool-start')));
  const { agent, execute } = refunder(store);
  expect(await agent.run(undefined, { session: 's' })).toMatchObject({ status: 'completed' });
  expect(execute).not.toHaveBeenCalled();
  expect(await store.read('s')).toContainEqual(expect.objectContaining({ status: 'unknown' }));
});

test('the model still learns of a call whose reply was lost', async () => {
  const { store, path } = open();
  writeFileSync(path, readFileSync(SAMPLE, 'utf8').replace('"n":9,', ''));
  const { messages } = await readSession(store, 's');
  expect(messages.map(({ content }) => textOf(content)).join()).toContain('Refunded A1');
});

test('whatever stretch of a log is overwritten, the session takes a new message and repeats no effect', async () => {
  const sample = readFileSync(SAMPLE);
  const stretch = fc.noBias(
    fc.tuple(fc.nat(sample.length - 1), fc.integer({ min: 1, max: 300 }), fc.constantFrom(0, 10, 32, 255)),
  );
  const property = fc.asyncProperty(stretch, async ([start, length, byte]) => {
    const { store, path } = open();
    const damaged = Buffer.from(sample).fill(byte, start, Math.min(start + length, sample.length));
    writeFileSync(path, damaged);
    const { agent, execute } = refunder(store);
    const outcome = await agent.run('Hello?', { session: 's' }).catch((error) => error);
    // Format 1 has no checksums, so blanks that join `v` to a later number cannot be told from a newer format.
    if (outcome.code === 'newer_format') expect(String(readFileSync(path))).toMatch(/"v":\s+\d|"v"\s+:|"v":\d{2}/);
    else expect(outcome).toMatchObject({ text: 'Done.' });
    expect(execute).not.toHaveBeenCalled();
  });
  await fc.assert(property, { seed, numRuns: 300, examples: [[[956, 84, 32]], [[1196, 7, 32]]] });
});

test('a line that is not UTF-8 is damage, so no call runs with changed arguments', async () => {
  const { store, path, onDamage } = open();
  const sample = readFileSync(SAMPLE, 'utf8').replaceAll('B2', 'Bü');
  writeFileSync(path, sample.slice(0, sample.indexOf('{"v":1,"n":23')), 'latin1');
  expect(await store.read('s', 19)).toMatchObject([{ type: 'damaged' }]);
  expect(JSON.stringify(await store.read('s'))).not.toContain('\ufffd');
  expect(onDamage.mock.calls[0][0].message).toContain('UTF-8');
});

test.each<[string, (text: string) => string | Buffer]>([
  ['in UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['indented', (text) => text.replace(/.+/g, (line) => JSON.stringify(JSON.parse(line), null, 2))],
])('a log saved %s is left alone until it is saved properly', async (_, save) => {
  const { store, path, onDamage } = open();
  const saved = Buffer.from(save(readFileSync(SAMPLE, 'utf8')));
  writeFileSync(path, saved);
  const { agent } = refunder(store);
  await expect(agent.run('Hello?', { session: 's' })).rejects.toThrow(/Save it as UTF-8, with one entry a line/);
  expect(onDamage).toHaveBeenCalledOnce();
  expect(readFileSync(path)).toEqual(saved);
  copyFileSync(SAMPLE, path);
  expect(await agent.run(undefined, { session: 's' })).toMatchObject({ status: 'paused' });
});

test('a log saved with CR alone reads as it did', async () => {
  const { store, path, onDamage } = open();
  copyFileSync(SAMPLE, path);
  const entries = await store.read('s');
  writeFileSync(path, readFileSync(SAMPLE, 'utf8').replaceAll('\n', '\r'));
  expect(await store.append('s', entries.slice(-1), { at: entries.length })).toBe(true);
  expect(await store.read('s')).toEqual([...entries, entries.at(-1)]);
  expect(onDamage).not.toHaveBeenCalled();
});

test('an import whose end is cut off keeps its good lines', async () => {
  const { store, path } = open();
  await importMessages(store, 's', [
    { role: 'user', content: 'Hi' },
    { role: 'assistant', content: 'Hello' },
  ]);
  writeFileSync(path, readFileSync(path).subarray(0, -9));
  await refunder(store).agent.run('Bye', { session: 's' });
  const said = (await readTranscript(store, 's')).map(({ content }) => textOf(content));
  expect(said).toEqual(['Hi', 'Hello', 'Bye', 'Done.']);
});

test('a listener that throws refuses a damaged log every time', async () => {
  const { store, onDamage } = await changed((lines) => lines.with(3, 'junk\n'));
  onDamage.mockImplementation(() => {
    throw new Error('Repair it first');
  });
  await expect(store.read('s')).rejects.toThrow('Repair it first');
  await expect(store.read('s')).rejects.toThrow('Repair it first');
});

test('a newer kind of line is refused, and the file is left alone', async () => {
  const { store, path } = await changed((lines) => [...lines, '{"v":3,"anything":"else"}\n']);
  const before = readFileSync(path);
  await expect(store.read('s')).rejects.toMatchObject({ code: 'newer_format' });
  await expect(store.append('s', [note(7)], { at: 7 })).rejects.toThrow(/format 3.*Upgrade/);
  expect(readFileSync(path)).toEqual(before);
});

test('with no listener, damage is a process warning that names the line', async () => {
  const { directory } = await changed((lines) => lines.with(3, 'junk\n'));
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await fileStore(directory).read('s');
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/JSON: 4\..*entries: 3\./), { code: 'SESSION_DAMAGED' }]]);
});

test.each(['Refund A1', 'Refunded A1', '{"order":"B2"}'])(
  'a session goes on after %s was blanked by hand',
  async (text) => {
    const { store, path, onDamage } = open();
    writeFileSync(path, readFileSync(SAMPLE, 'utf8').replace(JSON.stringify(text), '""'));
    const { messages } = await readSession(store, 's');
    expect(messages.filter(({ role, content }) => role !== 'assistant' && textOf(content) === '')).toEqual([]);
    expect(await refunder(store).agent.run('Go on.', { session: 's' })).toMatchObject({ text: 'Done.' });
    expect(onDamage).toHaveBeenCalled();
  },
);
