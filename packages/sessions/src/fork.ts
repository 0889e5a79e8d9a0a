import { AgentError, type Entry, type EntryBody, FORMAT_VERSION, type Session, type SessionStore } from '@x/agent-base';
import { checkOptions, Identity, toEntries } from '@x/agent-base/kit';
import { advance, emptyState, FORK_NOTE } from './indexing/state.js';
import { createLog, readExisting, sessionOf } from './logs.js';

/** Options for `forkSession`. */
export interface ForkSessionOptions {
  /** The position of the first entry to leave out, such as a message's `id`. Default: none is left out. */
  readonly before?: number;
  /** The fork's id. Default: a random one. */
  readonly id?: string;
  /** The store for the fork. Default: the same one. */
  readonly into?: SessionStore;
}

const LEFT_OUT = 'sessions.left-out';
const DENIED = 'The conversation was forked before this call, so it was denied here. It may have run in the original.';
const UNKNOWN = 'The conversation was forked during this call: outcome unknown. Check before you try it again.';

/**
 * Copies a session up to an entry, and gives the copy's id. No call that was pending there can run in the copy.
 * The copy has the original's owner, and neither its parent nor the keys of its runs.
 */
export async function forkSession(
  store: SessionStore,
  session: string,
  options: ForkSessionOptions = {},
): Promise<string> {
  checkOptions('forkSession()', options, ['before', 'id', 'into']);
  const { entries, owner } = await readExisting(store, session);
  const { before = entries.length, id = crypto.randomUUID(), into = store } = options;
  if (!Number.isInteger(before) || before < 1 || before > entries.length) {
    const rule = `Session "${session}" has ${entries.length} entries, so \`before\` must be from 1 to ${entries.length}`;
    throw new AgentError('invalid_input', `${rule}, and not ${before}.`);
  }
  const kept = entries.slice(0, before).map((entry) => detached(entry, id, owner));
  const needsOwner = owner !== undefined && !kept.some(({ type }) => type === 'start');
  if (needsOwner) kept.push(...toEntries([{ type: 'start', owner }]));
  const origin: EntryBody = { type: 'note', key: FORK_NOTE, value: { session, before } };
  await createLog(into, id, [...kept, ...toEntries([origin, ...settle(await sessionOf(id, kept))])]);
  return id;
}

/** An entry without its key, parent or queued work. With a key, a message that is sent to the fork again would be taken for done. */
function detached(entry: Entry, id: string, owner: string | undefined): Entry {
  if (entry.type === 'start') {
    const { key: _key, parent: _parent, ...start } = entry;
    return owner === undefined ? start : { ...start, owner };
  }
  // The original acts on these. An empty note keeps the place.
  if (entry.type === 'queued-run' || entry.type === 'event')
    return { v: entry.v, at: entry.at, type: 'note', key: LEFT_OUT };
  return entry.type === 'note' && entry.v === 1 && identifies(entry, id) ? { ...entry, v: FORMAT_VERSION } : entry;
}

/** Whether the kernel takes a key or a parent from this note of format 1, which it does from no later note. */
function identifies(note: Entry, id: string): boolean {
  const identity = new Identity(id);
  identity.apply(note, 0);
  if (identity.parent !== undefined) return true;
  // Other notes give their key to the run that follows.
  const run = toEntries([{ type: 'start' }, { type: 'input', source: 'user', content: [] }]);
  for (const [index, entry] of run.entries()) identity.apply({ ...entry, v: 1 }, index + 1);
  return identity.key !== undefined;
}

/** Ends whatever was open, even a call that was already approved: that approval was for the original. */
function settle({ id, entries, openCalls, status }: Session): EntryBody[] {
  const { calls, questions, inbox } = advance(emptyState(id), entries);
  const started = new Set(entries.map((entry) => entry.type === 'tool-start' && entry.callId));
  for (const call of openCalls) started[call.started ? 'add' : 'delete'](call.id);
  // A nested call ends before the call that made it.
  const paths = Object.values(calls).map(({ path }) => path);
  const ends: EntryBody[] = [
    ...Object.values(questions).map(({ id }): EntryBody => ({ type: 'answer', id, answer: null })),
    ...paths.sort((a, b) => b.length - a.length).map((path) => closing(path, started)),
    // Left in the queue, input would be acted on in both sessions.
    ...inbox.map((queued): EntryBody => ({ type: 'input', source: 'user', content: [], queued })),
  ];
  return status === 'running' || status === 'paused' ? [...ends, { type: 'stop', outcome: 'cancelled' }] : ends;
}

function closing(path: readonly string[], started: ReadonlySet<unknown>): EntryBody {
  const callId = path.at(-1) as string;
  const [status, text] = started.has(callId) ? (['unknown', UNKNOWN] as const) : (['denied', DENIED] as const);
  return { type: 'tool-result', callId, status, content: [{ type: 'text', text }], parentCall: path.at(-2) };
}
