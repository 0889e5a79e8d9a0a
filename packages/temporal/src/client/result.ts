import type { WorkflowHandle } from '@temporalio/client';
import { AgentError, messageOf, type RunResult, readSession, type SessionStore } from '@x/agent-base';
import type { Ending } from '../protocol.js';

/** Waits for a workflow, and gives what `agent.run` would have. */
export async function resultOf(workflow: WorkflowHandle, store: SessionStore, session: string): Promise<RunResult> {
  const { length, error }: Ending = await workflow.result().catch((thrown) => endingIn(thrown, session));
  // A later run may have added to the log by now.
  const read: SessionStore['read'] = async (id) => (await store.read(id)).slice(0, length);
  const then = await readSession({ ...store, read }, session);
  const { entries } = then;
  const { usage } = then.run;
  if (error) {
    const { code, message, ...details } = error;
    const logged = entries.findLast((entry) => entry.type === 'stop')?.message;
    throw new AgentError(code, message ?? logged ?? code, { ...details, session, usage: message ? undefined : usage });
  }
  const result = then.findRun()?.end?.result;
  if (result) return result;
  const found = `The result of session "${session}" is not in this client's store`;
  throw new AgentError('unknown_session', `${found}. It was deleted, or the workers use another store.`);
}

/** Errors are told by name, since the caller's copy of the SDK made them. */
function endingIn(thrown: Error, session: string): Ending {
  const cause = thrown.cause as (Error & { type?: string; details?: Ending[] }) | undefined;
  if (cause?.type === 'AgentError' && cause.details?.[0]) return cause.details[0];
  if (cause?.name === 'CancelledFailure') throw new AgentError('cancelled', 'The run was cancelled.', { session });
  if (thrown.name === 'WorkflowNotFoundError') {
    throw new AgentError('unknown_session', `Temporal knows no run of session "${session}".`, { cause: thrown });
  }
  throw temporalError(thrown, 'The workflow gave no result', session);
}

/** Whether `resultOf` failed because the workflow was terminated, which gives it no chance to tidy up. */
export function wasTerminated({ cause }: Error): boolean {
  return ((cause as Error | undefined)?.cause as Error | undefined)?.name === 'TerminatedFailure';
}

export function temporalError(cause: unknown, what: string, session: string): AgentError {
  return cause instanceof AgentError
    ? cause
    : new AgentError('temporal', `${what}: ${messageOf(cause)}`, { cause, session });
}
