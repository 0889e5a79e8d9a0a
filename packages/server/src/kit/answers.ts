import { type ApprovalAnswer, isRecord, type Json, type JsonObject, type Question, type Session } from '@x/agent-base';
import { checkNesting, refusal } from './http.js';
import type { Access } from './options.js';
import { findQuestion } from './turns.js';

const DECISIONS: unknown[] = ['allow-once', 'allow-always', 'deny'];

/** Gives the answer to record, or refuses one that is malformed or is not this user's to give. */
export async function checkAnswer(access: Access, session: Session, id: string, given: Json): Promise<Json> {
  checkNesting(given);
  const question = await findQuestion(session, id);
  if (!question) throw refusal(409, 'This conversation has asked no such question.');
  const approval = question.kind === 'approval' ? approvalAnswer(given, access) : undefined;
  if (!(await isPermitted(access, question, approval, given))) throw refusal(403, 'You may not give this answer.');
  return approval ?? given;
}

/** Who answered comes from `authorize`, since a client could name anyone. */
function approvalAnswer(given: Json, { by, owner }: Access): ApprovalAnswer {
  const { decision, reason, args } = isRecord(given) ? given : ({ decision: given ?? 'deny' } as JsonObject);
  if (DECISIONS.includes(decision)) return { decision, reason, args, by: by ?? owner } as ApprovalAnswer;
  throw refusal(400, `An approval takes { decision, reason?, args? }, where decision is ${DECISIONS.join(', ')}.`);
}

async function isPermitted(access: Access, question: Question, approval: ApprovalAnswer | undefined, given: Json) {
  const { mayAnswer, maySend } = access;
  // Its answer would pass for the event, such as a payment's webhook.
  if (question.event !== undefined && given !== null && !(await maySend?.(question.event, given))) return false;
  if (!mayAnswer) return true;
  if (!approval) return mayAnswer(question, given);
  const { decision, args } = approval;
  // A grant would cover later calls, which `mayAnswer` has not seen.
  if (decision === 'allow-always' || !(await mayAnswer(question, decision))) return false;
  return !args || mayAnswer({ ...question, payload: { ...(question.payload as JsonObject), args } }, decision);
}
