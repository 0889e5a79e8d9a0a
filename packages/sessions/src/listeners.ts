/** Listeners by topic. A topic with none takes no memory. */
export class Listeners<Value> {
  readonly #groups = new Map<string, Set<(value: Value) => void>>();

  get topics(): string[] {
    return [...this.#groups.keys()];
  }

  get isEmpty(): boolean {
    return this.#groups.size === 0;
  }

  has(topic: string): boolean {
    return this.#groups.has(topic);
  }

  /** Gives a function that removes the listener, and says whether that left the topic with none. */
  add(topic: string, listener: (value: Value) => void): () => boolean {
    const own = (value: Value): void => listener(value);
    const group = this.#groups.get(topic) ?? new Set();
    this.#groups.set(topic, group.add(own));
    return () => group.delete(own) && group.size === 0 && this.#groups.delete(topic);
  }

  /** A listener that throws must fail neither the append that it was called for nor the other listeners. */
  tell(topic: string, value: Value): void {
    for (const listener of [...(this.#groups.get(topic) ?? [])]) {
      try {
        listener(value);
      } catch (thrown) {
        process.emitWarning(`A listener to a session threw: ${thrown}`, { code: 'SESSION_LISTENER' });
      }
    }
  }
}
