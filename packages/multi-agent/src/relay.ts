// A child's approvals and questions are asked again as its parent's own, and the parent's answers are passed down.
import type { Approval, Ask, Asking, Json, Question, Reducer, Session } from '@x/agent-base';

/** What a paused agent waits for. */
export interface Pause {
  readonly status: 'paused';
  readonly approvals: readonly Approval[];
  readonly questions: readonly Question[];
}

/** Begins the key of the parent's copy of a question. The id of the child's question follows. */
const KEY = 'multi-agent:';

/** The id of the parent's copy of each question, by its key. */
export const COPIES: Reducer<Record<string, string | null>> = {
  name: 'multi-agent.copies',
  initial: () => ({}),
  apply(copies, entry) {
    if (entry.type === 'question' && entry.question.key.startsWith(KEY)) copies[entry.question.key] = entry.question.id;
    // `agent.cancel` also withdraws the answers that have yet to reach a child.
    if (entry.type === 'halt' && entry.code === 'cancelled') for (const key in copies) copies[key] = null;
  },
};

/** What a parent has decided about a child's question. An approval that expired or was dropped is denied. */
export function answerTo(parent: Session, question: Approval | Question): Json | undefined {
  const copy = parent.reduce(COPIES)[KEY + question.id];
  const answer = copy && parent.answerTo(copy);
  if (!('tool' in question)) return answer;
  if (answer !== undefined) return answer ?? 'deny';
  const grant = question.repeats ? undefined : parent.grant(question.tool, question.scope);
  return grant && { decision: 'allow-once', by: grant.by };
}

/** Whether a paused child still waits for all that it asked, and has no answer to go on with. */
export function isUnanswered(parent: Session, { approvals, questions }: Pause): boolean {
  const asked = [...approvals, ...questions];
  return asked.length > 0 && asked.every((question) => answerTo(parent, question) === undefined);
}

/** Asks a child's questions as the parent's own. Gives whether any were new. */
export function askParent(parent: Session, { approvals, questions }: Pause, ask: Asking['ask']): boolean {
  const copies = parent.reduce(COPIES);
  const fresh = [...approvals, ...questions].filter((one) => !(KEY + one.id in copies) && !answerTo(parent, one));
  for (const { id, expiresAt, ...asked } of fresh) {
    const { kind, payload, event }: Ask = 'tool' in asked ? { kind: 'approval', payload: asked } : asked;
    ask(KEY + id, { kind, payload, event, expiresAt });
  }
  return fresh.length > 0;
}
