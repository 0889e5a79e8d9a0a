// Input travels from client to worker in the store, as a log of its own, so that Temporal never sees it.
import { type Agent, AgentError, type Input, type SessionStore } from '@x/agent-base';

/** Checks and stores input, and gives the id to find it by. */
export async function storeInput(agent: Pick<Agent, 'followUp'>, input: Input): Promise<string> {
  const id = `temporal-input/${crypto.randomUUID()}`;
  await agent.followUp(id, input);
  return id;
}

export async function readInput(store: SessionStore, id: string): Promise<Input> {
  const [entry] = await store.read(id);
  if (entry?.type === 'queued') return entry.content;
  throw new AgentError('config', "The run's input is not in this worker's store. Give clients and workers one store.");
}
