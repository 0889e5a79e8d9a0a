// A child's approvals and questions are asked again as its parent's own, and the parent's answers are passed down.
import type { Approval, Asking, Json, Question, Reducer, Session } from '@x/agent-base';

/** What a paused agent waits for. */
export interface Pause {
  readonly status: 'paused';
  readonly approvals: readonly Approval[];
  readonly questions: readonly Question[];
}

/** Begins the key of the parent's copy of a question. The id of the child's question follows. */
const KEY = 'multi-agent:';

interface Relayed {
  /** The parent's pending questions by id. `grant` names what an `allow-always` to an approval would cover. */
  readonly pending: Record<string, { readonly key: string; readonly callId?: string; readonly grant?: string }>;
  /** By the key of the parent's copy. It has no `answer` while it is pending, and `null` if it expired or was dropped. */
  readonly copies: Record<string, { answer?: Json }>;
  readonly grants: Record<string, { readonly by?: string }>;
}

const grantOf = ({ tool, scope }: Approval): string => JSON.stringify([tool, scope]);

const RELAYED: Reducer<Relayed> = {
  name: 'multi-agent.relayed',
  initial: () => ({ pending: {}, copies: {}, grants: {} }),
  apply({ pending, copies, grants }, entry) {
    const settle = (id: string, answer: Json): void => {
      const key = pending[id]?.key;
      if (key?.startsWith(KEY)) copies[key] = { answer };
      delete pending[id];
    };
    if (entry.type === 'question') {
      const { id, key, callId, kind, payload } = entry.question;
      pending[id] = { key, callId, grant: kind === 'approval' ? grantOf(payload as Approval) : undefined };
      if (key.startsWith(KEY)) copies[key] = {};
    } else if (entry.type === 'answer') {
      const { id, answer, by, reason, args } = entry;
      const grant = pending[id]?.grant;
      if (grant && answer === 'allow-always') grants[grant] = { by };
      settle(id, grant && answer !== null ? ({ decision: answer, by, reason, args } as Json) : answer);
    } else if (entry.type === 'tool-result') {
      for (const id in pending) if (pending[id]?.callId === entry.callId) settle(id, null);
    } else if (entry.type === 'halt' && entry.code === 'cancelled') {
      // `agent.cancel` also withdraws the answers that have yet to reach a child.
      for (const key in copies) copies[key] = { answer: null };
    }
  },
};

/** What a parent has decided about a child's question. An approval that expired or was dropped is denied. */
export function answerTo(parent: Session, question: Approval | Question): Json | undefined {
  const { copies, grants } = parent.reduce(RELAYED);
  const answer = copies[KEY + question.id]?.answer;
  if (!('tool' in question)) return answer;
  if (answer !== undefined) return answer ?? 'deny';
  const grant = question.repeats ? undefined : grants[grantOf(question)];
  return grant && ({ decision: 'allow-once', by: grant.by } as Json);
}

/** Whether a paused child still waits for all that it asked, and has no answer to go on with. */
export function isUnanswered(parent: Session, { approvals, questions }: Pause): boolean {
  const asked = [...approvals, ...questions];
  return asked.length > 0 && asked.every((question) => answerTo(parent, question) === undefined);
}

/** Asks a child's questions as the parent's own. Gives whether any were new. */
export function askParent(parent: Session, { approvals, questions }: Pause, ask: Asking['ask']): boolean {
  const { copies } = parent.reduce(RELAYED);
  const fresh = [...approvals, ...questions].filter((one) => !copies[KEY + one.id] && !answerTo(parent, one));
  for (const { id, expiresAt, ...asked } of fresh) {
    const { kind, payload } = 'tool' in asked ? { kind: 'approval', payload: asked } : asked;
    ask(KEY + id, { kind, payload, expiresAt, event: 'tool' in asked ? undefined : asked.event });
  }
  return fresh.length > 0;
}
