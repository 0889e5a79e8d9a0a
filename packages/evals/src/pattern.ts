import { isRecord, type JsonObject, serialize } from '@x/agent-base';
import { REDACTED } from '@x/agent-base/kit';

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
