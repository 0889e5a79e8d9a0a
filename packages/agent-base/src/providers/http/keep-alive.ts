import { isRecord } from '../../json.js';

const PING = /^(ping|keep[-_]?alive|heartbeat|response\.(queued|in_progress))$/;

/** Whether a parsed event of any wire only keeps the connection open: it is a ping, or a chunk with nothing in it. */
export function isKeepAlive(event: unknown): boolean {
  if (!isRecord(event)) return true;
  if (typeof event.type === 'string') return PING.test(event.type);
  return !holdsText(event.choices) && !holdsText(event.candidates);
}

function holdsText(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' && value !== '';
  if (Array.isArray(value)) return value.some(holdsText);
  for (const key in value) if (key !== 'role' && holdsText((value as Record<string, unknown>)[key])) return true;
  return false;
}
