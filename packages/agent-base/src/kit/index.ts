export { tryParseJson } from '../json.js';
export { Agenda } from '../log/agenda.js';
export { dueWork } from '../log/due.js';
export { toEntries } from '../log/entry.js';
export { Identity } from '../log/identity.js';
export { type Piece, REMOVED } from '../log/sent.js';
export { isTemporary } from '../log/temporary.js';
export { View } from '../log/view.js';
export { insertShown } from '../loop/ephemeral.js';
export { toContent } from '../loop/input.js';
export { mendSlips } from '../schema/mend.js';
export { digest } from '../text.js';
export { isSerial } from '../tools/tool.js';
export { checkEmbedder } from './check-embedder.js';
export { historyProblem as conversationProblem } from './check-history.js';
export { checkInteger, checkOptions, checkSessionId } from './checks.js';
export { comparableRequest, type Varying, withoutVarying } from './comparable-request.js';
export { type Deadline, deadline, type TimeLimit } from './deadline.js';
export { entryOfMessage } from './entry-of-message.js';
export { interrupted } from './interrupted.js';
export { listAll } from './list-all.js';
export { nearestName } from './nearest-name.js';
export { checkConversationId, isRecordId, RECORDS } from './records.js';
export {
  type Cost,
  type Quote,
  quoter,
  type Reservation,
  type Reservations,
  reservations,
  type SpendingCap,
  usageOfFailure,
  usageOfReply,
} from './reservations.js';
export { resolveRef } from './resolve-ref.js';
export { backoffMs, retryAfterMs } from './retry.js';
export { type JsonField, jsonFields } from './secrets/fields.js';
export { isSecretFile } from './secrets/files.js';
export { isSecretName } from './secrets/names.js';
export { hideRanges, REDACTED, type SecretRange } from './secrets/range.js';
export { createRedactor, type Redactor, type RedactorOptions, secretsIn } from './secrets/redactor.js';
export { type Serial, type SerialBy, serial, serialBy } from './serial.js';
export { startTimer } from './timer.js';
