import { messageOf } from '../error.js';
import { looksLikeBase64 } from '../model/base64.js';
import { serialize } from '../serialize.js';
import { type ToolResult, toolResult } from './result.js';

/** The fields of a self-describing result. Those left out are not sent. */
export interface ToolResponse {
  readonly tool: string;
  /** Default: true, unless there is an `error`. */
  readonly success?: boolean;
  readonly status?: string | number;
  /** Ids, paths or URLs of what the call read. Kept apart so that the model does not offer them as its work. */
  readonly sources?: readonly string[];
  /** Ids, paths or URLs of what the call made or changed. */
  readonly outputs?: readonly string[];
  readonly data?: unknown;
  readonly error?: unknown;
  /** What the model should repeat to the user, or do next. */
  readonly note?: string;
}

/** Builds a compact result that says what it is. Bytes and long base64 become a size and a type. */
export function toolResponse(response: ToolResponse): ToolResult {
  const { tool, status, sources, outputs, data, error, note, success = error === undefined } = response;
  const value = {
    tool,
    success,
    status,
    sources: sources?.length ? sources : undefined,
    outputs: outputs?.length ? outputs : undefined,
    data,
    error: error === undefined ? undefined : messageOf(error),
    note,
  };
  return toolResult(serialize(value, describeBinary), { status: success ? 'ok' : 'error', value });
}

const MIN_BASE64 = 1024;
/** How common formats begin, in base64. */
const SIGNATURES = Object.entries({
  iVBORw: 'image/png',
  '/9j/': 'image/jpeg',
  R0lGOD: 'image/gif',
  JVBERi: 'application/pdf',
  UEsDB: 'application/zip',
});

function describeBinary(value: unknown): unknown {
  if (value instanceof ArrayBuffer) return describeBinary(new Uint8Array(value));
  if (value instanceof Uint8Array) {
    return { bytes: value.length, type: typeOf(btoa(String.fromCharCode(...value.subarray(0, 6)))) };
  }
  if (typeof value !== 'string' || value.length < MIN_BASE64) return value;
  const [header = '', type] = /^data:([\w.+/-]+)[^,]{0,100};base64,/.exec(value) ?? [];
  const body = value.slice(header.length).replace(/==?$/, '');
  const isBase64 = header ? !/[^A-Za-z0-9+/]/.test(body) : looksLikeBase64(body);
  return isBase64 ? { bytes: Math.floor((body.length * 3) / 4), type: type ?? typeOf(body) } : value;
}

function typeOf(base64: string): string {
  return SIGNATURES.find(([start]) => base64.startsWith(start))?.[1] ?? 'application/octet-stream';
}
