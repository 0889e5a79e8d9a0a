import { createRedactor, isSecretName, REDACTED } from '@x/agent-base/kit';
import type { Redact } from './view/step.js';

/** Hides the secrets that its caller knows, such as the values in a `.env` file. */
export type Mask = (text: string) => string;

/** In a log, these link entries together. */
const STRUCTURAL = new Set(['type', 'id', 'callId', 'parentCall', 'session', 'parent', 'mediaType']);
/** These hold a user's or a tool's own data, where a key such as `id` may hold anything. */
const FREE = new Set(['args', 'payload', 'answer', 'data']);
const MAX_REMEMBERED = 50_000;
const MAX_REMEMBERED_LENGTH = 2000;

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

  function copy(value: unknown, isEntry: boolean): unknown {
    if (typeof value === 'string') return text(value);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, isEntry));
    const isAttachment = 'mediaType' in value && 'type' in value && (value.type === 'image' || value.type === 'file');
    const fields = Object.entries(value).map(([key, field]) => {
      // The page shows only the size of a file, which may be a `.env` in base64.
      if (isAttachment && key === 'data') return [key, value.type === 'image' ? field : 'A'.repeat(field.length)];
      if (typeof field !== 'string') return [key, copy(field, isEntry && !FREE.has(key))];
      if (isEntry && STRUCTURAL.has(key)) return [key, field];
      return [key, field !== '' && isSecretName(key) ? REDACTED : text(field)];
    });
    return Object.fromEntries(fields);
  }

  return { entry: (entry) => copy(entry, true) as never, value: (value) => copy(value, false) as never };
}
