import { AgentError, toAgentError } from '../error.js';
import { textOf } from '../model/message.js';
import { approvalOf, grantKey, hasExpired, isApproval } from './approval.js';
import { type Entry, type EntryBody, FORMAT_VERSION, type Question } from './entry.js';
import { Progress } from './progress.js';
import type { Session } from './session.js';
import type { AppendOptions, SessionStore } from './store.js';
import { isTemporary } from './temporary.js';
import { View } from './view.js';

/** Entries to append, or a function that decides on them, and is asked again if someone else appended first. */
export type Change = readonly EntryBody[] | (() => readonly EntryBody[]);

/** A session's entries with both folds, kept in step with its store. Without a store it lives only here. */
export class Log implements Session {
  readonly id: string;
  readonly entries: Entry[] = [];
  readonly progress = new Progress();
  readonly view = new View();
  store: SessionStore | undefined;
  #tail: Promise<unknown> = Promise.resolve();

  constructor(id: string, store?: SessionStore) {
    this.id = id;
    this.store = store;
  }

  /** Appends a change whole, after those begun before it. */
  commit(change: Change, options?: Omit<AppendOptions, 'at'>): Promise<void> {
    return this.#inTurn(async () => {
      for (;;) {
        const at = Date.now();
        const bodies = typeof change === 'function' ? change() : change;
        const entries = bodies.map((body): Entry => Object.assign({ v: FORMAT_VERSION, at }, body));
        if (entries.length === 0) return;
        const known = this.entries.length;
        if (!this.store || (await this.#write(this.store, entries, { ...options, at: known })))
          return this.#fold(entries);
        if (!(await this.#read()) || this.entries.length === known) {
          throw new AgentError('store', `Session "${this.id}" was deleted or replaced while it was in use.`);
        }
      }
    });
  }

  /** Reads what others have appended. Resolves to `false` if the stored log no longer continues this one. */
  catchUp(): Promise<boolean> {
    return this.#inTurn(() => this.#read());
  }

  /** Moves a log that lived only here into a store. */
  persist(store: SessionStore): Promise<void> {
    return this.#inTurn(async () => {
      await this.#write(store, this.entries, { at: 0, durable: true });
      this.store = store;
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#tail.then(work, work);
    this.#tail = result;
    return result;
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
    this.#fold(last ? entries.slice(1) : entries);
    return true;
  }

  #fold(entries: readonly Entry[]): void {
    for (const entry of entries) {
      if (entry.v > FORMAT_VERSION) {
        const found = `Session "${this.id}" has format ${entry.v}, and this version reads up to ${FORMAT_VERSION}`;
        throw new AgentError('newer_format', `${found}. Upgrade @x/agent-base to open it.`);
      }
      const position = this.entries.push(entry) - 1;
      this.progress.apply(entry, position);
      this.view.apply(entry, position);
    }
  }

  get temporary(): boolean {
    return isTemporary(this.id);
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
  get openCalls(): Session['openCalls'] {
    return [...this.progress.calls.values()].map(({ call, starts }) => ({ ...call, started: starts > 0 }));
  }
  get approvals(): Session['approvals'] {
    return this.#answerable().filter(isApproval).map(approvalOf);
  }
  get questions(): Session['questions'] {
    return this.#answerable().filter((question) => !isApproval(question));
  }

  #answerable(): Question[] {
    const now = Date.now();
    return [...this.progress.pending.values()].filter((question) => !hasExpired(question, now));
  }

  allows(tool: string, scope?: string): boolean {
    return this.progress.grants.has(grantKey(tool, scope));
  }

  output(callId: string): string | undefined {
    const found = this.entries.findLast((entry) => entry.type === 'tool-result' && entry.callId === callId);
    return found?.type === 'tool-result' ? (found.uncut ?? textOf(found.content)) : undefined;
  }
}

/** Reads a session as it stands. An unknown one has no entries and the status `new`. */
export async function readSession(store: SessionStore, session: string): Promise<Session> {
  const log = new Log(session, store);
  await log.catchUp();
  return log;
}
