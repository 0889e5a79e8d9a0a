import { addUsage, type EntryOf, NO_USAGE, type Usage } from '@x/agent-base';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** Older rows are merged into days, or the state of a session that runs for years would grow too large. */
const HOURLY_FOR_MS = 31 * DAY;

/** What a session did with one model in one hour. */
export interface Activity {
  /** The hour's start, in epoch milliseconds. Hours more than 31 days before the newest count as their day's first (UTC). */
  readonly hour: number;
  /** The model's id. The row whose `model` is empty counts the runs that failed or ran out of steps. */
  readonly model: string;
  readonly requests: number;
  /** The tokens of the requests that succeeded, and whose cost the server did not report. */
  readonly usage: Usage;
  /** The cost that servers reported. */
  readonly usd: number;
  readonly failures: number;
}

/** Counts a request, or a run's failure, in place. */
export function countActivity(rows: Activity[], entry: EntryOf<'request'> | EntryOf<'stop'>): void {
  const hour = entry.at - (entry.at % HOUR);
  if (hour > (rows.at(-1)?.hour ?? hour)) {
    const daily = (row: Activity) => ({ ...row, hour: row.hour - (row.hour % DAY) });
    for (const row of rows.splice(0)) add(rows, row.hour < hour - HOURLY_FOR_MS ? daily(row) : row);
  }
  if (entry.type === 'stop') {
    add(rows, { hour, model: '', requests: 0, usage: NO_USAGE, usd: 0, failures: 1 });
    return;
  }
  const [usd, hasFailed] = [entry.meta?.usd, entry.error !== undefined];
  const usage = hasFailed || usd !== undefined ? NO_USAGE : entry.usage;
  add(rows, { hour, model: entry.model, requests: 1, usage, usd: usd ?? 0, failures: Number(hasFailed) });
}

/** Keeps the rows in order of time, so that a search from the end is short. */
function add(rows: Activity[], row: Activity): void {
  const at = rows.findLastIndex(({ hour, model }) => hour < row.hour || (hour === row.hour && model <= row.model));
  const old = rows[at];
  if (old?.hour !== row.hour || old.model !== row.model) {
    rows.splice(at + 1, 0, row);
    return;
  }
  const [requests, usd, failures] = [old.requests + row.requests, old.usd + row.usd, old.failures + row.failures];
  rows[at] = { ...old, requests, usage: addUsage(old.usage, row.usage), usd, failures };
}
