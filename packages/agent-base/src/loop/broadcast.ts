import type { AgentError } from '../error.js';
import { textOf } from '../model/message.js';
import type { Delta } from '../model/provider.js';
import { type Reply, toolCallsOf } from '../model/reply.js';
import type { Run } from './run.js';

/** Sends a step's events such that its deltas, less those discarded, always add up to the reply that is recorded. */
export class Broadcast {
  readonly #run: Run;
  #text = '';
  #showing = false;
  #reply: Reply | undefined;

  constructor(run: Run) {
    this.#run = run;
  }

  /** The text that has been streamed and not discarded. */
  get text(): string {
    return this.#text;
  }

  readonly onDelta = ({ type, text }: Delta): void => {
    if (this.#run.isAborted) return;
    if (type === 'text-delta') this.#text += text;
    if (!this.#run.hasListeners) return;
    this.#showing = true;
    this.#run.forward({ type, text, session: this.#run.log.id, path: this.#run.parent?.path });
  };

  readonly onFailure = (error: AgentError): void => {
    this.#showing = true;
    this.discard(error.message);
  };

  reply(reply: Reply): void {
    this.#reply = reply;
    if (!this.#run.hasListeners) return;
    const { content, finish, usage, model, meta } = reply;
    const text = textOf(content);
    // A provider that does not stream, or middleware that answers in its place, has sent no deltas.
    if (text !== this.#text && text !== this.#text.toWellFormed()) {
      if (this.#text) this.discard('The reply was replaced.');
      if (text) this.onDelta({ type: 'text-delta', text });
      this.#reply = reply;
    }
    this.#showing = true;
    const reasoning = textOf(content, 'reasoning');
    this.#run.emit({ type: 'reply', text, reasoning, toolCalls: toolCallsOf(reply), finish, usage, model, meta });
  }

  /** The reply to record. One that middleware made or changed is repaired, and announced in place of the last. */
  settle(given: Reply, repair: () => Reply): Reply {
    if (given.content === this.#reply?.content) return given;
    const reply = repair();
    this.discard('Middleware replaced the reply.');
    this.reply(reply);
    return reply;
  }

  discard(reason: string): void {
    if (this.#showing) this.#run.emit({ type: 'attempt-discarded', text: this.#text, reason });
    this.#text = '';
    this.#showing = false;
    this.#reply = undefined;
  }
}
