import { cutText, isRecord, type JsonObject, serialize } from '@x/agent-base';
import { REDACTED } from '@x/agent-base/kit';

const MAX_SHOWN = 2000;

/** Whether a value fits a `Pattern`. With `exactly`, an object may have no fields beyond the pattern's. */
export function fits(pattern: unknown, value: unknown, exactly = false): boolean {
  if (pattern instanceof RegExp) return typeof value === 'string' && value.search(pattern) !== -1;
  if (typeof pattern === 'function') return pattern(value) === true;
  if (typeof pattern === 'string' && pattern.includes(REDACTED)) return fitsRedacted(pattern, value);
  if (pattern instanceof Date) return fits(pattern.toJSON(), value);
  if (value instanceof Date) return fits(pattern, value.toJSON());
  if (Array.isArray(pattern)) {
    return (
      Array.isArray(value) &&
      value.length === pattern.length &&
      pattern.every((item, at) => fits(item, value[at], exactly))
    );
  }
  if (!isRecord(pattern)) return pattern === value;
  if (!isRecord(value) || (exactly && Object.keys(value).length !== Object.keys(pattern).length)) return false;
  return Object.entries(pattern).every(([key, item]) =>
    fits(item, Object.hasOwn(value, key) ? value[key] : undefined, exactly),
  );
}

/** What was redacted may have been anything. */
function fitsRedacted(pattern: string, value: unknown): boolean {
  if (typeof value !== 'string') return pattern === REDACTED && value !== undefined;
  const [head = '', ...middle] = pattern.split(REDACTED);
  const tail = middle.pop() ?? '';
  let from = head.length;
  for (const piece of middle) {
    const at = value.indexOf(piece, from);
    if (at === -1) return false;
    from = at + piece.length;
  }
  return value.startsWith(head) && value.endsWith(tail) && from <= value.length - tail.length;
}

/** A value as the log would give it back. */
export function asJson(value: unknown): JsonObject {
  return JSON.parse(serialize(isRecord(value) ? value : { value }));
}

/** A value or a pattern, as a failure shows it. */
export function show(value: unknown): string {
  const text = serialize(value, (item) => (typeof item === 'function' ? String(item) : item));
  return text === '' ? '(nothing)' : text;
}

export function showCall({ tool, args, path }: { tool: string; args?: unknown; path?: string | undefined }): string {
  return `${tool}(${args === undefined ? '…' : show(args)})${path ? ` by ${path}` : ''}`;
}

export function showCalls(calls: readonly Parameters<typeof showCall>[0][]): string {
  return calls.length === 0 ? 'no call' : calls.map(showCall).join('\n');
}

/** Why a trial failed. */
export interface CheckFailure {
  /** The check's name, `unansweredCall` for a call with no stub or record, or `run` for a run that did not complete. */
  readonly check: string;
  readonly message: string;
  readonly expected: string;
  readonly actual: string;
  /** Set for a turn's own check. The first turn is 1. */
  readonly turn?: number;
}

/** A failure as reports keep it: short, and without secrets, since reports go to CI logs. */
export function forReport(failure: CheckFailure, redact: (text: string) => string): CheckFailure {
  const fit = (text: string): string => cutText(redact(text), MAX_SHOWN);
  return { ...failure, message: fit(failure.message), expected: fit(failure.expected), actual: fit(failure.actual) };
}
