import type { Entry, SessionStore } from '@x/agent-base';
import { createRedactor, isSecretName, REDACTED } from '@x/agent-base/kit';

/** These link entries together, or hold the bytes of an attachment. */
const STRUCTURAL = new Set(['type', 'id', 'callId', 'session', 'mediaType']);

/** A view of a store whose entries have no secrets. The page cuts long texts, so they are redacted before that. */
export function redactedStore(store: SessionStore, mask: (text: string) => string): SessionStore {
  const { message } = createRedactor({ guess: true });
  function hide(this: Record<string, unknown>, key: string, value: unknown): unknown {
    if (typeof value !== 'string' || STRUCTURAL.has(key) || (key === 'data' && 'mediaType' in this)) return value;
    return isSecretName(key) ? REDACTED : mask(message(value));
  }
  const redact = (entry: Entry): Entry => JSON.parse(JSON.stringify(entry, hide));
  return { ...store, read: async (...args) => (await store.read(...args)).map(redact) };
}
