import type { Agent, Part, Session } from '@x/agent-base';
import { type Begin, LiveRun } from './live-run.js';
import type { ChatAccess, ChatHandlerOptions } from './options.js';
import { MESSAGE_ID_NOTE, turnsOf } from './turns.js';

/** A session as a response begins to follow it. */
export interface Joined {
  readonly session: Session;
  readonly run?: LiveRun;
}

/** The runs of one handler. */
export interface Runs {
  /** The run that drives a session here, or waits to. */
  of(session: string): LiveRun | undefined;
  /** Records a message, once, after any run that is under way, and runs it. */
  start(access: ChatAccess, messageId: string, content: Part[]): Promise<Joined>;
  /** Joins a session's run, and goes on with one that can. Only with `retry` does that include one that has ended. */
  join(access: ChatAccess, session: Session, retry: boolean): Promise<Joined>;
}

export function createRuns(
  agent: Agent,
  onError: (error: unknown) => void,
  waitUntil: ChatHandlerOptions['waitUntil'],
): Runs {
  const live = new Map<string, LiveRun>();

  function launch(access: ChatAccess, begin: Begin): LiveRun {
    const run: LiveRun = new LiveRun(agent, access, (handle) => {
      live.set(access.session, run);
      return begin(handle);
    });
    const ended = run.ended.then(() => {
      if (live.get(access.session) === run) live.delete(access.session);
      if (run.failure) onError(run.failure);
    });
    waitUntil?.(ended);
    return run;
  }

  return {
    of: (session) => live.get(session),

    async start(access, messageId, content) {
      let session: Session | undefined;
      const run = launch(access, async (handle) => {
        session = handle.scope.session;
        if (turnsOf(session.entries).some(({ inputId }) => inputId === messageId)) return false;
        // It goes into the same append as the input, so no crash leaves a message that a retry would repeat.
        handle.scope.note(MESSAGE_ID_NOTE, messageId);
        await handle.begin(content);
        return true;
      });
      await run.begun;
      return { session: session as Session, run };
    },

    async join(access, session, retry) {
      if (!mayGoOn(session, retry)) return { session };
      const current = live.get(access.session);
      if (current && session.status === 'running') return { session, run: current };

      const run = launch(access, async (handle) => {
        const now = handle.scope.session;
        if (!mayGoOn(now, retry) || (now.status === 'paused' && handle.plan().type === 'pause')) return false;
        await handle.begin();
        return true;
      });
      // Another process may be driving it. Its log is followed meanwhile, and if it dies, this run takes over.
      if (session.status === 'running') live.set(access.session, run);
      else await run.begun;
      return { session, run };
    },
  };
}

function mayGoOn({ status, entries }: Session, retry: boolean): boolean {
  if (status === 'running' || status === 'paused') return true;
  if (!retry || status === 'completed') return false;
  // Resuming clears a stop by middleware, and would give the model or a tool what a guardrail has just refused.
  return entries.findLast(({ type }) => type === 'halt' || type === 'start')?.type !== 'halt';
}
