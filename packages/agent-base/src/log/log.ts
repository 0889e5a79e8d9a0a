import { AgentError, toAgentError } from '../error.js';
import { serial } from '../kit/serial.js';
import { textOf } from '../model/message.js';
import { answerOf, grantKey, isApproval } from './approval.js';
import { dueWork } from './due.js';
import { type Entry, type EntryBody, FORMAT_VERSION } from './entry.js';
import { Identity } from './identity.js';
import { Progress } from './progress.js';
import { answerable, endOf, endOfDropped, type RunEnd } from './result.js';
import type { Reducer, RunRecord, Session } from './session.js';
import type { AppendOptions, SessionStore } from './store.js';
import { isTemporary } from './temporary.js';
import { View } from './view.js';

/** Entries to append, or a function that decides on them, and is asked again if someone else appended first. */
export type Change = readonly EntryBody[] | (() => readonly EntryBody[]);

/** A session's entries with their reducers, kept in step with its store. Without a store it lives only here. */
export class Log implements Session {
  readonly id: string;
  readonly entries: Entry[] = [];
  readonly progress = new Progress();
  readonly view = new View();
  readonly identity: Identity;
  store: SessionStore | undefined;
  /** What the run that holds the lease will record as the owner, so that its first hooks see it already. */
  claimedOwner: string | undefined;
  /** Set by the run that holds the lease. */
  onHalt: (() => void) | undefined;
  readonly #inOrder = serial();
  #states: Map<string, { readonly state: unknown; read: number }> | undefined;

  constructor(id: string, store?: SessionStore) {
    this.id = id;
    this.store = store;
    this.identity = new Identity(id);
  }

  /** Appends a change whole, after those begun before it. */
  commit(change: Change, options?: Omit<AppendOptions, 'at'>): Promise<void> {
    return this.#inOrder(() => this.#append(change, options));
  }

  #append(change: Change, options: Omit<AppendOptions, 'at'> | undefined): Promise<void> | undefined {
    const at = Date.now();
    const bodies = typeof change === 'function' ? change() : change;
    const entries = bodies.map((body): Entry => Object.assign({ v: FORMAT_VERSION, at }, body));
    if (!this.store || entries.length === 0) return this.#apply(entries);
    const known = this.length;
    const conditions = { at: known, lease: options?.lease, durable: options?.durable };
    return this.#write(this.store, entries, conditions).then((isWritten) =>
      isWritten ? this.#apply(entries) : this.#readSince(known).then(() => this.#append(change, options)),
    );
  }

  async #readSince(known: number): Promise<void> {
    if ((await this.#read()) && this.length > known) return;
    throw new AgentError('store', `Session "${this.id}" was deleted or replaced while it was in use.`);
  }

  /** Reads what others have appended. Resolves to `false` if the stored log no longer continues this one. */
  catchUp(): Promise<boolean> {
    return this.#inOrder(() => this.#read());
  }

  /** Moves a log that lived only here into a store. */
  persist(store: SessionStore): Promise<void> {
    return this.#inOrder(async () => {
      await this.#write(store, this.entries, { at: 0, durable: true });
      this.store = store;
    });
  }

  async #write(store: SessionStore, entries: readonly Entry[], options: AppendOptions): Promise<boolean> {
    try {
      return await store.append(this.id, entries, options);
    } catch (thrown) {
      throw toAgentError(thrown, 'store', `Could not write to session "${this.id}"`);
    }
  }

  async #read(): Promise<boolean> {
    if (!this.store) return true;
    const last = this.entries.at(-1);
    // The overlap shows whether the session was deleted and begun again.
    const entries = await this.store.read(this.id, Math.max(0, this.entries.length - 1)).catch((thrown) => {
      throw toAgentError(thrown, 'store', `Could not read session "${this.id}"`);
    });
    if (last && (entries[0]?.at !== last.at || entries[0].type !== last.type)) return false;
    this.#apply(last ? entries.slice(1) : entries);
    return true;
  }

  #apply(entries: readonly Entry[]): undefined {
    for (const entry of entries) {
      if (entry.v > FORMAT_VERSION) {
        const found = `Session "${this.id}" has format ${entry.v}, and this version reads up to ${FORMAT_VERSION}`;
        throw new AgentError('newer_format', `${found}. Upgrade @x/agent-base to open it.`);
      }
      const position = this.entries.push(entry) - 1;
      this.progress.apply(entry, position);
      this.view.apply(entry, position);
      this.identity.apply(entry, position);
    }
    if (this.progress.halt) this.onHalt?.();
  }

  get temporary(): boolean {
    return isTemporary(this.id);
  }
  get owner(): string | undefined {
    return this.identity.owner ?? this.claimedOwner;
  }
  get parent(): string | undefined {
    return this.identity.parent;
  }
  get agent(): string | undefined {
    const queued = this.progress.agenda.runs.size > 0 ? dueWork(this.progress, -Infinity)?.run : undefined;
    return queued?.agent ?? this.identity.agent;
  }
  get length(): number {
    return this.entries.length;
  }
  get status(): Session['status'] {
    return this.progress.status;
  }
  get messages(): Session['messages'] {
    return this.view.messages;
  }
  get tokens(): number {
    return this.view.tokens;
  }
  get usage(): Session['usage'] {
    return this.progress.usage;
  }
  get run(): Session['run'] {
    return this.progress.run;
  }
  get input(): Session['input'] {
    return this.progress.input;
  }
  get text(): string {
    return this.progress.text;
  }
  get notes(): Session['notes'] {
    return this.progress.notes;
  }
  get queued(): number {
    return this.progress.inbox.size;
  }
  get queuedRuns(): Session['queuedRuns'] {
    return [...this.progress.agenda.runs.values()].map(({ entry }) => entry);
  }
  get dueAt(): number | undefined {
    return this.temporary ? undefined : dueWork(this.progress, -Infinity)?.at;
  }
  get resumes(): boolean {
    const now = Date.now();
    const due = dueWork(this.progress, now);
    return due !== undefined && due.at <= now && !due.run;
  }
  get openCalls(): Session['openCalls'] {
    return [...this.progress.calls.values()].map(({ call, starts }) => ({ ...call, started: starts > 0 }));
  }
  get approvals(): Session['approvals'] {
    return answerable(this.progress).approvals;
  }
  get questions(): Session['questions'] {
    return answerable(this.progress).questions;
  }

  allows(tool: string, scope?: string): boolean {
    return this.progress.grants.has(grantKey(tool, scope));
  }

  grant(tool: string, scope?: string): ReturnType<Session['grant']> {
    return this.progress.grants.get(grantKey(tool, scope));
  }

  answerTo(id: string): ReturnType<Session['answerTo']> {
    const found = this.progress.answered.get(id);
    if (!found) return this.progress.pending.has(id) ? undefined : null;
    return (isApproval(found.question) ? answerOf(found.entry) : found.entry.answer) ?? null;
  }

  output(callId: string): string | undefined {
    const found = this.entries.findLast((entry) => entry.type === 'tool-result' && entry.callId === callId);
    return found?.type === 'tool-result' ? (found.uncut ?? textOf(found.content)) : undefined;
  }

  findRun(key = this.identity.key): RunRecord | undefined {
    const span = key === undefined ? { from: this.run.position, to: undefined } : this.identity.spans.get(key);
    if (!span || this.status === 'new') return key === undefined ? undefined : this.#unbegunRun(key);
    const end = span.to === undefined ? endOf(this.progress, this.id) : this.#endBetween(span.from, span.to);
    return { key, position: span.from, end };
  }

  keyAt(position: number): string | undefined {
    return this.identity.keys.get(position);
  }

  /** Whether a key is taken. One whose run failed before it could begin is free again, as it is for `agent.run`. */
  hasKey(key: string): boolean {
    const { runs, dropped } = this.progress.agenda;
    return this.identity.spans.has(key) || runs.has(key) || dropped.get(key)?.entry.code === 'cancelled';
  }

  #unbegunRun(key: string): RunRecord | undefined {
    const { runs, dropped } = this.progress.agenda;
    const { entry, position = 0 } = runs.get(key) ?? dropped.get(key) ?? {};
    return entry && { key, position, end: entry.type === 'dropped' ? endOfDropped(entry, this.id) : undefined };
  }

  #endBetween(from: number, to: number): RunEnd | undefined {
    const then = new Progress();
    for (let position = from; position < to; position++) then.apply(this.entries[position] as Entry, position);
    const message = 'New input took the place of this run before it ended.';
    if (then.isUnderWay) then.apply({ v: FORMAT_VERSION, at: 0, type: 'stop', outcome: 'cancelled', message }, to);
    return endOf(then, this.id);
  }

  reduce<State>(reducer: Reducer<State>): State {
    this.#states ??= new Map();
    const kept = this.#states.get(reducer.name) ?? { state: reducer.initial(), read: 0 };
    // Out of the map meanwhile, so that a reducer that throws leaves no half-changed state.
    this.#states.delete(reducer.name);
    for (; kept.read < this.length; kept.read++) {
      reducer.apply(kept.state as State, this.entries[kept.read] as Entry, kept.read);
    }
    this.#states.set(reducer.name, kept);
    return kept.state as State;
  }
}

/** Reads a session as it stands. An unknown one has no entries and the status `new`. */
export async function readSession(store: SessionStore, session: string): Promise<Session> {
  const log = new Log(session, store);
  await log.catchUp();
  return log;
}
