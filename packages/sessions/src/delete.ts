import { AgentError, type SessionStore } from '@x/agent-base';

/** Deletes a session, if there is one. Unlike `store.delete`, it refuses while a run is driving it. */
export async function deleteSession(store: SessionStore, session: string): Promise<void> {
  const lease = await store.acquire(session);
  if (!lease) throw new AgentError('session_busy', `Session "${session}" is running. Cancel the run or let it end.`);
  try {
    await store.delete(session);
  } finally {
    await lease.release();
  }
}
