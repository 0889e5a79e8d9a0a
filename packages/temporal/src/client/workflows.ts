import { createHash } from 'node:crypto';
import type { Client, WorkflowHandle } from '@temporalio/client';
import { abortable, abortError } from '@x/agent-base';
import { checkSessionId } from '@x/agent-base/kit';
import { type Job, PROTOCOL_VERSION, WAKE, type WakeReason, WORKFLOW } from '../protocol.js';
import { temporalError } from './result.js';

/** Well within the length that a server allows for an id. */
const MAX_ID_LENGTH = 200;

type RunIds = Pick<Job, 'input' | 'key' | 'owner'>;

/** The calls to Temporal for one task queue. A session has at most one open workflow, which is named after it. */
export interface Workflows {
  /** Starts a run with stored input, once the session's earlier run is at rest. */
  start(session: string, ids: RunIds, signal?: AbortSignal): Promise<WorkflowHandle>;
  /** Wakes the session's workflow, and starts one if there is none. */
  resume(session: string, reason: 'answer' | 'resume', ids?: RunIds): Promise<WorkflowHandle>;
  /** These do nothing if no workflow is open. */
  wake(session: string, reason: WakeReason): Promise<void>;
  cancel(workflow: WorkflowHandle, session: string): Promise<void>;
  latest(session: string): WorkflowHandle;
  /** The stored input of the session's last workflow, if that was terminated. */
  abandonedInput(session: string): Promise<string | undefined>;
}

export function workflowsOf({ workflow }: Client, taskQueue: string, heartbeatTimeoutMs: number): Workflows {
  const latest = (session: string): WorkflowHandle => workflow.getHandle(workflowId(taskQueue, session));
  const optionsFor = (session: string, more: Partial<Job>) => ({
    taskQueue,
    workflowId: workflowId(taskQueue, session),
    workflowTaskTimeout: heartbeatTimeoutMs,
    args: [{ v: PROTOCOL_VERSION, session, heartbeatTimeoutMs, ...more } satisfies Job],
  });
  const unless = (name: string, what: string, session: string) => (thrown: Error) => {
    if (thrown.name !== name) throw temporalError(thrown, what, session);
  };

  return {
    latest,
    async abandonedInput(session) {
      const { status, memo } = await latest(session).describe();
      return status.name === 'TERMINATED' ? (memo?.input as string | undefined) : undefined;
    },
    async start(session, ids, signal) {
      for (;;) {
        if (signal?.aborted) throw abortError(signal);
        const started = await workflow
          .start(WORKFLOW, { ...optionsFor(session, ids), memo: { input: ids.input } })
          .catch(unless('WorkflowExecutionAlreadyStartedError', 'Could not start the run', session));
        if (started) return started;
        // How the earlier run ends is its own caller's business.
        await abortable(
          latest(session)
            .result()
            .catch(() => {}),
          signal,
        );
      }
    },
    resume(session, reason, ids) {
      // An answer carries a paused run on, but does not revive one that has failed or was cancelled.
      const options = {
        ...optionsFor(session, { ...ids, begun: reason === 'answer' }),
        signal: WAKE,
        signalArgs: [reason],
      };
      return workflow.signalWithStart(WORKFLOW, options).catch((thrown) => {
        throw temporalError(thrown, 'Could not resume the run', session);
      });
    },
    wake: (session, reason) =>
      latest(session)
        .signal(WAKE, reason)
        .catch(unless('WorkflowNotFoundError', 'The input is queued, but the run could not be told', session)),
    async cancel(handle, session) {
      await handle.cancel().catch(unless('WorkflowNotFoundError', 'Could not cancel the run', session));
    },
  };
}

function workflowId(taskQueue: string, session: string): string {
  checkSessionId(session);
  const name = encodeURIComponent(session);
  return `${taskQueue}/${name.length > MAX_ID_LENGTH ? `#${createHash('sha256').update(name).digest('hex')}` : name}`;
}
