import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { note, scratch } from '../../test/stores.js';
import { fileStore } from '../index.js';
import { encodeLines } from './lines.js';

afterEach(() => vi.restoreAllMocks());

/** What the log holds after each byte that `work` writes to it, and so wherever a kill can stop the writer. */
async function everyMoment(path: string, work: () => Promise<unknown>): Promise<Buffer[]> {
  const moments: Buffer[] = [];
  const { writeSync } = fs;
  vi.spyOn(fs, 'writeSync').mockImplementation(((fd: number, bytes: Buffer, from: number, size: number, at: number) => {
    if (fs.fstatSync(fd).ino !== fs.statSync(path).ino) return writeSync(fd, bytes, from, size, at);
    writeSync(fd, bytes, from, 1, at);
    moments.push(fs.readFileSync(path));
    return 1;
  }) as never);
  await work();
  vi.restoreAllMocks();
  return moments;
}

const OLD = [note(0), note(1)];
const NEW = [note('ü😀'), note(3)];
const TEXT = encodeLines(OLD, 0);

test.each([
  ['a new log', '', []],
  ['a log', TEXT, OLD],
  ['a log with no last line break', TEXT.trimEnd(), OLD],
  ['a log whose last writer was killed too', `${TEXT}{"v":2,\0\0\x18`, OLD],
])('an append to %s that is torn at any byte counts whole or not at all, and is no damage', async (_, text, old) => {
  const [directory, onDamage] = [scratch(), vi.fn()];
  const [store, path] = [fileStore(directory, { onDamage }), join(directory, 's.ndjson')];
  fs.writeFileSync(path, text);
  const moments = await everyMoment(path, () => store.append('s', NEW, { at: old.length }));
  expect(moments.length).toBeGreaterThan(encodeLines(NEW, 0).length);
  for (const [n, bytes] of moments.entries()) {
    fs.writeFileSync(path, bytes, { flag: 'r+' });
    fs.truncateSync(path, bytes.length);
    const isWhole = n >= moments.length - 2;
    const entries = isWhole ? [...old, ...NEW] : old;
    expect([await store.read('s'), await store.read('s', 1)]).toEqual([entries, entries.slice(1)]);
    expect(await store.append('s', [note('+')], { at: entries.length })).toBe(true);
    const appends = encodeLines(old, 0) + encodeLines(isWhole ? NEW : [], old.length);
    expect(fs.readFileSync(path, 'utf8')).toBe(appends + encodeLines([note('+')], entries.length));
  }
  expect(onDamage).not.toHaveBeenCalled();
});

test('a torn append hides no damage before it', async () => {
  const directory = scratch();
  const [store, path] = [fileStore(directory, { onDamage() {} }), join(directory, 's.ndjson')];
  fs.writeFileSync(path, TEXT.slice(0, TEXT.indexOf('\n') + 1));
  for (const bytes of await everyMoment(path, () => store.append('s', NEW, { at: 1 }))) {
    fs.writeFileSync(path, bytes, { flag: 'r+' });
    fs.truncateSync(path, bytes.length);
    expect((await store.read('s'))[0]).toMatchObject({ type: 'damaged' });
  }
});

test.each([0x00, 0x18])('no byte that is changed to %i passes for a torn append', async (byte) => {
  const directory = scratch();
  const path = join(directory, 's.ndjson');
  fs.writeFileSync(path, TEXT);
  for (let at = 0; at < TEXT.length; at++) {
    fs.writeFileSync(path, Buffer.from(TEXT).fill(byte, at, at + 1), { flag: 'r+' });
    const onDamage = vi.fn();
    const entries = await fileStore(directory, { onDamage }).read('s');
    if (onDamage.mock.calls.length === 0) expect(entries).toEqual(OLD);
  }
});
