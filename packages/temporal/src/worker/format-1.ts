import type { Agent } from '@x/agent-base';
import type { Job } from '../protocol.js';

/**
 * Queues the run that a workflow of format 1 was started for. Its input waited in the store as a session of its own,
 * and the kernel reads that session's id as the run's key, so a run that has begun is not queued again.
 */
export async function queueFormat1Run(agent: Agent<never>, { v, session, input, begun }: Job): Promise<void> {
  if (v > 1 || begun) return;
  const [entry] = await agent.store.read(input ?? session);
  if (!input && entry) await agent.enqueue(session, undefined);
  if (!input || entry?.type !== 'queued') return;
  await agent.enqueue(session, entry.content, { key: input });
  await agent.store.delete(input);
}
