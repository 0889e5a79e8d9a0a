import { AgentError, type Parent, type RunEnd, type Scope } from '@x/agent-base';
import { interruption } from './task.js';

/** How a parent that resumes its children treats one of them. */
export interface LinkOptions {
  /** The kernel's link to the parent's newest run. A child may outlast the run in which it began. */
  newest(): Parent;
  /** Whether the parent still lets the child start work. */
  mayWork(): boolean;
  /** Set if the parent's whole run must fail when its budget refuses the child. */
  readonly onBudget?: (error: AgentError) => void;
  /** Whether the parent announces the child's questions itself, under ids of its own. */
  readonly relays: boolean;
}

/** Links a child to its parent. Once the parent has stopped, the child's task is interrupted instead of failed. */
export function linkTo({ newest, mayWork, onBudget, relays }: LinkOptions): Parent {
  function rethrow(error: unknown, signal: AbortSignal): never {
    if (error instanceof AgentError && error.code === 'budget') onBudget?.(error);
    throw mayWork() ? error : interruption(signal);
  }
  return {
    ...newest(),
    // The child's task has a signal of its own.
    signal: undefined,
    // Under another code, the child's log would record its parent's stop as the task's own failure.
    stopped() {
      const stop = newest().stopped?.();
      return stop && { ...stop, code: 'cancelled' };
    },
    emit(event) {
      const isRelayed = relays && (event.type === 'approval-requested' || event.type === 'question-asked');
      const isPoll = event.type === 'run-finished' && event.error?.code === 'session_busy';
      if (!isRelayed && !isPoll) newest().emit(event);
    },
    request: (attempt, send) =>
      newest()
        .request(attempt, send)
        .catch((error) => rethrow(error, attempt.signal)),
    async wrapTool(call, next) {
      const stop: Scope['stop'] = (code, message) =>
        code === 'budget' && onBudget ? void onBudget(new AgentError(code, message)) : call.stop(code, message);
      try {
        const result = await newest().wrapTool({ ...call, stop }, next);
        if (result || mayWork()) return result;
        throw interruption(call.signal);
      } catch (error) {
        rethrow(error, call.signal);
      }
    },
  };
}

/** Deletes children's sessions along with a temporary parent's. A parent that has ever paused survives a failure. */
export async function deleteWithParent(scope: Scope, end: RunEnd, children: () => string[]): Promise<void> {
  const isKept = !scope.session.temporary || end.outcome === 'paused' || end.error?.session !== undefined;
  if (!isKept) await Promise.all(children().map((id) => scope.store.delete(id)));
}
