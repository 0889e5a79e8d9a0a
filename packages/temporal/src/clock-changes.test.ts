import { expect, test } from 'vitest';
import { firstFiring, skippedFirings } from './clock-changes.js';

const of = (cron: string, timezone = 'America/New_York') => ({ name: 'digest', input: [], cron, timezone });

test('a time that summer time leaves out fires as the clock goes forward', async () => {
  const now = Date.parse('2027-01-01T00:00:00.123Z');
  const lines = await skippedFirings(of('30 2 * * *'), now);
  expect([lines.length, ...lines.slice(0, 2)]).toEqual([20, '0 0 3 14 3 * 2027', '0 0 3 12 3 * 2028']);
  for (const other of [of('30 9 * * *'), of('30 2 * * mon'), of('30 2 * * *', 'UTC')]) {
    expect(await skippedFirings(other, now)).toEqual([]);
  }
});

test.each([
  ['30 1 * * *', '2027-11-07T06:30:00.000Z', '2027-11-07T05:30:00.000Z'],
  ['30 1 * * *', '2027-11-07T05:30:00.000Z'],
  ['30 1 * * *', '2027-11-08T06:30:00.000Z'],
  // Triggered by hand.
  ['30 1 * * *', '2027-11-07T06:31:07.250Z'],
  ['*/30 * * * *', '2027-11-07T06:30:00.000Z'],
])('%s at %s is the firing of its first occurrence', async (cron, time, first = time) => {
  expect(await firstFiring(of(cron), Date.parse(time))).toBe(Date.parse(first));
});
