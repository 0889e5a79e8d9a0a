import { type AgentEvent, abortable } from '@x/agent-base';

/** Knows from a run's events whether any of its children is in the middle of a call. */
export class CallsInHand {
  readonly #bySession = new Map<string, Set<string>>();
  #onNone = (): void => {};

  hear(event: AgentEvent): void {
    const { session, path, type } = event;
    if (path === undefined) return;
    const calls = this.#bySession.get(session);
    if (type === 'tool-started') this.#bySession.set(session, (calls ?? new Set<string>()).add(event.id));
    if (type === 'tool-finished') calls?.delete(event.id);
    // A call that asks a question does not finish, but its run pauses.
    if (type === 'run-finished' || calls?.size === 0) this.#bySession.delete(session);
    if (this.#bySession.size === 0) this.#onNone();
  }

  /** Resolves at the first moment when none is, or when `signal` aborts. */
  async ended(signal: AbortSignal): Promise<void> {
    if (this.#bySession.size === 0) return;
    const none = new Promise<void>((resolve) => {
      this.#onNone = resolve;
    });
    await abortable(none, signal).catch(() => {});
  }
}
