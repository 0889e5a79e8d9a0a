import { AgentError, type Attempt, type Reply, type Scope } from '@x/agent-base';
import type { Config } from './config.js';

/** A ticket, spent in the root's run that began at the position `run`, and a place among the live until it is closed. */
type Slot = { readonly run: number; readonly open: boolean };

const SLOT = 'multi-agent.slot:';

/** The limits that a whole tree shares. Its accounts are in the root's log, so a restart does not reset them. */
export class Tree {
  readonly config: Config;
  /** The root's newest run in this process. */
  scope: Scope;
  /** Set once the root's budget has refused a child. */
  exhausted: AgentError | undefined;
  /** By session id. */
  readonly #slots = new Map<string, Slot>();
  readonly #work = new Set<Promise<unknown>>();
  #wasPaused = false;
  #live = 0;
  #spawns = 0;
  #spent = 0;
  #reserved = 0;

  constructor(config: Config, scope: Scope) {
    this.config = config;
    this.scope = scope;
  }

  /** Follows the root into a run, and takes in what other processes have recorded. */
  bind(scope: Scope): void {
    this.scope = scope;
    this.exhausted = undefined;
    this.#wasPaused = false;
    const { id, notes, run, entries } = scope.session;
    for (const [key, slot] of notes) {
      const session = key.slice(SLOT.length);
      if (key.startsWith(`${SLOT}${id}/`) && this.#slots.get(session)?.open !== false)
        this.#slots.set(session, slot as Slot);
    }
    const slots = [...this.#slots.values()];
    this.#live = slots.filter((slot) => slot.open).length;
    this.#spawns = slots.filter((slot) => slot.run === run.position).length;
    this.#spent = 0;
    for (const entry of entries.slice(run.position)) {
      if (entry.type === 'request' && entry.path !== scope.path) this.#spent += entry.usage.input + entry.usage.output;
    }
  }

  get sessions(): string[] {
    return [...this.#slots.keys()];
  }

  isOpen(session: string): boolean {
    // Another process may have closed it while the root was paused here.
    const recorded = this.#wasPaused ? (this.scope.session.notes.get(SLOT + session) as Slot | undefined) : undefined;
    return this.#slots.get(session)?.open === true && recorded?.open !== false;
  }

  /** Holds a ticket and a place while `launch` runs, which must record them by `save`. Its failure gives both back. */
  async admit(session: string, launch: (save: () => void) => Promise<void>): Promise<void> {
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
    const slot = { run: this.scope.session.run.position, open: true };
    this.#slots.set(session, slot);
    this.#spawns++;
    this.#live++;
    try {
      await launch(() => this.scope.note(SLOT + session, slot));
    } catch (error) {
      if (this.#slots.get(session)?.open) this.#live--;
      this.#spawns--;
      this.#slots.delete(session);
      this.scope.note(SLOT + session, undefined);
      throw error;
    }
  }

  release(session: string): void {
    const slot = this.#slots.get(session);
    if (!slot?.open) return;
    const closed = { run: slot.run, open: false };
    this.#slots.set(session, closed);
    this.#live--;
    this.scope.note(SLOT + session, closed);
  }

  releaseBelow(session: string): void {
    if (this.config.maxDepth === 1) return;
    for (const other of this.#slots.keys()) if (other.startsWith(`${session}/`)) this.release(other);
  }

  /** Sends a child's request if `childMaxTokens` leaves room for it beside those in flight. */
  async spend({ tokens }: Attempt, send: () => Promise<Reply>): Promise<Reply> {
    const { childMaxTokens } = this.config;
    if (childMaxTokens === Number.POSITIVE_INFINITY) return send();
    const used = this.#spent + this.#reserved;
    if (used + tokens > childMaxTokens) {
      const found = `The children have used ${used} of their ${childMaxTokens} tokens`;
      throw new AgentError('child_max_tokens', `${found}, and this request needs about ${tokens} more.`);
    }
    this.#reserved += tokens;
    const reply = await send().finally(() => {
      this.#reserved -= tokens;
    });
    this.#spent += reply.usage.input + reply.usage.output;
    // The root may wait long for its next commit, and a crash must not forget what was spent.
    await this.scope.commit();
    return reply;
  }

  track(work: Promise<void>): void {
    this.#work.add(work);
    work.then(() => this.#work.delete(work));
  }

  /** Lets the tree work on without its root. Resolves once no agent in it is at work. */
  async pause(): Promise<void> {
    this.#wasPaused = true;
    while (this.#work.size > 0) await Promise.all(this.#work);
  }

  /** Deletes the children's sessions if the root's is about to go. */
  async tidy(): Promise<void> {
    const { session, store } = this.scope;
    if (session.temporary) await Promise.all(this.sessions.map((id) => store.delete(id)));
  }
}
