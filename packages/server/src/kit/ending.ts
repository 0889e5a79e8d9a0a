import type { Question, Session } from '@x/agent-base';
import { nextTurn, type Turn, waitingQuestions } from './turns.js';

/** How a turn's stream ends. `code` is for a failure, and `questions` for a pause. */
export type Ending =
  | { readonly outcome: 'completed' | 'cancelled' }
  | { readonly outcome: 'failed'; readonly code: string }
  | { readonly outcome: 'paused'; readonly questions: readonly Question[] };

export interface Limit {
  readonly position: number;
  readonly ending: Ending;
}

/** Where a turn's stream ends, and how. Nothing while its run goes on, or a worker is about to carry it on. */
export function limitOf(session: Session, turn: Turn): Limit | undefined {
  const next = nextTurn(session, turn);
  if (next === undefined && goesOn(session)) return undefined;
  const position = next ?? session.length;
  if (next === undefined && session.status === 'paused')
    return { position, ending: { outcome: 'paused', questions: waitingQuestions(session) } };
  const stop = session.slice(turn.position, position).findLast((entry) => entry.type === 'stop');
  return { position, ending: endingOf(stop?.outcome, stop?.code) };
}

function goesOn({ status, resumes, queuedRuns }: Session): boolean {
  if (status === 'paused') return resumes;
  return status === 'running' || queuedRuns.some(({ content, wait }) => !content && !wait);
}

/** A run that gave way to a new message before it ended counts as cancelled. */
export function endingOf(outcome: Session['status'] | undefined, code = 'unexpected'): Ending {
  if (outcome === 'failed' || outcome === 'out-of-steps') return { outcome: 'failed', code };
  return { outcome: outcome === 'completed' ? outcome : 'cancelled' };
}
