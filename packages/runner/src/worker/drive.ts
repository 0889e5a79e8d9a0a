import { type Agent, AgentError, abortable, drive, openSession, type RunHandle, type Session } from '@x/agent-base';
import { backoffMs } from '@x/agent-base/kit';
import type { Publisher } from '../live/publisher.js';
import type { Job } from './slots.js';

/** What one job needs. */
export interface DriveOptions {
  readonly session: string;
  readonly name: string | undefined;
  readonly misses: number;
  readonly publisher: Publisher;
  readonly context: () => Promise<unknown>;
  /** Called with each error. `hasEnded` says that the run is over and its log says so, and `key` names that run. */
  onError(thrown: unknown, hasEnded: boolean, key: string | undefined): void;
}

/** Takes a session's lease, and drives what is due in it until the run ends, pauses or is released. */
export function driveDue(agent: Agent<never>, options: DriveOptions): Job {
  const { session, name, misses, publisher } = options;
  const opening = new AbortController();
  let run: { key: string | undefined } | undefined;
  let handle: RunHandle | undefined;

  async function attempt(): Promise<number | undefined> {
    const context = (await options.context()) as never;
    const { signal } = opening;
    handle = await agent.open({
      session,
      agent: name,
      due: true,
      wait: false,
      context,
      signal,
      onEvent: publisher.send,
    });
    try {
      const log = handle.scope.session;
      publisher.log = log;
      const delayMs = crashDelay(log);
      if (delayMs > 0) return delayMs;
      await handle.begin();
      run = { key: log.findRun()?.key };
      await drive(handle);
    } finally {
      await handle.close();
    }
  }

  async function delayAfter(thrown: unknown): Promise<number | undefined> {
    const code = thrown instanceof AgentError ? thrown.code : undefined;
    if (code === 'released') return undefined;
    // Another process came first, or the index is a moment behind the log.
    if (code === 'session_busy' || code === 'not_due') return backoffMs(misses, 10, 1000);
    const isRecordable = code !== 'store' && code !== 'lease_lost';
    const log = isRecordable ? await openSession(agent.store, session).catch(() => undefined) : undefined;
    const dropped = log?.slice().findLast((entry) => entry.type === 'dropped');
    const hasEnded =
      log !== undefined && (run ? log.status !== 'running' : dropped?.message === (thrown as Error).message);
    options.onError(thrown, hasEnded, run ? run.key : hasEnded ? dropped?.key : undefined);
    return hasEnded && run ? undefined : backoffMs(misses, 10, 5000);
  }

  const done = attempt()
    .catch(delayAfter)
    .finally(() => publisher.close());
  return {
    done,
    isEnding: (key) => run !== undefined && run.key === key && handle?.scope.session.status !== 'running',
    async release(signal) {
      if (!handle) opening.abort(new AgentError('released', 'This process has left the run to another.'));
      await handle?.release(signal);
      await abortable(done, signal).catch(() => {});
    },
  };
}

/** How long to leave a run whose process keeps dying. The first death costs no delay, as it is seldom the run's fault. */
function crashDelay(session: Session): number {
  const { status, run } = session;
  if (status !== 'running' || run.crashes === 0) return 0;
  const entries = session.slice(run.position);
  const last = entries.findLast(({ type }) => type === 'resume' || type === 'release' || type === 'halt');
  if (last?.type !== 'resume') return 0;
  const ms = backoffMs(run.crashes - 1, 1000, 60_000);
  return Math.min(ms, (entries.at(-1)?.at ?? 0) + ms - Date.now());
}
