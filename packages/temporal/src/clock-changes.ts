// Temporal matches the clock literally: it skips a time that summer time leaves out, and fires twice at one that comes twice.
import { nextFiring, type StoredSchedule } from '@x/runner/driver';

const WEEK = 7 * 86_400_000;
/** Each call of `schedule` renews them. */
const WEEKS_AHEAD = 20 * 52;

/** Gives the function that says what a zone's clock shows at a time, as that reading in UTC. */
function clockOf(timeZone: string): (time: number) => number {
  const format = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return (time) => Date.parse(`${format.format(time).replace(' ', 'T')}Z`);
}

async function firesAt(schedule: StoredSchedule, time: number): Promise<boolean> {
  return (await nextFiring(schedule, time - 1000)) === time;
}

/** Cron lines for the firings that are made up for as the clock goes forward. */
export async function skippedFirings(schedule: StoredSchedule, now: number): Promise<string[]> {
  const clock = clockOf(schedule.timezone);
  const offsetAt = (time: number): number => clock(time) - time;
  const lines: string[] = [];
  for (let week = 0; week < WEEKS_AHEAD; week++) {
    let before = now - (now % 1000) + week * WEEK;
    let after = before + WEEK;
    const offset = offsetAt(before);
    if (offsetAt(after) <= offset) continue;
    while (after - before > 1000) {
      const middle = before + Math.floor((after - before) / 2000) * 1000;
      if (offsetAt(middle) === offset) before = middle;
      else after = middle;
    }
    if (!(await firesAt(schedule, after))) continue;
    const [year, month, day, hour, minute] = new Date(clock(after)).toISOString().split(/\D/).map(Number);
    lines.push(`0 ${minute} ${hour} ${day} ${month} * ${year}`);
  }
  return lines;
}

/** The time of the firing that this one only repeats after the clock went back, or else its own. */
export async function firstFiring(schedule: StoredSchedule, time: number): Promise<number> {
  const clock = clockOf(schedule.timezone);
  const first = clock(time) - (clock(time - WEEK) - (time - WEEK));
  if (first >= time || clock(first) !== clock(time)) return time;
  return (await firesAt(schedule, first)) && !(await firesAt(schedule, time)) ? first : time;
}
