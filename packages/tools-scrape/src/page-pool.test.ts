import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readPageApart } from './page-pool.js';

const options = { url: 'https://a.test/', selectors: [], maxMatches: 2, parseTimeoutMs: 600_000, xml: false };
const read = (markup, signal?) => readPageApart({ ...options, markup }, signal);

test('a page that takes minutes holds up no other, and cancelling frees its place', async () => {
  const slow = `<p ${Array.from({ length: 500_000 }, (_, index) => `a${index}`).join(' ')}>`;
  const controller = new AbortController();
  const first = read(slow, controller.signal);
  expect(await read('other')).toMatchObject({ markdown: 'other' });
  const second = read(slow, controller.signal);
  await setTimeout();
  controller.abort();
  for (const { reason } of await Promise.allSettled([first, second])) expect(reason.code).toBe('cancelled');
  expect(await read('next')).toMatchObject({ markdown: 'next' });
});

test('a page that exhausts memory is refused, and the next is read', async () => {
  // Each paragraph opens the bold element again, with a copy of all its attributes.
  const greedy = `<p><b ${Array.from({ length: 1000 }, (_, index) => `a${index}`).join(' ')}>${'<p>x'.repeat(100_000)}`;
  await expect(read(greedy)).rejects.toMatchObject({ code: 'too_large', message: expect.stringContaining('MB') });
  expect(await read('next')).toMatchObject({ markdown: 'next' });
});
