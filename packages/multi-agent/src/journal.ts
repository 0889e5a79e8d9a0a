import type { Scope } from '@x/agent-base';

/** Writes notes to a parent's log. Those that come while a commit is under way share the next, and so one flush. */
export class Journal {
  readonly #scope: () => Scope;
  #notes: Parameters<Scope['note']>[] = [];
  #next: Promise<void> | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(scope: () => Scope) {
    this.#scope = scope;
  }

  /** Holds a note until `commit`, so that no other commit takes a part of what belongs together. */
  readonly note: Scope['note'] = (key, value) => {
    this.#notes.push([key, value]);
  };

  commit(): Promise<void> {
    this.#next ??= this.#last.then(() => {
      const scope = this.#scope();
      this.#next = undefined;
      for (const [key, value] of this.#notes.splice(0)) scope.note(key, value);
      return scope.commit();
    });
    this.#last = this.#next.catch(() => {});
    return this.#next;
  }
}
