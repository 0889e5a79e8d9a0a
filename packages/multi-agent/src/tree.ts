import { AgentError, type Attempt, type Entry, type Reply, type Scope } from '@x/agent-base';
import { Allowance } from './allowance.js';
import type { Config } from './config.js';

/** A ticket, spent in the root's run that began at the position `run`, and a place among the live until it is closed. */
type Slot = { readonly run: number; readonly open: boolean };

const SLOT = 'multi-agent.slot:';

/** The limits that a whole tree shares. Its accounts are in the root's log, so every process counts the same. */
export class Tree {
  readonly config: Config;
  /** The root's newest run in this process. */
  scope: Scope;
  /** Set once the root's budget has refused a child. */
  exhausted: AgentError | undefined;
  /** How many agents are at work in this process. */
  working = 0;
  /** By session id. */
  readonly #slots = new Map<string, Slot>();
  #allowance: Allowance | undefined;
  #run = -1;
  #read = 0;
  #live = 0;
  #spawns = 0;
  #spent = 0;

  constructor(config: Config, scope: Scope) {
    this.config = config;
    this.scope = scope;
  }

  /** Follows the root into a run, or into another hold on the same one. */
  bind(scope: Scope): void {
    const { position } = scope.session.run;
    const isSameRun = scope.session === this.scope.session && position === this.#run;
    this.scope = scope;
    this.exhausted = undefined;
    if (isSameRun) return;
    this.#run = position;
    this.#read = position;
    this.#spent = 0;
    this.#spawns = [...this.#slots.values()].filter((slot) => slot.run === position).length;
    for (const [key, value] of scope.session.notes) this.#takeIn(key, value);
    if (this.config.childMaxTokens === Number.POSITIVE_INFINITY) return;
    this.#allowance = new Allowance(this.config.childMaxTokens, {
      spent: () => {
        this.#catchUp();
        return this.#spent;
      },
      // Not `lease_lost`, which a child would take for the loss of its own.
      save: () =>
        this.scope.commit().catch((cause) => Promise.reject(new AgentError('store', cause.message, { cause }))),
    });
  }

  get sessions(): string[] {
    this.#catchUp();
    return [...this.#slots.keys()];
  }

  isOpen(session: string): boolean {
    this.#catchUp();
    return this.#slots.get(session)?.open === true;
  }

  /** Holds a ticket and a place while `launch` runs, which must record them by `save`. Its failure gives both back. */
  async admit(session: string, launch: (save: (note: Scope['note']) => void) => Promise<void>): Promise<void> {
    this.#catchUp();
    // A crash can fall between the root's record and that of a parent further down.
    if (this.#slots.has(session)) return launch(() => {});
    const { maxConcurrency, maxSpawns } = this.config;
    if (this.#spawns >= maxSpawns) {
      throw new AgentError('max_spawns', `This run has spawned its ${maxSpawns} agents. Give the task to a live one.`);
    }
    if (this.#live >= maxConcurrency) {
      throw new AgentError(
        'max_concurrency',
        `${maxConcurrency} agents are live, which is the limit. Close one first.`,
      );
    }
    const slot = { run: this.#run, open: true };
    this.#set(session, slot);
    try {
      await launch((note) => note(SLOT + session, slot));
    } catch (error) {
      this.#catchUp();
      this.#set(session, undefined);
      this.scope.note(SLOT + session, undefined);
      throw error;
    }
  }

  release(session: string): void {
    if (!this.isOpen(session)) return;
    const closed = { ...(this.#slots.get(session) as Slot), open: false };
    this.#set(session, closed);
    this.scope.note(SLOT + session, closed);
  }

  releaseBelow(session: string): void {
    if (this.config.maxDepth === 1) return;
    for (const other of this.sessions) if (other.startsWith(`${session}/`)) this.release(other);
  }

  /** Sends a child's request within `childMaxTokens`. */
  spend(attempt: Attempt, send: (attempt: Attempt) => Promise<Reply>): Promise<Reply> {
    return this.#allowance ? this.#allowance.spend(attempt, send) : send(attempt);
  }

  #set(session: string, slot: Slot | undefined): void {
    const before = this.#slots.get(session);
    this.#live += Number(slot?.open === true) - Number(before?.open === true);
    this.#spawns += Number(slot?.run === this.#run) - Number(before?.run === this.#run);
    if (slot) this.#slots.set(session, slot);
    else this.#slots.delete(session);
  }

  /** Takes in what this and other processes have recorded, reading each entry once. */
  #catchUp(): void {
    const { session, path } = this.scope;
    for (; this.#read < session.entries.length; this.#read++) {
      const entry = session.entries[this.#read] as Entry;
      if (entry.type === 'note') this.#takeIn(entry.key, entry.value);
      else if (entry.type === 'request' && entry.path !== path) this.#spent += entry.usage.input + entry.usage.output;
    }
  }

  #takeIn(key: string, value: unknown): void {
    if (!key.startsWith(SLOT)) return;
    const child = key.slice(SLOT.length);
    // A copy of a session has the original's notes, and what was closed here may not be in the log yet.
    if (child.startsWith(`${this.scope.session.id}/`) && this.#slots.get(child)?.open !== false)
      this.#set(child, value as Slot | undefined);
  }
}
