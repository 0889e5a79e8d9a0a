import { type Agent, type AgentEvent, drive, type Entry, type Json, type RunHandle, type Session } from '@x/agent-base';
import type { ChatAccess } from './options.js';
import type { Draft } from './projection.js';

/** With the session's lease held: begins the run and gives true, or finds that there is nothing to do. */
export type Begin = (handle: RunHandle) => Promise<boolean>;

/** A run in this process. It belongs to no request, and keeps state, not a queue, so a slow client costs nothing. */
export class LiveRun {
  /** The log as it grows, once the lease is held. */
  entries: readonly Entry[] | undefined;
  draft: Draft | undefined;
  /** The newest report of each running call. Each is a new object, as a tool may report one value that it changes. */
  readonly progress = new Map<string, { toolCallId: string; progress: Json }>();
  hasEnded = false;
  failure: unknown;
  /** Settles when the run has begun, or was not needed. */
  readonly begun: Promise<boolean>;
  /** Resolves when the lease is given up. It never rejects. */
  readonly ended: Promise<void>;
  readonly #controller = new AbortController();
  readonly #listeners = new Set<() => void>();
  #draftIsWhole = false;

  constructor(agent: Agent, { session, context }: ChatAccess, begin: Begin) {
    const { signal } = this.#controller;
    const opened = agent.open({ session, context, signal, onEvent: (event) => this.#hear(event) });
    this.begun = opened.then((handle) => {
      this.entries = handle.scope.session.entries;
      return begin(handle);
    });
    this.ended = this.#drive(agent, opened);
  }

  cancel(): void {
    this.#controller.abort();
  }

  /** Calls `listener` on each change, and returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async #drive(agent: Agent, opened: Promise<RunHandle>): Promise<void> {
    try {
      if (await this.begun) await drive(await opened);
    } catch (thrown) {
      if (!this.#controller.signal.aborted) this.failure = thrown;
      // `useChat` sends no answer for a reply that was interrupted, so an approval left open could not be given.
      else await opened.then((handle) => denyPending(agent, handle.scope.session)).catch(() => {});
    }
    await opened.then(
      (handle) => handle.close(),
      () => {},
    );
    this.draft = undefined;
    this.hasEnded = true;
    for (const listener of this.#listeners) listener();
  }

  #hear(event: AgentEvent): void {
    // A child's words are not the answer. Its approvals come through the log.
    if (event.path) return;
    if (event.type === 'text-delta' || event.type === 'reasoning-delta') {
      if (!this.draft || this.#draftIsWhole) this.draft = { position: this.entries?.length ?? 0, deltas: [] };
      this.#draftIsWhole = false;
      this.draft.deltas.push(event);
    } else if (event.type === 'reply') this.#draftIsWhole = true;
    else if (event.type === 'attempt-discarded') this.draft = undefined;
    else if (event.type === 'tool-progress')
      this.progress.set(event.id, { toolCallId: event.id, progress: event.progress });
    else if (event.type === 'tool-finished') this.progress.delete(event.id);
    for (const listener of this.#listeners) listener();
  }
}

async function denyPending(agent: Agent, session: Session): Promise<void> {
  await Promise.allSettled(session.approvals.map(({ id }) => agent.answer(session.id, id, 'deny')));
}
