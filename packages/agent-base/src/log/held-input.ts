import { AgentError, toAgentError } from '../error.js';
import type { Part } from '../model/message.js';
import { digest } from '../text.js';
import { toEntries } from './entry.js';
import type { Log } from './log.js';
import type { SessionStore } from './store.js';

// `wrapInput` may mask or refuse input, and a log keeps all that it is given. So the input of a queued run waits in a
// child session of its own, which is deleted once the run has begun or was dropped, or else with its parent.

const MAX_READS = 10;
/** Leaves room for the suffix within the longest session id. */
const MAX_PREFIX = 900;

function idOf({ id }: Log, key: string): string {
  return `${id.slice(0, MAX_PREFIX).toWellFormed()}/queued-${digest(id, key)}`;
}

function inStore<T>(log: Log, work: (store: SessionStore) => Promise<T>): Promise<T> {
  return work(log.store as SessionStore).catch((thrown) => {
    throw toAgentError(thrown, 'store', `Could not reach the queued input of session "${log.id}"`);
  });
}

export async function holdInput(log: Log, key: string, content: readonly Part[], owner?: string): Promise<void> {
  const start = { type: 'start', parent: log.id, owner: owner ?? log.owner } as const;
  const entries = toEntries([start, { type: 'stop', outcome: 'completed' }, { type: 'queued', when: 'end', content }]);
  const id = idOf(log, key);
  if (await inStore(log, (store) => store.append(id, entries, { at: 0, durable: true }))) return;
  // An earlier start with this key may have left its input without queueing it, and so without claiming the session.
  const [first] = await inStore(log, (store) => store.read(id));
  if (!first) return holdInput(log, key, content, owner);
  if (first.type !== 'start' || first.owner === undefined || first.owner === start.owner) return;
  throw new AgentError('wrong_owner', `Another owner has used the key "${key}" in session "${log.id}". Use another.`);
}

/** Reads held input. Each read is counted, since input that kills the process in `wrapInput` leaves no other trace. */
export async function readHeldInput(log: Log, key: string): Promise<readonly Part[]> {
  const id = idOf(log, key);
  const entries = await inStore(log, (store) => store.read(id));
  const content = entries.find((entry) => entry.type === 'queued')?.content;
  if (!content) throw new AgentError('unknown_session', `The queued input in "${id}" was deleted. Send it again.`);
  if (entries.filter(({ type }) => type === 'note').length >= MAX_READS) {
    throw new AgentError('crash_loop', `A process died ${MAX_READS} times while this input passed wrapInput.`);
  }
  await inStore(log, (store) => store.append(id, toEntries([{ type: 'note', key: 'read' }]), { at: entries.length }));
  return content;
}

/** Deletes held input, unless its run is still queued. */
export async function deleteHeldInput(log: Log, key: string): Promise<void> {
  if (!log.progress.agenda.runs.has(key)) await inStore(log, (store) => store.delete(idOf(log, key)));
}

/** Deletes the input of a run that has just begun, since the process that began it may have died before it could. */
export function deleteBegunInput(log: Log): Promise<void> | undefined {
  const key = log.progress.agenda.begunHeld;
  return key === undefined ? undefined : deleteHeldInput(log, key);
}
