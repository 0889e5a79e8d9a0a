/** Counts the model steps and effects in flight in a run and its children, so that a release can wait for them. */
export class Drain {
  /** Once set, nothing new starts. */
  isDraining = false;
  #inFlight = 0;
  #onIdle: (() => void) | undefined;

  enter(): void {
    this.#inFlight++;
  }

  leave(): void {
    if (--this.#inFlight === 0) this.#onIdle?.();
  }

  /** Resolves when nothing is in flight. Call it once. */
  begin(): Promise<void> {
    this.isDraining = true;
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#inFlight === 0) resolve();
    });
  }
}
