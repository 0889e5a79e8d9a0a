import { AgentError, isRecord, type Json } from '@x/agent-base';

const MARK = /\[redacted\]|\[masked:[^\]\s]+\]/;

/** Puts the real values back where an edit has left masked ones as they were shown. A mark itself is never stored. */
export function unmasked(edited: Json, shown?: Json, real?: Json): Json {
  if (real !== undefined && JSON.stringify(edited) === JSON.stringify(shown)) return real;
  if (Array.isArray(edited)) {
    // Two items can look the same when masked, so once the list has another length, a place tells nothing.
    const before = Array.isArray(shown) && shown.length === edited.length ? shown : undefined;
    return edited.map((item, index) => unmasked(item, fieldOf(before, index), fieldOf(real, index)));
  }
  if (isRecord(edited)) {
    const fields = Object.entries(edited).map(([key, value]) => [
      withoutMark(key),
      unmasked(value as Json, fieldOf(shown, key), fieldOf(real, key)),
    ]);
    return Object.fromEntries(fields);
  }
  return typeof edited === 'string' ? withoutMark(edited) : edited;
}

function withoutMark(text: string): string {
  if (!MARK.test(text)) return text;
  const fix = 'Leave that value as it is, or write it out in full.';
  throw new AgentError('invalid_input', `A value that you changed holds a mark that stands for a secret. ${fix}`);
}

function fieldOf(parent: Json | undefined, key: string | number): Json | undefined {
  const has = typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key);
  return has ? (parent as Record<string, Json>)[key] : undefined;
}
