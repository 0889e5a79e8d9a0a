import { AgentError, toAgentError } from '../error.js';
import { serial } from '../kit/serial.js';
import { textOf } from '../model/message.js';
import { answerOf, grantKey } from './approval.js';
import { dueWork } from './due.js';
import { type Entry, type EntryBody, type EntryOf, FORMAT_VERSION, toEntries } from './entry.js';
import { Identity } from './identity.js';
import { isSameEntry, LoadedEntries, type Saving } from './loaded.js';
import { Progress } from './progress.js';
import { answerable, endOf, endOfDropped, endOfEarlier, type RunEnd } from './result.js';
import type { Needs, Reducer, RunRecord, Session } from './session.js';
import { States } from './states.js';
import type { AppendOptions, SessionStore } from './store.js';
import { isTemporary } from './temporary.js';
import { View } from './view.js';

/** Entries to append, or a function that decides on them, and is asked again if someone else appended first. */
export type Change = readonly EntryBody[] | (() => readonly EntryBody[]);

/** A session's entries with their reducers, kept in step with its store. Without a store it lives only here. */
export class Log implements Session {
  readonly id: string;
  readonly temporary: boolean;
  readonly loaded = new LoadedEntries();
  readonly progress = new Progress();
  readonly view = new View();
  readonly identity: Identity;
  store: SessionStore | undefined;
  /** What the run that holds the lease will record as the owner, so that its first hooks see it already. */
  claimedOwner: string | undefined;
  /** Set by the run that holds the lease. It is given the entries of each append. */
  onAppend: ((entries: readonly Entry[]) => void) | undefined;
  readonly states = new States();
  /** Set once code has counted on old entries without loading them. Such a session is always read whole. */
  needsAll = false;
  readonly saved: Saving = { first: 0, size: 0, checkedSize: 0, checkedEdits: 0 };
  readonly #inOrder = serial();
  #isLoadedOnPurpose = false;

  constructor(id: string, store?: SessionStore) {
    this.id = id;
    this.temporary = isTemporary(id);
    this.store = store;
    this.identity = new Identity(id);
  }

  /** Appends a change whole, after those begun before it. */
  commit(change: Change, options?: Omit<AppendOptions, 'at'>): Promise<void> {
    return this.#inOrder(() => this.#append(change, options));
  }

  #append(change: Change, options: Omit<AppendOptions, 'at'> | undefined): Promise<void> | undefined {
    const entries = toEntries(typeof change === 'function' ? change() : change);
    if (!this.store || entries.length === 0) return this.apply(entries);
    const known = this.length;
    const conditions = { at: known, lease: options?.lease, durable: options?.durable };
    return this.#write(this.store, entries, conditions).then((isWritten) =>
      isWritten ? this.apply(entries) : this.#readSince(known).then(() => this.#append(change, options)),
    );
  }

  async #readSince(known: number): Promise<void> {
    if ((await this.#read()) && this.length > known) return;
    throw this.#replaced();
  }

  /** Reads what others have appended. Resolves to `false` if the stored log no longer continues this one. */
  catchUp(): Promise<boolean> {
    return this.#inOrder(() => this.#read());
  }

  /** Moves a log that lived only here into a store. */
  persist(store: SessionStore): Promise<void> {
    return this.#inOrder(async () => {
      await this.#write(store, this.loaded.list, { at: 0, durable: true });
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
    const last = this.loaded.list.at(-1);
    // The overlap shows whether the session was deleted and begun again.
    const entries = await this.#readFrom(this.store, Math.max(0, this.length - 1));
    if (last && !isSameEntry(entries[0], last)) return false;
    this.apply(last ? entries.slice(1) : entries);
    return true;
  }

  #readFrom(store: SessionStore, position: number): Promise<readonly Entry[]> {
    return store.read(this.id, position).catch((thrown) => {
      throw toAgentError(thrown, 'store', `Could not read session "${this.id}"`);
    });
  }

  async load(needs?: Needs): Promise<void> {
    const { from = Infinity, run, output, reducers = [] }: Needs = needs ?? { from: 0 };
    const { loaded, states, store } = this;
    if (from <= 0) this.#isLoadedOnPurpose = this.saved.wasLoaded = true;
    if (loaded.first === 0 || !store) return;
    await this.#inOrder(async () => {
      const span = run === undefined ? undefined : this.identity.spans.get(run);
      const wanted = output !== undefined && this.#hasOldResult(output) ? 0 : Math.max(0, from);
      const first = Math.min(loaded.first, wanted, span?.to === undefined ? Infinity : span.from);
      const start = Math.min(first, ...reducers.map((reducer) => states.nextFor(reducer)));
      if (start === loaded.first) return;
      const entries = await this.#readFrom(store, start);
      if (!isSameEntry(entries[loaded.first - start], loaded.list[0])) throw this.#replaced();
      const older = entries.slice(0, loaded.first - start);
      for (const reducer of reducers) states.advance(reducer, older, start);
      if (start < first) this.saved.isBehind = true;
      loaded.prepend(first, older.slice(first - start));
    });
  }

  #replaced(): AgentError {
    return new AgentError('store', `Session "${this.id}" was deleted or replaced while it was in use.`);
  }

  #notLoaded(what: string, fix: string): AgentError {
    this.needsAll = true;
    return new AgentError('not_loaded', `Session "${this.id}" is long, so ${what} not loaded. ${fix} first.`);
  }

  /** Takes entries that are in the store. */
  apply(entries: readonly Entry[]): undefined {
    for (const entry of entries) {
      if (entry.v > FORMAT_VERSION) {
        const found = `Session "${this.id}" has format ${entry.v}, and this version reads up to ${FORMAT_VERSION}`;
        throw new AgentError('newer_format', `${found}. Upgrade @x/agent-base to open it.`);
      }
      const position = this.loaded.first + this.loaded.list.push(entry) - 1;
      this.progress.apply(entry, position);
      this.view.apply(entry, position);
      this.identity.apply(entry, position);
    }
    this.onAppend?.(entries);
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
    return this.loaded.end;
  }
  get entries(): readonly Entry[] {
    if (this.loaded.first > 0) throw this.#notLoaded('its old entries are', 'Await session.load()');
    this.needsAll ||= !this.#isLoadedOnPurpose;
    return this.loaded.list;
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
    return (found.isApproval ? answerOf(found.entry) : found.entry.answer) ?? null;
  }

  slice(from = this.loaded.first, to = this.length): readonly Entry[] {
    const { first, list } = this.loaded;
    if (from < first) throw this.#notLoaded(`entry ${from} is`, 'Await session.load({ from })');
    return list.slice(from - first, Math.max(0, to - first));
  }

  output(callId: string): string | undefined {
    const found = this.#resultOf(callId);
    if (found) return found.uncut ?? textOf(found.content);
    if (this.#hasOldResult(callId)) throw this.#notLoaded('that output is', 'Await session.load({ output })');
  }

  #resultOf(callId: string): EntryOf<'tool-result'> | undefined {
    return this.loaded.list.findLast(
      (entry): entry is EntryOf<'tool-result'> => entry.type === 'tool-result' && entry.callId === callId,
    );
  }

  #hasOldResult(callId: string): boolean {
    const hasEnded = this.view.callIds.has(callId) && !this.progress.calls.has(callId);
    return this.loaded.first > 0 && hasEnded && !this.#resultOf(callId);
  }

  findRun(key = this.identity.key): RunRecord | undefined {
    const span = key === undefined ? { from: this.run.position, to: undefined } : this.identity.spans.get(key);
    if (!span || this.status === 'new') return key === undefined ? undefined : this.#unbegunRun(key);
    const { from, to } = span;
    if (to === undefined) return { key, position: from, end: endOf(this.progress, this.id) };
    const endOfSpan = () => this.#endBetween(from, to);
    return {
      key,
      position: from,
      get end() {
        return endOfSpan();
      },
    };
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
    if (from < this.loaded.first) throw this.#notLoaded('that run is', 'Await session.load({ run })');
    return endOfEarlier(this.slice(from, to), from, this.id);
  }

  reduce<State>(reducer: Reducer<State>): State {
    if (this.states.nextFor(reducer) < this.loaded.first) {
      const fix = "List it in a middleware's `reducers`, or await session.load({ reducers })";
      throw this.#notLoaded(`the state of "${reducer.name}" is`, fix);
    }
    return this.states.advance(reducer, this.loaded.list, this.loaded.first);
  }
}
