import type { GenerateOptions, ModelRequest } from '../../model/provider.js';
import { cutText, digest } from '../../text.js';
import { fingerprintOf } from './knowledge.js';

/** A way in which a request is not sent as it was asked for. */
export interface Change {
  readonly code: 'setting_changed' | 'attachment_left_out' | 'request_adapted';
  readonly what: string;
  /** The server's words, if a refusal led to the change. */
  readonly said?: string;
}

const MAX_KEPT = 10_000;
const MAX_SAID = 300;

/** Gives a function that warns of a change once for the model, or of a missing attachment once for its conversation. */
export function warner(id: string): (change: Change, request: ModelRequest, options: GenerateOptions) => void {
  const warned = new Set<string>();
  return ({ code, what, said }, { messages: [first] }, { onWarning, cacheKey = '' }) => {
    const key = code === 'attachment_left_out' && first ? digest(what, cacheKey, fingerprintOf(first.content)) : what;
    if (warned.has(key)) return;
    const message = `${id}: ${what}${said ? ` The server said: ${cutText(said, MAX_SAID)}` : ''}`;
    if (onWarning) onWarning(code, message);
    else console.warn(message);
    // Only now, since a listener may throw to refuse the change, and must then be called again.
    if (warned.size >= MAX_KEPT) warned.clear();
    warned.add(key);
  };
}
