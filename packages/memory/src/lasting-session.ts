import type { Scope, SessionStore } from '@x/agent-base';
import { isTemporary } from '@x/agent-base/kit';
import { existingSessions } from '@x/sessions/kit';

/** The run's session or its parent's, unless it ends with the run. Warns if the memory's store does not have it. */
export async function lastingSession(store: SessionStore, { session, warn }: Scope): Promise<string | undefined> {
  const ids = [session.id, session.parent];
  const lasting = ids.find((id) => id !== undefined && !isTemporary(id.split('/', 1)[0] as string));
  if (lasting === undefined || (await existingSessions(store, [lasting])).size > 0) return lasting;
  warn('memory_store', 'The memory has another store than the agent, so it cannot search or follow this session.');
}
