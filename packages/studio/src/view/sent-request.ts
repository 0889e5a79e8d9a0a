import type { Entry } from '@x/agent-base';
import { explainRequest, type RebuiltRequest, type RequestDiff, type SharedTools } from '@x/sessions/requests';
import type { Redact } from './redacted.js';

/** A step's request, and its difference from the one before. Long lists hold only their last items. */
export interface SentRequest extends Pick<RequestDiff, 'changes' | 'hidden' | 'rewritten' | 'cacheBreak'> {
  readonly request: RebuiltRequest;
  /** How many of the first messages, and of the hidden and rewritten ones, were left out here. */
  readonly earlier: number;
  readonly moreEdits: number;
  /** The indexes, in the whole request, of the shown messages that are new. */
  readonly added: readonly number[];
  readonly previous?: { readonly key?: string; readonly instructions: string };
}

interface Options {
  readonly limit: number;
  readonly sharedTools?: SharedTools;
  readonly redact: Redact;
  /** The key of the step whose request is at a position. */
  keyAt(position: number): string | undefined;
}

/** Gives `null` for a side request, such as a summary's, of which a log keeps only the usage. */
export function sentRequest(entries: readonly Entry[], position: number, options: Options): SentRequest | null {
  const { limit, sharedTools, redact, keyAt } = options;
  const diff = explainRequest(entries, position, sharedTools);
  if (!diff) return null;
  const { request, previous, changes, cacheBreak } = diff;
  const [messages, hidden, rewritten] = [
    request.messages.slice(-limit),
    diff.hidden.slice(-limit),
    diff.rewritten.slice(-limit),
  ];
  const earlier = request.messages.length - messages.length;
  const added = new Set(diff.added);
  return {
    ...redact({ request: { ...request, messages }, changes, hidden, rewritten, cacheBreak }),
    earlier,
    moreEdits: diff.hidden.length - hidden.length + diff.rewritten.length - rewritten.length,
    added: messages.flatMap((message, index) => (added.has(message) ? earlier + index : [])),
    previous: previous && { key: keyAt(previous.position), instructions: redact(previous.instructions) },
  };
}
