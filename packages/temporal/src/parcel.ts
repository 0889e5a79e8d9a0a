// Input travels from client to worker in the store, as a log of its own, so that Temporal never sees it.
import { type Agent, AgentError, type Input, type RunHandle, type Session, type SessionStore } from '@x/agent-base';

const NOTE = 'temporal:input';

type Receipt = { readonly parcel: string; readonly from: number };

/** Checks and stores input, and gives the id to find it by. */
export async function sendParcel(agent: Pick<Agent, 'followUp'>, input: Input): Promise<string> {
  const parcel = `temporal-input/${crypto.randomUUID()}`;
  await agent.followUp(parcel, input);
  return parcel;
}

/** Whether the session's run began with this parcel. */
export function wasDelivered({ notes, run, status }: Session, parcel: string): boolean {
  const receipt = notes.get(NOTE) as Receipt | undefined;
  // Middleware can commit the note ahead of the input, so the run's start is what counts.
  return receipt?.parcel === parcel && status !== 'new' && run.position >= receipt.from;
}

/** Begins a run with a parcel's input, together with a receipt that keeps a retry from recording it again. */
export async function deliver(handle: RunHandle, store: SessionStore, parcel: string): Promise<void> {
  const [entry] = await store.read(parcel);
  if (entry?.type !== 'queued') {
    throw new AgentError(
      'config',
      "The run's input is not in this worker's store. Give clients and workers one store.",
    );
  }
  handle.scope.note(NOTE, { parcel, from: handle.scope.session.entries.length } satisfies Receipt);
  await handle.begin(entry.content);
}
