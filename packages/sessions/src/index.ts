export type { DamageOptions, SessionDamage } from './damage.js';
export { deleteSession } from './delete.js';
export { fileStore } from './file/file-store.js';
export { type ForkSessionOptions, forkSession } from './fork.js';
export { listSessions, type PendingApproval, pendingApprovals, type SessionPage, type SessionSummary } from './list.js';
export type { PostgresPool } from './postgres/connection.js';
export { type PostgresStore, type PostgresStoreOptions, postgresStore } from './postgres/postgres-store.js';
export { type ImportedMessage, importMessages, readTranscript, type TranscriptMessage } from './transcript.js';
