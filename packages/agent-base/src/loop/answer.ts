import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import { copy, type Json } from '../json.js';
import { approvalOf, DECISIONS, hasExpired, isApproval } from '../log/approval.js';
import type { EntryBody } from '../log/entry.js';
import type { Log } from '../log/log.js';
import type { Run } from './run.js';

/** Claims a question for one answer. The same answer again changes nothing, and a different one is rejected. */
export function recordAnswer(log: Log, id: string, answer: Json): Promise<void> {
  return log.commit(() => answerEntries(log, id, answer), { durable: true });
}

function answerEntries({ progress, id: session }: Log, id: string, answer: Json): EntryBody[] {
  if (answer === undefined) throw new AgentError('invalid_input', 'An answer must be a JSON value.');
  const question = progress.pending.get(id);
  const earlier = progress.answered.get(id);
  if (JSON.stringify(earlier) === JSON.stringify(answer)) return [];
  if (earlier === null || (question && hasExpired(question, Date.now()))) {
    throw new AgentError('unknown_question', `The question "${id}" has expired.`);
  }
  if (earlier !== undefined) {
    throw new AgentError('already_answered', `The question "${id}" already has the answer ${JSON.stringify(earlier)}.`);
  }
  if (!question) {
    throw new AgentError(
      'unknown_question',
      `Session "${session}" waits for no question "${id}". New input may have ended it.`,
    );
  }
  if (isApproval(question) && !DECISIONS.includes(answer)) {
    throw new AgentError(
      'invalid_input',
      `An approval takes ${DECISIONS.join(', ')}, and not ${JSON.stringify(answer)}.`,
    );
  }
  return [{ type: 'answer', id, answer: copy(answer) }];
}

/** Puts the pending approvals to `approve`, one at a time, since a person may be reading them. */
export async function approveInProcess(run: Run): Promise<void> {
  const { approve } = run.config;
  const { log } = run;
  if (!approve) return;
  for (const question of [...log.progress.pending.values()].filter(isApproval)) {
    const approval = approvalOf(question);
    const isOpen = () => log.progress.pending.has(question.id) && !hasExpired(question, Date.now());
    if (!isOpen()) continue;
    const granted = log.allows(approval.tool, approval.scope);
    const decision = granted ? 'allow-once' : await abortable(approve(approval, run.scope), run.signal);
    if (decision !== undefined) await run.commit(() => (isOpen() ? answerEntries(log, question.id, decision) : []));
  }
}

export function expireQuestions(run: Run): Promise<void> {
  return run.commit(() =>
    [...run.log.progress.pending.values()]
      .filter((question) => hasExpired(question, Date.now()))
      .map(({ id }) => ({ type: 'answer', id, answer: null })),
  );
}
