import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { user } from '../../test/providers/messages.js';
import { fixedWindow, slidingWindow, tokenBucket } from '../../test/rate-limits.mjs';
import { AgentError } from '../error.js';
import { callModel, fallback } from './call-model.js';
import type { LlmProvider } from './provider.js';
import { NO_USAGE } from './usage.js';

// All times here are the fake clock's.
beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(Math, 'random').mockReturnValue(0.5);
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const request = { messages: [user('Hi')] };

function server(takes: (now: number) => boolean, retryAfterMs?: number, replyMs = 20) {
  const times: number[] = [];
  const model: LlmProvider = {
    id: 'limited/m',
    async generate() {
      times.push(performance.now());
      const isTaken = takes(performance.now());
      await new Promise((resolve) => setTimeout(resolve, isTaken ? replyMs : 20));
      if (!isTaken) throw new AgentError('rate_limit', 'Slow down.', { retryable: true, retryAfterMs });
      return { content: [{ type: 'text', text: 'ok' }], finish: 'stop', usage: NO_USAGE };
    },
  };
  return { model, times };
}

async function outcomes(model: LlmProvider, count: number) {
  const began = performance.now();
  const calls = Array.from({ length: count }, () =>
    callModel(model, request).then(
      () => 'ok',
      ({ code }) => code,
    ),
  );
  await vi.runAllTimersAsync();
  return { codes: [...new Set(await Promise.all(calls))], ms: performance.now() - began };
}

describe.each([1000, 0, undefined])('with a retry-after of %s', (retryAfterMs) => {
  test.each([
    ['a bucket of 50 a second', () => tokenBucket(50)],
    ['a bucket of 5 a second', () => tokenBucket(5)],
    ['a fixed window of 50 a second', () => fixedWindow(50)],
    ['a sliding window of 50 a second', () => slidingWindow(50)],
    ['a window of 100 in five seconds', () => fixedWindow(100, 5000)],
  ])('500 calls get through %s with little waste', async (_, create) => {
    const limit = create();
    const { model, times } = server(limit.takes, retryAfterMs);
    const { codes, ms } = await outcomes(model, 500);
    expect(codes).toEqual(['ok']);
    expect(times.length).toBeLessThan(750);
    expect(ms).toBeLessThan(limit.leastMs(500) * 1.5);
  });

  test('a server that takes nothing fails 500 calls about as soon as one', async () => {
    const { model, times } = server(() => false, retryAfterMs);
    const { codes, ms } = await outcomes(model, 500);
    expect(codes).toEqual(['rate_limit']);
    expect([times.length < 50, ms < 20_000]).toEqual([true, true]);
  });

  test('a call alone has only its retries', async () => {
    const { model, times } = server(() => false, retryAfterMs);
    await outcomes(model, 1);
    expect(times).toHaveLength(4);
  });
});

test('a new call waits out the pause that another was asked for, and can be cancelled meanwhile', async () => {
  const { model, times } = server(() => times.length > 1, 3000);
  void callModel(model, request, { retries: 0 }).catch(() => {});
  await vi.advanceTimersByTimeAsync(100);
  const controller = new AbortController();
  const cancelled = callModel(model, request, { signal: controller.signal }).catch(({ code }) => code);
  controller.abort();
  expect([await cancelled, vi.getTimerCount()]).toEqual(['cancelled', 0]);
  await outcomes(model, 1);
  expect(Number(times[1]) - Number(times[0])).toBeGreaterThan(3020);
});

test('a fallback is asked without waiting for the pause', async () => {
  const limited = server(() => false, 30_000);
  const { codes, ms } = await outcomes(fallback([limited.model, server(() => true).model]), 10);
  expect([codes, ms]).toEqual([['ok'], 40]);
});

test('a server with no limit has 1,000 slow calls in flight within a second', async () => {
  const { model, times } = server(() => true, undefined, 10_000);
  await outcomes(model, 1000);
  expect(Number(times.at(-1)) - Number(times[0])).toBeLessThanOrEqual(1000);
});
