import { expect, test, vi } from 'vitest';
import { AgentError, sleep } from '../index.js';
import { reservations, usageOfFailure, usageOfReply } from './index.js';

const attemptOf = (text = 'Hi', signal = new AbortController().signal) => ({
  request: { messages: [{ role: 'user', content: [{ type: 'text', text }] }] },
  model: { id: 'model', maxOutputTokens: 1000 },
  purpose: 'step',
  tokens: Math.ceil(text.length / 4),
  signal,
});
const capOf = (left, price?) => ({
  left: () => ({ tokens: Infinity, usd: Infinity, ...left }),
  refuse: (needs) => new Error(`Needs ${needs.tokens}.`),
  price,
});

test('a request with room is unchanged, and one with less gets a lower output limit', async () => {
  const attempt = attemptOf();
  expect((await reservations().reserve(attempt, capOf({ tokens: 5000 }))).request).toBe(attempt.request);
  expect((await reservations().reserve(attempt, capOf({ tokens: 550 }))).request.maxOutputTokens).toBe(500);
  const priced = capOf({ usd: 250 }, ({ input, output }) => input + 2 * output);
  expect((await reservations().reserve(attempt, priced)).request.maxOutputTokens).toBe(100);
});

test('text that takes more tokens than its estimate is reserved at its upper bound', async () => {
  await expect(reservations().reserve(attemptOf('語'.repeat(400)), capOf({ tokens: 1000 }))).rejects.toThrow('1264');
});

test.each([
  ['application/pdf', `<</Type /Pages>>${'<</Type/Page>>'.repeat(40)}`],
  [
    'application/pdf',
    `<</Type/ObjStm>>stream endstream${'<<>>stream endstream <</Subtype/Image>>stream endstream'.repeat(40)}`,
  ],
  ['text/plain', 'X'.repeat(200_000)],
])('a long file is reserved by its pages or its size (%s, %#)', async (mediaType, text) => {
  const request = { messages: [{ role: 'user', content: [{ type: 'file', mediaType, data: btoa(text) }] }] };
  const reserving = reservations().reserve({ ...attemptOf(), request }, capOf({ tokens: 100_000 }));
  await expect(reserving).rejects.toThrow(/Needs 2000\d\d/);
});

test('a request waits for what another holds, then fits into what that one left', async () => {
  const left = { tokens: 1500 };
  const shared = reservations();
  const first = await shared.reserve(attemptOf(), capOf(left));
  const admitted = vi.fn((reservation) => reservation);
  const second = shared.reserve(attemptOf(), capOf(left)).then(admitted);
  const cancelled = shared.reserve(attemptOf('Hi', AbortSignal.abort()), capOf(left));
  await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' });
  await sleep(0);
  expect(admitted).not.toHaveBeenCalled();
  left.tokens = 750;
  first.release();
  expect((await second).request.maxOutputTokens).toBe(700);
});

test('a release looks only at the head of the queue, and requests go in order of arrival', async () => {
  const shared = reservations();
  const left = vi.fn(() => ({ tokens: 1500, usd: Infinity }));
  const order = [];
  const use = async (n) => {
    const { release } = await shared.reserve(attemptOf(), { ...capOf({}), left });
    order.push(n);
    release();
  };
  const all = Array.from({ length: 100 }, (_, n) => n);
  await Promise.all(all.map(use));
  expect(order).toEqual(all);
  expect(left.mock.calls.length).toBeLessThanOrEqual(200);
});

test('usage that the server did not report is estimated', () => {
  const attempt = attemptOf('x'.repeat(40));
  const reply = { usage: { input: 0, output: 0, cachedInput: 0 }, content: [{ type: 'text', text: 'Hello' }] };
  expect(usageOfReply(attempt, reply)).toMatchObject({ input: 10, output: expect.toSatisfy((n) => n > 0) });
  expect(usageOfFailure(attempt, new AgentError('stream', 'Cut.')).input).toBe(10);
  expect(usageOfFailure(attempt, new AgentError('auth', 'Refused.')).input).toBe(0);
});
