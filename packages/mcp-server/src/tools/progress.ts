import { isRecord, type Json, serialize } from '@x/agent-base';
import type { Redactor } from '../redact.js';

export interface ProgressNotification {
  readonly method: 'notifications/progress';
  readonly params: { progressToken: string | number; progress: number; total?: number; message?: string };
}

/** Turns what a tool reports into notifications, or gives nothing if the client did not ask for them. */
export function progressSender(
  progressToken: string | number | undefined,
  send: (notification: ProgressNotification) => Promise<void>,
  redact: Redactor,
): ((report: Json) => void) | undefined {
  if (progressToken === undefined) return;
  let last: number | undefined;
  return (report) => {
    const { progress = Math.floor(last ?? 0) + 1, total, message } = fieldsOf(report);
    // The protocol requires each value to be above the last.
    if (last !== undefined && progress <= last) return;
    last = progress;
    const params = { progressToken, progress, total, message: message && redact.text(message) };
    // A client that has gone loses nothing by missing progress.
    send({ method: 'notifications/progress', params }).catch(() => {});
  };
}

function fieldsOf(report: Json): { progress?: number; total?: number; message?: string } {
  if (typeof report === 'number') return { progress: report };
  if (!isRecord(report) || typeof report.progress !== 'number') return { message: serialize(report) };
  const { progress, total, message } = report;
  return {
    progress,
    total: typeof total === 'number' ? total : undefined,
    message: typeof message === 'string' ? message : undefined,
  };
}
