import type { ErrorCode } from '../error.js';
import type { Question } from '../log/entry.js';
import type { Progress } from '../log/progress.js';
import { isBlocked } from '../log/ready.js';
import type { Limits } from '../middleware/parts.js';

/** What a run does next. It is small, plain data. */
export type Action = Readonly<
  | { type: 'model' }
  | { type: 'tools' }
  /** Moves queued steering, or one follow-up, into the conversation. */
  | { type: 'deliver' }
  /** Answers the questions whose time or event has come. */
  | { type: 'expire' }
  | { type: 'pause' }
  | { type: 'complete' }
  | { type: 'fail'; code: ErrorCode; message: string }
>;

const MAX_CRASHES = 10;

/** Decides from the log alone, so any process comes to the same decision. */
export function plan(progress: Progress, limits: Limits, now: number): Action {
  const { halt, run, pending } = progress;
  if (halt) return { type: 'fail', code: halt.code, message: halt.message };
  if (run.crashes >= MAX_CRASHES) {
    const message = `This run's process died ${run.crashes} times in a row without progress. Find out why, then resume it.`;
    return { type: 'fail', code: 'crash_loop', message };
  }

  if (pending.size > 0) {
    const hasSettled = (question: Question) => progress.agenda.settlesAt(question) <= now;
    if ([...pending.values()].some(hasSettled)) return { type: 'expire' };
    if (isBlocked(progress)) return { type: 'pause' };
  }
  if (progress.calls.size > 0) return { type: 'tools' };

  if (progress.inbox.size > 0 && dueInput(progress).length > 0) return { type: 'deliver' };
  if (!progress.owesReply) return { type: 'complete' };
  return limitReached(progress, limits) ?? { type: 'model' };
}

/** The positions of all queued steering, or when the run would otherwise end, of the oldest follow-up. */
export function dueInput({ inbox, owesReply, textGoesOn }: Progress): number[] {
  // Input between the halves of a cut reply would make its second half the answer.
  if (textGoesOn && owesReply) return [];
  const positions = [...inbox.keys()];
  const steering = positions.filter((position) => inbox.get(position)?.when === 'step');
  return steering.length > 0 || owesReply ? steering : positions.slice(0, 1);
}

function limitReached({ run, lastFinish }: Progress, { maxSteps, maxStaleSteps }: Limits): Action | undefined {
  if (run.staleSteps >= maxStaleSteps && lastFinish === 'length') {
    const message = `The output token limit cut ${run.staleSteps} replies in a row. Raise maxOutputTokens.`;
    return { type: 'fail', code: 'truncated', message };
  }
  if (run.staleSteps >= maxStaleSteps) {
    const found = `The model repeated itself: ${run.staleSteps} steps in a row brought no new call or result`;
    return {
      type: 'fail',
      code: 'repeating',
      message: `${found}. If a tool is meant to be polled, give it \`poll: true\`.`,
    };
  }
  if (run.steps >= maxSteps) {
    const message = `The run used its ${maxSteps} steps without finishing. Raise maxSteps, or resume its session.`;
    return { type: 'fail', code: 'max_steps', message };
  }
}
