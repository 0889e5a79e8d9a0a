import type { Entry } from './entry.js';
import type { Reducer } from './session.js';

/** The states of the reducers that a log was given, by name. */
export class States {
  /** One that was restored has no `reducer` until it is used. */
  readonly #kept = new Map<string, { readonly state: unknown; read: number; reducer?: Reducer<unknown> }>();

  /** Those that have been used in this process. */
  get reducers(): Reducer<unknown>[] {
    return [...this.#kept.values()].flatMap(({ reducer }) => reducer ?? []);
  }

  /** The position of the next entry that a reducer needs. */
  nextFor({ name }: Reducer<unknown>): number {
    return this.#kept.get(name)?.read ?? 0;
  }

  /** Brings a reducer's state up to the last of `entries`, which begin at the position `first`. */
  advance<State>(reducer: Reducer<State>, entries: readonly Entry[], first: number): State {
    const kept = this.#kept.get(reducer.name) ?? { state: reducer.initial(), read: 0 };
    // Out of the map meanwhile, so that a reducer that throws leaves no half-changed state.
    this.#kept.delete(reducer.name);
    for (; kept.read < first + entries.length; kept.read++) {
      reducer.apply(kept.state as State, entries[kept.read - first] as Entry, kept.read);
    }
    kept.reducer = reducer;
    this.#kept.set(reducer.name, kept);
    return kept.state as State;
  }

  save(): [name: string, state: unknown, read: number][] {
    return [...this.#kept].map(([name, { state, read }]) => [name, state, read]);
  }

  restore(saved: ReturnType<States['save']>): void {
    for (const [name, state, read] of saved) this.#kept.set(name, { state, read });
  }
}
