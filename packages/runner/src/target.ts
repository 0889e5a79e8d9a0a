import type { Reducer, Session } from '@x/agent-base';

/** The run that a caller waits for. */
export interface Target {
  /** Not set for a run that has no key, or has none yet. That is the one under way, or else the next to begin. */
  readonly key?: string | undefined;
  /** Whether its end or pause is in the log, with no worker about to carry it on. */
  readonly isSettled: boolean;
  readonly isUnderWay?: boolean;
  /** Whether it has failed, and a worker is asked to try it again. */
  readonly isRetried?: boolean;
}

/** The run with this key, or with no key, the last one that was started. `sends` is what the caller is about to queue. */
export function targetOf(session: Session, given: string | undefined, sends?: 'input' | 'nothing'): Target | undefined {
  const { status, dueAt = Infinity, queuedRuns } = session;
  const key = given ?? queuedRuns.findLast(({ content }) => content)?.key ?? (sends ? undefined : lastDropped(session));
  const [run, newest] = [session.findRun(key), session.findRun()];
  // A run that failed before it could begin has left its key free.
  const isFree = run?.end?.outcome === 'failed' && session.keyAt(run.position) !== run.key;
  if (!run || (isFree && sends === 'input')) return undefined;
  if (run.position !== newest?.position) return { key, isSettled: run.end !== undefined };
  const isUnderWay = status === 'running' || status === 'paused';
  const isDue = dueAt <= Date.now() || queuedRuns.some(({ wait }) => !wait);
  if (status === 'running') return { key: run.key, isSettled: false, isUnderWay };
  if (status === 'paused') return { key: run.key, isSettled: !session.resumes, isUnderWay };
  const isRetried =
    (sends === 'nothing' && given === undefined) || queuedRuns.some(({ content, wait }) => !content && !wait);
  if (isRetried && status !== 'completed') return { key: run.key, isSettled: false, isRetried };
  // A follow-up or a wait that has ended begins a run whose key is not known yet.
  return key === undefined && isDue ? { isSettled: false } : { key: run.key, isSettled: true };
}

/** The key of a run that never began, if nothing has happened or is about to since. */
function lastDropped(session: Session): string | undefined {
  const { status, dueAt = Infinity } = session;
  if (status === 'running' || status === 'paused' || dueAt <= Date.now()) return undefined;
  return session.reduce(DROPPED).last ?? undefined;
}

/** The keys of the queued waits, and of the run that was dropped since the last stop. */
export const DROPPED: Reducer<{ waits: string[]; last: string | null }> = {
  name: 'runner.dropped',
  initial: () => ({ waits: [], last: null }),
  apply(state, entry) {
    if (entry.type === 'stop') state.last = null;
    if (entry.type === 'queued-run' && entry.wait) state.waits.push(entry.key);
    // A wait that was cancelled is no run that anybody started.
    if (entry.type === 'dropped') state.last = state.waits.includes(entry.key) ? null : entry.key;
    if (entry.type === 'dropped' || entry.type === 'start')
      state.waits = state.waits.filter((key) => key !== entry.key);
  },
};
