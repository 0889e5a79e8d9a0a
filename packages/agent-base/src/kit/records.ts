import { AgentError } from '../error.js';
import { checkSessionId } from './checks.js';

/** The ids of the logs in which add-ons keep records, such as budgets and schedules, begin with this and a slash. */
export const RECORDS = '~record';

/** Whether a log holds an add-on's record, and no conversation. */
export function isRecordId(id: string): boolean {
  return id === RECORDS || id.startsWith(`${RECORDS}/`);
}

/** Refuses what is no session id, and the id of a record: whoever could write or delete one could reset a budget. */
export function checkConversationId(id: unknown): asserts id is string {
  checkSessionId(id);
  if (!isRecordId(id)) return;
  const message = `Session ids that begin with "${RECORDS}/" hold the records of add-ons. Choose another.`;
  throw new AgentError('invalid_input', message);
}
