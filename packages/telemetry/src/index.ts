export { type AuditLog, type AuditLogOptions, type AuditQuery, auditLog } from './audit/audit-log.js';
export type { AuditRecord, AuditVerdict } from './audit/chain.js';
export {
  type ToolHistory,
  type ToolHistoryOptions,
  type ToolHistoryQuery,
  type ToolHistoryRecord,
  toolHistory,
} from './history/tool-history.js';
export { type OpenTelemetryOptions, openTelemetry } from './otel/open-telemetry.js';
export type { RedactionOptions } from './redact.js';
