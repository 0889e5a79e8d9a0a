import type { WorkflowHandle } from '@temporalio/client';
import { type Agent, AgentError, messageOf, type RunResult } from '@x/agent-base';
import type { Ending } from '../protocol.js';

/** Waits for a workflow, and gives what `agent.run` would have, or nothing if the run has been resumed since. */
export async function resultOf(
  workflow: WorkflowHandle,
  agent: Pick<Agent, 'result'>,
  session: string,
): Promise<RunResult | undefined> {
  const { key, error }: Ending = await workflow.result().catch((thrown) => endingIn(thrown, session));
  if (error?.message) throw new AgentError(error.code, error.message, { ...error, session });
  // The log has an error's code and message, but not its status.
  return agent.result(session, key).catch((thrown) => Promise.reject(Object.assign(thrown, error)));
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
