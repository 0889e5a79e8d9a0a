import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { Client } from '@temporalio/client';
import { AgentError, messageOf } from '@x/agent-base';
import { type Ending, type Job, type Settings, WAKE, WORKFLOW } from './protocol.js';

/** Well within the length that a server allows for an id. */
const MAX_ID_LENGTH = 200;

/** The calls to Temporal for one task queue. A session has at most one open workflow, which is named after it. */
export interface Workflows {
  /** Signals the session's workflow, and starts one if none is open. */
  wake(session: string): Promise<void>;
  /** Signals the session's workflow, if one is open. */
  signal(session: string): Promise<void>;
  /** Resolves once no workflow is open. Rejects if the last one ended for a reason that the log cannot show. */
  closed(session: string, signal: AbortSignal): Promise<void>;
}

export function workflowsOf(client: Client, taskQueue: string, settings: Settings): Workflows {
  const latest = (session: string) => client.workflow.getHandle(temporalId(taskQueue, session));
  return {
    async wake(session) {
      const options = {
        taskQueue,
        workflowId: temporalId(taskQueue, session),
        workflowTaskTimeout: settings.heartbeatTimeoutMs,
        args: [{ ...settings, session } satisfies Job],
        signal: WAKE,
      };
      await client.workflow.signalWithStart(WORKFLOW, options).catch(failWith('Could not wake the workflow', session));
    },
    signal: (session) =>
      latest(session)
        .signal(WAKE)
        .catch(failWith('The input is queued, but the run could not be told', session, 'WorkflowNotFoundError')),
    async closed(session, signal) {
      // The SDK adds a listener for each long poll and removes none, so Node would warn of a leak in a long run.
      setMaxListeners(0, signal);
      try {
        await client.withAbortSignal(signal, () => latest(session).result());
      } catch (thrown) {
        const cause = (thrown as Error).cause as (Error & { type?: string; details?: Ending[] }) | undefined;
        const error = cause?.type === 'AgentError' ? cause.details?.[0]?.error : undefined;
        if (error?.message) throw new AgentError(error.code, error.message, { session });
        if (error || cause?.name === 'CancelledFailure') return;
        const what = 'The workflow gave no result. Its run is still stored, so resume or cancel it';
        failWith(what, session, 'WorkflowNotFoundError')(thrown as Error);
      }
    },
  };
}

/** Rethrows an error with the code `temporal`. `ignored` is a name, since the caller's copy of the SDK made the error. */
export function failWith(what: string, session?: string, ignored?: string): (cause: Error) => void {
  return (cause) => {
    if (cause.name !== ignored) throw new AgentError('temporal', `${what}: ${messageOf(cause)}`, { cause, session });
  };
}

/** The id of a session's workflow, or of a schedule. */
export function temporalId(prefix: string, name: string): string {
  const encoded = encodeURIComponent(name);
  const isLong = encoded.length > MAX_ID_LENGTH;
  return `${prefix}/${isLong ? `#${createHash('sha256').update(encoded).digest('hex')}` : encoded}`;
}

export function checkTaskQueue(taskQueue: unknown): void {
  if (typeof taskQueue === 'string' && taskQueue.trim() !== '') return;
  throw new AgentError('config', "`taskQueue` must be a name that this agent's clients and workers share.");
}
