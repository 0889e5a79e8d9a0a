import type { View } from '../log/view.js';
import type { Message } from '../model/message.js';
import { digest } from '../text.js';

interface Shown {
  readonly message: Message;
  readonly digest: string;
  /** Where it stands, and in which revision of the view. */
  index: number;
  edits: number;
}

/** Messages that the model sees during one run only. Each stays where it first appeared, to keep the prefix. */
export class Ephemeral {
  readonly #shown = new Map<string, Shown>();

  show(text: string): void {
    if (this.#shown.has(text) || text.trim() === '') return;
    const message: Message = { role: 'user', content: [{ type: 'text', text: text.toWellFormed() }] };
    this.#shown.set(text, { message, digest: digest(text), index: 0, edits: -1 });
  }

  /** Places the messages that are new or whose place an edit took. The marks let the log tell when one has gone. */
  place({ messages, edits }: View): string[] {
    if (this.#shown.size === 0) return [];
    return [...this.#shown.values()].map((shown) => {
      if (shown.edits !== edits) Object.assign(shown, { index: messages.length, edits });
      return `${shown.index}:${shown.digest}`;
    });
  }

  /** Whether a request's messages hold every one of these, unchanged. */
  areIn(messages: readonly Message[]): boolean {
    return this.#shown.size === 0 || [...this.#shown.values()].every(({ message }) => messages.includes(message));
  }

  /** A copy of the view's messages with these among them. */
  merge(view: View): Message[] {
    const messages: Message[] = view.messages.slice();
    if (this.#shown.size === 0) return messages;
    return insertShown(messages, [...this.#shown.values()]);
  }
}

/** Puts ephemeral messages into `messages`, each at its index, but never between a reply and its results. */
export function insertShown<M extends Message>(messages: M[], shown: readonly { message: M; index: number }[]): M[] {
  for (const { message, index } of shown.toReversed()) {
    let at = index;
    while (messages[at]?.role === 'tool') at++;
    messages.splice(at, 0, message);
  }
  return messages;
}
