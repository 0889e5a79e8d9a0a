import { expect, onTestFinished, test, vi } from 'vitest';
import { Poller } from './poller.js';

test('quiet checks take turns, a busy one runs at every tick, and the timer ends with the last', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const poller = new Poller(100);
  const counts = Array(1001).fill(0);
  const removers = counts.map((_, index) => poller.add(() => ++counts[index] > 0 && index === 0));
  vi.advanceTimersByTime(1000);
  expect([counts[0], Math.min(...counts), Math.max(...counts.slice(1))]).toEqual([10, 1, 2]);
  for (const remove of removers) remove();
  vi.advanceTimersByTime(100);
  expect([counts[0], vi.getTimerCount()]).toEqual([10, 0]);
});
