import { expect, test } from 'vitest';
import { readJson } from './http.js';

const post = (body, headers = {}) =>
  new Request('http://agent.test/', {
    method: 'POST',
    body,
    duplex: 'half',
    headers: { 'content-type': 'application/json', ...headers },
  });

test.each([{}, { 'content-length': '6' }])('with the headers %j, the limit is in bytes', async (headers) => {
  expect(await readJson(post('"éé"', headers), 6)).toBe('éé');
  await expect(readJson(post('"ééé"', headers), 6)).rejects.toMatchObject({ status: 413 });
  await expect(readJson(post('"éé', headers), 6)).rejects.toMatchObject({ status: 400 });
});

test.each([
  {},
  { 'content-length': '5000' },
  { 'content-length': '9', 'content-encoding': 'gzip' },
  { 'content-length': '9', 'transfer-encoding': 'chunked' },
])('with the headers %j, a large body is not read to its end', async (headers) => {
  let chunks = 0;
  const pull = (controller) => (++chunks > 100 ? controller.close() : controller.enqueue(new Uint8Array(50)));
  await expect(readJson(post(new ReadableStream({ pull }), headers), 100)).rejects.toMatchObject({ status: 413 });
  expect(chunks).toBeLessThan(10);
});
