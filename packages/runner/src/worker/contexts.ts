import { openSession, type SessionStore } from '@x/agent-base';

interface Given {
  readonly key: string | undefined;
  readonly context: unknown;
  isWritten: boolean;
}

/** The contexts that callers gave an `onDemand` runner, until their sessions are idle. */
export class Contexts {
  readonly #store: SessionStore;
  readonly #given = new Map<string, Given[]>();

  constructor(store: SessionStore) {
    this.#store = store;
  }

  readonly keep = (session: string, key: string | undefined, context: unknown, writing: Promise<unknown>): void => {
    const one = { key, context, isWritten: false };
    this.#given.set(session, [...(this.#given.get(session) ?? []), one]);
    writing.then(
      () => (one.isWritten = true),
      () => this.#remove(session, [one]),
    );
  };

  has(session: string): boolean {
    return this.#given.has(session);
  }

  /** The context of the caller who asked for the session's next work, or else the newest. */
  async find(session: string): Promise<unknown> {
    if (!this.#given.has(session)) return undefined;
    const log = await openSession(this.#store, session);
    const queued = log.resumes ? undefined : log.queuedRuns.find(({ content }) => content);
    const given = this.#given.get(session) ?? [];
    const key = queued?.key ?? log.findRun()?.key;
    const isAsker = (one: Given) => one.key === key || (!queued && one.key === undefined);
    return (given.findLast(isAsker) ?? given.at(-1))?.context;
  }

  /** Gives a function that forgets the contexts whose work is in the session's log by now. */
  mark(session: string): () => void {
    const given = this.#given.get(session)?.filter(({ isWritten }) => isWritten) ?? [];
    return () => this.#remove(session, given);
  }

  #remove(session: string, gone: readonly Given[]): void {
    const left = this.#given.get(session)?.filter((one) => !gone.includes(one)) ?? [];
    if (left.length > 0) this.#given.set(session, left);
    else this.#given.delete(session);
  }
}
