import type { EntryOf } from './entry.js';
import type { Progress } from './progress.js';
import { isBlocked } from './ready.js';

/** A session's next piece of work, and from when on a worker should do it. With no `run`, the newest run goes on. */
export interface Due {
  readonly at: number;
  readonly run?: EntryOf<'queued-run'>;
}

/** What a worker should do next. Of the work that is due by `now`, the run under way comes first, then the queue. */
export function dueWork(progress: Progress, now: number): Due | undefined {
  const work = allWork(progress);
  const first = Math.max(now, Math.min(...work.map(({ at }) => at)));
  return work.find(({ at }) => at <= first && at < Infinity);
}

function allWork(progress: Progress): Due[] {
  const { status, run, pending, inbox, agenda } = progress;
  const isReady = status === 'paused' ? !isBlocked(progress) : status === 'completed' && inbox.size > 0;
  if (status === 'running' || isReady) return [{ at: run.startedAt }];

  const questions = status === 'paused' ? [...pending.values()] : [];
  const work: Due[] = questions.map((question) => ({ at: agenda.settlesAt(question) }));
  // A new run denies what the last one waits for. A person's message may do that, but a timer may not.
  const mayWake = questions.every(({ lasts }) => lasts);
  for (const { entry } of agenda.runs.values()) {
    if (!entry.wait) work.push({ at: entry.at, run: entry });
    else if (mayWake) work.push({ at: agenda.settlesAt(entry.wait), run: entry });
  }
  return work;
}
