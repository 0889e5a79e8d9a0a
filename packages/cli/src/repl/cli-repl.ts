import type { CliReplOptions } from './options.js';

/** A conversation with an agent in a terminal. Without one, it takes each line of its input in turn. */
export class CliRepl {
  readonly #options: CliReplOptions;

  constructor(options: CliReplOptions) {
    this.#options = options;
  }

  /** Resolves when the user leaves. */
  async start(): Promise<void> {
    const { Conversation } = await import('./conversation.js');
    await new Conversation(this.#options).run();
  }
}
