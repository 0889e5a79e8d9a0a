import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectNoHarm, scenes } from '../../test/flips.js';
import { note, scratch } from '../../test/stores.js';
import { fileStore } from '../index.js';
import { encodeLines } from './lines.js';

const BITS = [1, 2, 4, 8, 16, 32, 64, 128];

test('a change to any byte is reported, alters no entry, and neither repeats a payment nor makes a new one', {
  timeout: 600_000,
}, async () => {
  const directory = scratch();
  const path = join(directory, 's.ndjson');
  let flips = 0;
  for (const scene of await scenes()) {
    const bytes = Buffer.from(scene.entries.map((entry, at) => encodeLines([entry], at)).join(''));
    const originals = scene.entries.map((entry) => JSON.stringify(entry));
    fs.writeFileSync(path, bytes);
    const fd = fs.openSync(path, 'r+');
    const outcomes = new Set<string>();
    for (const [at, byte] of bytes.entries()) {
      // Line breaks and versions decide how the rest is read, so they always get every bit.
      const decides = byte === 10 || bytes.toString('latin1', Math.max(0, at - 4), at) === '"v":';
      const bits = decides || process.env.ALL_BITS ? BITS : [BITS[at % 8]];
      for (const bit of bits) {
        fs.writeSync(fd, Buffer.of(byte ^ bit), 0, 1, at);
        let isReported = false;
        const read = await fileStore(directory, { onDamage: () => (isReported = true) }).read('s');
        const isWhole = read.length === originals.length && read.every(({ type }) => type !== 'damaged');
        expect(isReported || isWhole, `byte ${at}`).toBe(true);
        expect(read.filter((entry, n) => entry.type !== 'damaged' && JSON.stringify(entry) !== originals[n])).toEqual(
          [],
        );
        const outcome = read.map(({ type }) => type).join();
        if (!outcomes.has(outcome)) await expectNoHarm(scene, read);
        outcomes.add(outcome);
        flips++;
      }
      fs.writeSync(fd, bytes, at, 1, at);
    }
    fs.closeSync(fd);
    expect(outcomes.size).toBeGreaterThan(scene.entries.length);
  }
  if (process.env.ALL_BITS) console.log(`${flips} flips`);
});

test('a line is redacted by editing it and setting its sum to null', async () => {
  const [directory, onDamage] = [scratch(), vi.fn()];
  const [store, path] = [fileStore(directory, { onDamage }), join(directory, 's.ndjson')];
  await store.append('s', [note('secret')], { at: 0 });
  const edited = fs.readFileSync(path, 'utf8').replace('secret', 'x');
  fs.writeFileSync(path, edited.replace(/"sum":"\w+"/, '"sum":null'));
  expect([await store.read('s'), onDamage.mock.calls]).toEqual([[note('x')], []]);
  fs.writeFileSync(path, edited);
  expect(await store.read('s')).toMatchObject([{ type: 'damaged' }]);
});

test('a line inside the arguments of a torn append is not taken for an entry', async () => {
  const directory = scratch();
  const forged = encodeLines([note('forged')], 0).trim();
  const torn = encodeLines([{ ...note(0), value: JSON.parse(forged) } as never], 0);
  fs.writeFileSync(join(directory, 's.ndjson'), torn.slice(0, torn.indexOf(forged) + forged.length));
  expect(await fileStore(directory, { onDamage() {} }).read('s')).toMatchObject([{ type: 'damaged' }]);
});

test('a listener that rejects gives a warning', async () => {
  const directory = scratch();
  fs.writeFileSync(join(directory, 's.ndjson'), 'junk\n');
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await fileStore(directory, { onDamage: () => Promise.reject(new Error('No metrics')) }).read('s');
  await expect.poll(() => warn.mock.calls[0]?.[0]).toMatch(/is damaged.*No metrics/);
});
