import { AgentError, type Attempt, abortable, type Parent, type Reply, type Scope } from '@x/agent-base';
import { reservations, usageOfReply } from '@x/agent-base/kit';
import type { Config } from './config.js';
import { type Roster, rosterOf, SLOT } from './roster.js';

type Drain = NonNullable<Parent['drain']>;

/**
 * The limits that a whole tree shares. They are counted in the root's log, so every process counts the same.
 * It also counts the children's work in flight, which the root's newest run waits for before it is released.
 */
export class Tree implements Drain {
  readonly config: Config;
  /** The root's newest run in this process. */
  scope: Scope;
  /** What the root's run must fail with: its budget has refused a child, or a child's store has failed. */
  fault: AgentError | undefined;
  /** How many agents are at work in this process. */
  working = 0;
  readonly #onFault: (() => void) | undefined;
  readonly #launching = new Set<string>();
  readonly #reservations = reservations();
  #rootDrain: Drain | undefined;
  #inFlight = 0;
  /** Estimated tokens of this run, from servers that report no usage. */
  #unreported = 0;

  constructor(config: Config, scope: Scope, onFault?: () => void) {
    this.config = config;
    this.scope = scope;
    this.#onFault = onFault;
  }

  get isDraining(): boolean {
    return this.#rootDrain?.isDraining === true;
  }

  enter(): void {
    this.#inFlight++;
    this.#rootDrain?.enter();
  }

  leave(): void {
    this.#inFlight--;
    this.#rootDrain?.leave();
  }

  /** Tells the root that its run must fail. */
  readonly fail = (error: AgentError): void => {
    this.fault ??= error;
    this.#onFault?.();
  };

  /** Attaches the tree to the root's run that this process now drives. */
  attach(scope: Scope): void {
    if (scope.session.run.position !== this.scope.session.run.position) this.#unreported = 0;
    this.scope = scope;
    this.fault = undefined;
    const { drain } = scope.child('');
    for (let moved = 0; moved < this.#inFlight; moved++) {
      drain?.enter();
      this.#rootDrain?.leave();
    }
    this.#rootDrain = drain;
  }

  get roster(): Roster {
    return rosterOf(this.scope);
  }

  /** The session of every child that there has been. */
  sessions(): string[] {
    return [...this.scope.session.notes.keys()].flatMap((key) => (key.startsWith(SLOT) ? key.slice(SLOT.length) : []));
  }

  /** Counts a new child against the limits while `launch` runs, which must call `noteSlot` and commit the root's notes. */
  async admit(session: string, launch: (noteSlot: () => void) => Promise<void>): Promise<void> {
    // A crash can fall between the root's record and that of a parent further down.
    if (this.scope.session.notes.has(SLOT + session)) return launch(() => {});
    const { maxConcurrency: most, maxSpawns } = this.config;
    const { spawns, openCount, open } = this.roster;
    const reaches = (count: number, limit: number): boolean =>
      count + this.#launching.size >= limit && count + [...this.#launching].filter((id) => !open[id]).length >= limit;
    if (reaches(spawns, maxSpawns))
      throw new AgentError('max_spawns', `This run has spawned its ${maxSpawns} agents. Give the task to a live one.`);
    if (reaches(openCount, most))
      throw new AgentError('max_concurrency', `${most} agents are live, which is the limit. Close one first.`);
    this.#launching.add(session);
    try {
      await launch(() => this.#noteSlot(session, { open: true }));
    } catch (error) {
      if (this.roster.open[session]) await this.#record([session], undefined).catch(() => {});
      throw error;
    } finally {
      this.#launching.delete(session);
    }
  }

  /** Records that a child's descendants are closed, and with `itself`, that the child is. */
  close(session: string, { itself }: { itself: boolean }): Promise<void> | undefined {
    const { open } = this.roster;
    const closed = this.config.maxDepth > 1 ? Object.keys(open).filter((id) => id.startsWith(`${session}/`)) : [];
    if (itself && open[session]) closed.push(session);
    return closed.length > 0 ? this.#record(closed, { open: false }) : undefined;
  }

  /** Sends a child's request within `childMaxTokens`. */
  async spend(attempt: Attempt, send: (attempt: Attempt) => Promise<Reply>): Promise<Reply> {
    const most = this.config.childMaxTokens;
    const { request, release } = await this.#reservations.reserve(attempt, {
      left: () => ({ tokens: most - this.roster.tokens - this.#unreported, usd: Number.POSITIVE_INFINITY }),
      refuse(needs, left) {
        const found = `The children have used ${most - left.tokens} of their ${most} tokens`;
        return new AgentError('child_max_tokens', `${found}, and this request may need ${needs.tokens}.`);
      },
    });
    try {
      const reply = await abortable(send({ ...attempt, request }), attempt.signal);
      const { input, output } = usageOfReply(attempt, reply);
      this.#unreported += input + output - reply.usage.input - reply.usage.output;
      return reply;
    } finally {
      // The usage counts once it is in the log.
      await this.#commit().finally(release);
    }
  }

  /** A child can spawn or close its own while the root is paused, so these notes are kept. */
  #noteSlot(session: string, slot: { open: boolean } | undefined): void {
    this.scope.note(SLOT + session, slot, { keep: true });
  }

  #record(sessions: readonly string[], slot: { open: boolean } | undefined): Promise<void> {
    for (const session of sessions) this.#noteSlot(session, slot);
    return this.#commit();
  }

  /** Never rejects with `lease_lost`, which a child would take for the loss of its own lease. */
  #commit(): Promise<void> {
    return this.scope.commit().catch((cause) => Promise.reject(new AgentError('store', cause.message, { cause })));
  }
}
