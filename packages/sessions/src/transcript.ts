import type { AssistantMessage, Message, SessionStore, ToolMessage, UserMessage, ViewMessage } from '@x/agent-base';
import { checkOptions, entryOfMessage, toEntries } from '@x/agent-base/kit';
import type { TranscriptMessage } from './check-messages.js';
import { checkNames } from './errors.js';
import { createLog, readExisting, sessionOf } from './logs.js';

type OrText<M extends Message> = Omit<M, 'content'> & { readonly content: M['content'] | string };

/** A message to import. Its content may be plain text. */
export type ImportedMessage =
  (OrText<UserMessage> & { readonly nudge?: true }) | OrText<AssistantMessage> | OrText<ToolMessage>;

const SPOKEN = new Set(['input', 'reply', 'tool-result']);

/** The whole conversation, with what compaction has hidden. A reply with calls joins it once all have results. */
export async function readTranscript(store: SessionStore, session: string): Promise<TranscriptMessage[]> {
  const { entries } = await readExisting(store, session);
  const { messages } = await sessionOf(
    session,
    entries.filter((entry) => SPOKEN.has(entry.type) && !('parentCall' in entry && entry.parentCall !== undefined)),
  );
  // A copy, because a store in memory hands out the log's own objects.
  return structuredClone(messages.map(plain));
}

function plain({ id: _id, pinned: _pinned, source, ...message }: ViewMessage): TranscriptMessage {
  return source === 'nudge' ? { ...message, nudge: true } : message;
}

/** Begins a new session with an existing conversation. None of its calls runs. */
export async function importMessages(
  store: SessionStore,
  session: string,
  messages: readonly ImportedMessage[],
  options: { readonly owner?: string } = {},
): Promise<void> {
  checkOptions('importMessages()', options, ['owner']);
  const { owner } = options;
  checkNames({ owner });
  const { checkMessages } = await import('./check-messages.js');
  const bodies = checkMessages(messages).map((message) => entryOfMessage(message, 'nudge' in message && message.nudge));
  await createLog(
    store,
    session,
    toEntries([{ type: 'start', owner }, ...bodies, { type: 'stop', outcome: 'completed' }]),
  );
}
