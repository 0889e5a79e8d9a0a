import { afterEach, describe, expect, test, vi } from 'vitest';
import { MAX_TIMER_MS, sleep } from '../abort.js';
import {
  backoffMs,
  checkInteger,
  checkOptions,
  checkSessionId,
  deadline,
  listAll,
  resolveRef,
  retryAfterMs,
  serial,
  serialBy,
} from './index.js';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe('queues', () => {
  test('tasks run one at a time, in order, past a failure', async () => {
    const inOrder = serial();
    const seen: string[] = [];
    const results = await Promise.allSettled([
      inOrder(() => sleep(2).then(() => seen.push('slow'))),
      inOrder(() => {
        throw new Error('failed');
      }),
      inOrder(() => seen.push('quick')),
    ]);
    expect(seen).toEqual(['slow', 'quick']);
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  });

  test('a busy key does not hold up another', async () => {
    const inOrder = serialBy();
    void inOrder('a', () => new Promise(() => {}));
    const blocked = vi.fn();
    void inOrder('a', blocked);
    expect(await inOrder('b', () => 1)).toBe(1);
    expect(blocked).not.toHaveBeenCalled();
  });
});

describe('time', () => {
  test('a deadline past the longest timer expires on time', () => {
    vi.useFakeTimers();
    const limit = deadline(MAX_TIMER_MS * 2 + 5);
    vi.advanceTimersByTime(MAX_TIMER_MS * 2 + 4);
    expect(limit.signal.aborted).toBe(false);
    vi.advanceTimersByTime(1);
    expect(limit).toMatchObject({ expired: true, signal: { reason: { code: 'timeout' } } });
  });

  test('a deadline takes the reason of its limit, or of the first signal to abort', () => {
    vi.useFakeTimers();
    const parent = new AbortController();
    const timed = deadline({ ms: 1, reason: () => 'late' }, parent.signal);
    const linked = deadline(9, undefined, parent.signal);
    vi.advanceTimersByTime(1);
    parent.abort('stopped');
    expect([timed.signal.reason, linked.signal.reason, linked.expired]).toEqual(['late', 'stopped', false]);
    expect(deadline(9, parent.signal).signal.reason).toBe('stopped');
    expect(vi.getTimerCount()).toBe(0);
  });

  test('a cleared deadline has no timer and follows no signal', () => {
    vi.useFakeTimers();
    const parent = new AbortController();
    const limit = deadline(5, parent.signal);
    limit.clear();
    expect(vi.getTimerCount()).toBe(0);
    parent.abort();
    expect(limit.signal.aborted).toBe(false);
  });

  test.each([Number.POSITIVE_INFINITY, 2 ** 31])('sleep(%d) lasts until it is aborted', async (ms) => {
    await expect(sleep(ms, AbortSignal.timeout(10))).rejects.toMatchObject({ code: 'cancelled' });
  });

  test('Retry-After is read as seconds or as any HTTP date', () => {
    vi.stubEnv('TZ', 'Asia/Tokyo');
    vi.useFakeTimers({ now: Date.UTC(1994, 10, 6, 8, 49, 30) });
    const dates = ['Sun, 06 Nov 1994 08:49:37 GMT', 'Sunday, 06-Nov-94 08:49:37 GMT', 'Sun Nov  6 08:49:37 1994'];
    expect(['7', ...dates].map(retryAfterMs)).toEqual([7000, 7000, 7000, 7000]);
    expect(['0.5', '-1', ' ', 'soon', null].map(retryAfterMs)).toEqual([500, 0, undefined, undefined, undefined]);
  });

  test.each([
    [0, 500],
    [2, 2000],
    [5000, 8000],
  ])('retry %d waits up to %d ms', (retry, most) => {
    expect(backoffMs(retry)).toSatisfy((ms: number) => ms > most * 0.75 && ms <= most);
  });
});

describe('checks', () => {
  const known = [
    'session',
    'signal',
    'needsApproval',
    'maxSteps',
    'maxTokens',
    'timeoutMs',
    'tools',
    'model',
    'baseURL',
  ];

  test.each([
    ['requireApproval', 'needsApproval'],
    ['sessionId', 'session'],
    ['abortSignal', 'signal'],
    ['max_steps', 'maxSteps'],
    ['maxOutputTokens', 'maxTokens'],
    ['timeout', 'timeoutMs'],
    ['tool', 'tools'],
    ['modle', 'model'],
    ['baseUrl', 'baseURL'],
  ])('the option %s is refused in favour of %s', (given, meant) => {
    const message = `run() has no option \`${given}\`. Did you mean \`${meant}\`?`;
    expect(() => checkOptions('run()', { [given]: 1 }, known)).toThrow(
      expect.objectContaining({ code: 'config', message }),
    );
  });

  test('an option like no other gets the whole list, and an absent one passes', () => {
    expect(() => checkOptions('run()', { colour: 1 }, known)).toThrow('Its options are session, signal,');
    expect(() => checkOptions('run()', 'id', known)).toThrow('was given a string');
    expect(() => checkOptions('run()', { session: 's', colour: undefined }, known)).not.toThrow();
  });

  test('a whole number is checked against its range, and Infinity passes only where it is the limit', () => {
    for (const n of [0, 1.5, '2', Number.NaN, Number.POSITIVE_INFINITY, null]) {
      expect(() => checkInteger({ n }, 1)).toThrow('`n` must be a whole number of at least 1');
    }
    expect(() => checkInteger({ n: 4 }, 1, 3)).toThrow('from 1 to 3, and is 4.');
    expect(() =>
      checkInteger({ n: Number.POSITIVE_INFINITY, m: undefined }, 1, Number.POSITIVE_INFINITY),
    ).not.toThrow();
  });

  test.each(['', 'a'.repeat(1001), '\ud800', 7])('bad session id %# is refused', (id) => {
    expect(() => checkSessionId(id)).toThrow('A session id must be');
  });
});

test('listAll reads every page of a prefix, and no more', async () => {
  const below = Array.from({ length: 2500 }, (_, n) => `b/${n}`).sort();
  const ids = ['a', 'b', ...below, 'c'];
  const store = { list: async ({ after = '', limit = 100 } = {}) => ids.filter((id) => id > after).slice(0, limit) };
  expect(await listAll(store, 'b/')).toEqual(below);
  expect(await listAll(store)).toEqual(ids);
});

test('resolveRef follows escaped pointers within the document only', () => {
  const root = { $defs: { 'a/b~': 1, 'Page<T>': 2, '5%': 3 }, anyOf: [4] };
  const found = ['#/$defs/a~1b~0', '#/$defs/Page%3CT%3E', '#/$defs/5%', '#/anyOf/0', '#'];
  expect(found.map((ref) => resolveRef(root, ref))).toEqual([1, 2, 3, 4, root]);
  for (const ref of ['other#/anyOf', '#/no/such', '#/constructor']) expect(resolveRef(root, ref)).toBeUndefined();
});
