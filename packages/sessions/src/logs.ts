import { AgentError, type Entry, memoryStore, readSession, type Session, type SessionStore } from '@x/agent-base';
import { checkConversationId } from '@x/agent-base/kit';

/** What the kernel makes of some entries. */
export async function sessionOf(session: string, entries: readonly Entry[]): Promise<Session> {
  const store = memoryStore();
  await store.append(session, entries, { at: 0 });
  return readSession(store, session);
}

export async function readExisting(store: SessionStore, session: string): Promise<Session> {
  checkConversationId(session);
  const found = await readSession(store, session);
  if (found.entries.length > 0) return found;
  throw new AgentError('unknown_session', `There is no session "${session}" in this store.`);
}

/** Writes a new session whole. */
export async function createLog(store: SessionStore, session: string, entries: readonly Entry[]): Promise<void> {
  checkConversationId(session);
  if (await store.append(session, entries, { at: 0, durable: true })) return;
  throw new AgentError('session_exists', `There is already a session "${session}". Choose another id, or delete it.`);
}
