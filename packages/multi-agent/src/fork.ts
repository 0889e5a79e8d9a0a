import {
  AgentError,
  type Entry,
  type EntryBody,
  FORMAT_VERSION,
  type Message,
  messageOf,
  type SessionStore,
  type ViewMessage,
} from '@x/agent-base';
import type { ForkHistory } from './config.js';

type Source = Message & Partial<Pick<ViewMessage, 'source'>>;

/** The entries that begin a child's log with some of its parent's conversation. */
export function forkEntries(messages: readonly Source[], fork: ForkHistory): Entry[] {
  if (fork === 'none' || fork === 0) return [];
  const turns = messages.flatMap(({ role, source = 'user' }, index) =>
    role === 'user' && source === 'user' ? index : [],
  );
  const from = fork === 'all' ? 0 : (turns.at(-fork) ?? 0);
  const at = Date.now();
  return messages.slice(from).map((message) => ({ v: FORMAT_VERSION, at, ...entryOf(message) }));
}

/** Begins a child's log, unless an earlier try at the same spawn has. */
export async function writeFork(store: SessionStore, session: string, entries: readonly Entry[]): Promise<void> {
  await store.append(session, entries, { at: 0, durable: true }).catch((cause) => {
    throw new AgentError('store', `Could not copy the history to session "${session}": ${messageOf(cause)}`, { cause });
  });
}

function entryOf(message: Source): EntryBody {
  if (message.role === 'user') {
    return {
      type: 'input',
      source: (message.source ?? 'user') === 'user' ? 'user' : 'nudge',
      content: message.content,
    };
  }
  if (message.role === 'tool') {
    const { callId, content, isError } = message;
    return { type: 'tool-result', callId, content, status: isError ? 'error' : 'ok' };
  }
  // Reasoning and signatures are bound to the parent's instructions and tools.
  const content = message.content.filter((part) => part.type !== 'reasoning').map(({ replay: _, ...part }) => part);
  return { type: 'reply', content, finish: content.some((part) => part.type === 'tool-call') ? 'tool_calls' : 'stop' };
}
