import { AgentError, type Entry, type EntryBody, type Session, type SessionStore } from '@x/agent-base';
import { createLog, fold, readExisting, stamp } from './logs.js';

/** Options for `forkSession`. */
export interface ForkSessionOptions {
  /** The position of the first entry to leave out, such as a message's `id`. Default: none is left out. */
  readonly before?: number;
  /** The fork's id. Default: a random one. */
  readonly id?: string;
  /** The store for the fork. Default: the same one. */
  readonly into?: SessionStore;
}

const DENIED = 'The conversation was forked before this call, so it was denied here. It may have run in the original.';
const UNKNOWN = 'The conversation was forked during this call: outcome unknown. Check before you try it again.';

/** Copies a session up to an entry, and gives the copy's id. No call that was pending there can run in the copy. */
export async function forkSession(
  store: SessionStore,
  session: string,
  options: ForkSessionOptions = {},
): Promise<string> {
  const { entries } = await readExisting(store, session);
  const { before = entries.length, id = crypto.randomUUID(), into = store } = options;
  if (!Number.isInteger(before) || before < 1 || before > entries.length) {
    const rule = `Session "${session}" has ${entries.length} entries, so \`before\` must be from 1 to ${entries.length}`;
    throw new AgentError('invalid_input', `${rule}, and not ${before}.`);
  }
  const kept = entries.slice(0, before);
  await createLog(into, id, [...kept, ...stamp(settle(await fold(session, kept)))]);
  return id;
}

/** Ends whatever was open, even a call that was already approved: that approval was for the original. */
function settle({ entries, openCalls, approvals, questions, status }: Session): EntryBody[] {
  const ends: EntryBody[] = [
    ...[...approvals, ...questions].map(({ id }): EntryBody => ({ type: 'answer', id, answer: null })),
    ...openCalls.map(
      ({ id, started }): EntryBody => ({
        type: 'tool-result',
        callId: id,
        status: started ? 'unknown' : 'denied',
        content: [{ type: 'text', text: started ? UNKNOWN : DENIED }],
      }),
    ),
    ...undelivered(entries).map((queued): EntryBody => ({ type: 'input', source: 'user', content: [], queued })),
  ];
  return status === 'running' || status === 'paused' ? [...ends, { type: 'stop', outcome: 'cancelled' }] : ends;
}

/** The positions of input that is still queued. Left there, it would be acted on in both sessions. */
function undelivered(entries: readonly Entry[]): number[] {
  const delivered = new Set(entries.map((entry) => entry.type === 'input' && entry.queued));
  return entries.flatMap(({ type }, position) => (type === 'queued' && !delivered.has(position) ? position : []));
}
