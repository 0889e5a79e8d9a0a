export type { EventChannel } from './channel.js';
export type { TranscriptMessage } from './check-messages.js';
export type { DamageOptions, SessionDamage } from './damage.js';
export { type DeleteSessionOptions, deleteOwner, deleteSession } from './delete.js';
export { dueSessions, eventChannel, watchDue } from './due.js';
export { fileStore } from './file/file-store.js';
export { type ForkSessionOptions, forkSession } from './fork.js';
export type { Activity } from './indexing/activity.js';
export type { DueOptions, DuePage, DueSession } from './indexing/query.js';
export type { SessionSummary } from './indexing/summary.js';
export {
  isDriven,
  type ListSessionsOptions,
  listSessions,
  type PendingApproval,
  pendingApprovals,
  type SessionPage,
  summarize,
} from './list.js';
export type { PostgresPool } from './postgres/connection.js';
export { type NotifyPool, postgresEvents } from './postgres/postgres-events.js';
export { type PostgresStore, type PostgresStoreOptions, postgresStore } from './postgres/postgres-store.js';
export { type ImportedMessage, importMessages, readTranscript } from './transcript.js';
