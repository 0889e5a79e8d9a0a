import { afterEach, expect, test, vi } from 'vitest';
import { createPacer } from './pace.js';

afterEach(() => vi.useRealTimers());

test('each host gets one turn a second, and a hold-off moves those that already wait', async () => {
  vi.useFakeTimers({ now: 0 });
  const { takeTurn, holdOff } = createPacer(1000);
  const turns = [];
  for (const host of ['a', 'a', 'b', 'a']) takeTurn(host, Infinity).then(() => turns.push([host, Date.now()]));
  await vi.advanceTimersByTimeAsync(1500);
  holdOff('a', 5000);
  await vi.runAllTimersAsync();
  expect(turns).toEqual([
    ['a', 0],
    ['b', 0],
    ['a', 1000],
    ['a', 6500],
  ]);
});
