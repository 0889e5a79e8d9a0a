import { memoryStore } from '@x/agent-base';
import { afterEach, expect, it, vi } from 'vitest';
import { Feeds } from './feeds.js';
import { Publisher } from './publisher.js';

afterEach(() => vi.useRealTimers());

it.each([
  ['before its first batch', 0],
  ['after a batch', 1000],
])('a run that ends %s sends its events, and leaves no subscription open', async (_, ms) => {
  vi.useFakeTimers();
  let open = 0;
  const publish = vi.fn(async () => {});
  const subscribe = async () => {
    open++;
    return () => open--;
  };
  const publisher = new Publisher(new Feeds(memoryStore(), { publish, subscribe }), 's');
  publisher.send({ type: 'warning', session: 's', message: 'first' });
  await vi.advanceTimersByTimeAsync(ms);
  publisher.send({ type: 'warning', session: 's', message: 'last' });
  await publisher.close();
  expect(publish.mock.calls.join()).toMatch(/first.*last/);
  expect(open).toBe(0);
});
