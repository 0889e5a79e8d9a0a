import { AgentError, type EntryBody, type Message, messageOf, type Scope, type ViewMessage } from '@x/agent-base';
import { entryOfMessage, toEntries } from '@x/agent-base/kit';
import type { ForkHistory } from './config.js';

type Source = Message & Partial<Pick<ViewMessage, 'source'>>;

/** The part of a conversation that a child begins with. */
export function forkedMessages(messages: readonly Source[], fork: Exclude<ForkHistory, 'none'>): readonly Source[] {
  if (fork === 'all' || fork === 0) return fork === 0 ? [] : messages;
  const turns = messages.flatMap(({ role, source = 'user' }, index) =>
    role === 'user' && source === 'user' ? index : [],
  );
  return messages.slice(turns.at(-fork) ?? 0);
}

/** Begins a child's log with a finished run that names its parent and owner, unless an earlier try at the spawn has. */
export async function writeFork(parent: Scope, session: string, messages: readonly Source[]): Promise<void> {
  const bodies: EntryBody[] = [
    { type: 'start', parent: parent.session.id, owner: parent.session.owner },
    ...messages.map(entryOf),
    { type: 'stop', outcome: 'completed' },
  ];
  await parent.store.append(session, toEntries(bodies), { at: 0, durable: true }).catch((cause) => {
    throw new AgentError('store', `Could not copy the history to session "${session}": ${messageOf(cause)}`, { cause });
  });
}

function entryOf(message: Source): EntryBody {
  if (message.role !== 'assistant') return entryOfMessage(message, (message.source ?? 'user') !== 'user');
  // Reasoning and signatures are bound to the parent's instructions and tools.
  const content = message.content.filter((part) => part.type !== 'reasoning').map(({ replay: _, ...part }) => part);
  return entryOfMessage({ role: 'assistant', content });
}
