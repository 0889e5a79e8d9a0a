import { isRecord, type Json, type JsonObject } from '@x/agent-base';
import { createRedactor, type JsonField, jsonFields, REDACTED } from '@x/agent-base/kit';
import type { Redact } from './view/redacted.js';

/** Hides the secrets that its caller knows, such as the values in a `.env` file. */
export type Mask = (text: string) => string;

/** In a log, these link entries together. */
const STRUCTURAL = new Set<unknown>(['type', 'id', 'callId', 'parentCall', 'session', 'parent', 'mediaType']);
/** These hold a user's or a tool's own data, where a key such as `id` may hold anything. */
const FREE = new Set<unknown>(['args', 'payload', 'answer', 'data']);
const MAX_REMEMBERED = 50_000;
const MAX_REMEMBERED_LENGTH = 2000;

/** Where a value stands. In `names`, the keys only declare fields, as a schema's `properties` do. */
type Place = 'entry' | 'data' | 'names' | 'secret';

/** Redactors for a log's entries, and for any other value. Both hide what looks like a secret, and apply `mask`. */
export function redactors(mask: Mask = (text) => text): { entry: Redact; value: Redact } {
  const { message } = createRedactor({ guess: true });
  // A live timeline is drawn again at each step, with the same titles and previews.
  const remembered = new Map<string, string>();

  function text(given: string): string {
    if (given.length > MAX_REMEMBERED_LENGTH) return mask(message(given));
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    const redacted = remembered.get(given) ?? mask(message(given));
    remembered.set(given, redacted);
    return redacted;
  }

  function copy(value: Json, place: Place, columns?: readonly Json[]): Json {
    if (place === 'secret' && (typeof value === 'number' || (typeof value === 'string' && value !== '')))
      return REDACTED;
    if (typeof value === 'string') return text(value);
    if (typeof value !== 'object' || value === null) return value;
    const { type, mediaType } = value as JsonObject;
    const isAttachment = mediaType !== undefined && (type === 'image' || type === 'file');

    function fieldOf({ key, value, isSecret, columns }: JsonField): Json {
      if (place === 'secret') return copy(value, place);
      // The page shows only the size of a file, which may be a `.env` in base64.
      if (isAttachment && key === 'data' && typeof value === 'string')
        return type === 'image' ? value : 'A'.repeat(value.length);
      if (place === 'entry' && typeof value === 'string' && STRUCTURAL.has(key)) return value;
      if (key === 'required' && type === 'object')
        return Array.isArray(value) ? value.map((name) => copy(name, 'data')) : copy(value, 'data');
      if (isSecret && !(place === 'names' && isRecord(value))) return copy(value, 'secret');
      if (key === 'properties' && type === 'object') return copy(value, 'names');
      return copy(value, place === 'entry' && !FREE.has(key) ? 'entry' : 'data', columns);
    }

    const fields = [...jsonFields(value as JsonObject, columns)];
    if (Array.isArray(value)) return fields.map(fieldOf);
    return Object.fromEntries(fields.map((field) => [text(String(field.key)), fieldOf(field)]));
  }

  return {
    entry: (entry) => copy(entry as Json, 'entry') as never,
    value: (value) => copy(value as Json, 'data') as never,
  };
}
