import type { AgentEvent, Middleware, Scope } from '@x/agent-base';

/** A call that has ended, be it one that never ran. */
export type EndedCall = {
  readonly event: Extract<AgentEvent, { type: 'tool-finished' }>;
  /** The session that it is recorded under. */
  readonly session: string;
  readonly at: number;
  /** How long the tool ran in this process. */
  readonly ms: number;
};

/** What one middleware knows of the agents that use it. A parent and its child may both do so. */
export class CallWatcher {
  /** For each run that this process drives, the session that its records bear. */
  readonly #driven = new Map<string, string>();
  readonly #seen = new WeakSet<AgentEvent>();

  readonly hooks: Pick<Middleware, 'onAttach' | 'onDetach'> = {
    onAttach: (scope) => void this.#driven.set(scope.session.id, this.sessionOf(scope)),
    onDetach: ({ session }) => void this.#driven.delete(session.id),
  };

  /** The topmost session above a child that has this middleware too, or else the scope's own. */
  sessionOf(scope: Scope): string {
    return this.#stateOf(scope).session;
  }

  /**
   * Gives the call that an event ends, the first time that the event is seen. It works from events, since `wrapTool`
   * misses invalid calls and those that outer middleware refuses.
   */
  endedBy(event: AgentEvent, scope: Scope): EndedCall | undefined {
    if (event.type !== 'tool-started' && event.type !== 'tool-finished') return undefined;
    if (event.path !== undefined) {
      if (this.#seen.has(event)) return undefined;
      this.#seen.add(event);
    }
    const { session, startedAt } = this.#stateOf(scope);
    const key = event.path === undefined ? event.id : `${event.session}\0${event.id}`;
    const now = performance.now();
    if (event.type === 'tool-started') return void startedAt.set(key, now);
    const ms = Math.round(now - (startedAt.get(key) ?? now));
    startedAt.delete(key);
    return { event, session, at: Date.now(), ms };
  }

  #stateOf({ local, session: { id, parent } }: Scope): { session: string; startedAt: Map<string, number> } {
    return local(this, () => ({ session: (parent && this.#driven.get(parent)) ?? id, startedAt: new Map() }));
  }
}
