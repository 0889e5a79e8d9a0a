import { type Entry, type SessionStore, textOf } from '@x/agent-base';
import { Identity } from '@x/agent-base/kit';
import { FORK_NOTE } from '@x/sessions/kit';

/** A message that can be searched. */
export interface Spoken {
  readonly text: string;
  readonly position: number;
  readonly role: 'user' | 'assistant';
  readonly at: number;
}

/** Reads what was said in one session, a part at a time. */
export class Conversation {
  readonly id: string;
  /** The numbers that the index gave its messages. */
  readonly messages: number[] = [];
  isFork = false;
  #isLeftOut = false;
  readonly #userPositions: number[] = [];
  #length = 0;
  #last: Pick<Entry, 'at' | 'type'> | undefined;

  constructor(id: string) {
    this.id = id;
  }

  /** The messages since the last call, or nothing if the log is gone, or what was read from it no longer holds. */
  async read(store: SessionStore, owner: string): Promise<Spoken[] | undefined> {
    if (this.#isLeftOut) return [];
    const from = Math.max(0, this.#length - 1);
    const entries = await store.read(this.id, from);
    const [first] = entries;
    if (!first || (this.#last && (first.at !== this.#last.at || first.type !== this.#last.type))) return undefined;
    if (!this.#last) {
      const identity = new Identity(this.id);
      for (const [position, entry] of entries.entries()) identity.apply(entry, position);
      // The log decides whose it is, and not the index that led here.
      if (identity.owner !== owner) return undefined;
      // A child's input is a model's and not the user's, and what it found is in its parent's conversation.
      this.#isLeftOut = identity.parent !== undefined;
      if (this.#isLeftOut) return [];
    }
    const rewritten = rewritesIn(entries.slice(this.#length - from));
    if (rewritten.size > 0 && this.#userPositions.some((position) => rewritten.has(position))) return undefined;
    const spoken: Spoken[] = [];
    for (let position = this.#length; position < from + entries.length; position++) {
      const entry = entries[position - from] as Entry;
      if (entry.type === 'note' && entry.key === FORK_NOTE) this.isFork = true;
      // Tool results and middleware's messages stay out, so that a page cannot come back as something that was said.
      if (entry.type !== 'reply' && !(entry.type === 'input' && entry.source === 'user')) continue;
      const role = entry.type === 'reply' ? 'assistant' : 'user';
      if (role === 'user') this.#userPositions.push(position);
      const text = (role === 'user' && rewritten.get(position)) || textOf(entry.content);
      if (text.trim()) spoken.push({ text, position, role, at: entry.at });
    }
    const { at, type } = entries.at(-1) as Entry;
    this.#last = { at, type };
    this.#length = from + entries.length;
    return spoken;
  }
}

/** The new texts by position. What an edit masked, or a provider's filter refused, must not come back by a search. */
function rewritesIn(entries: readonly Entry[]): Map<number, string> {
  const rewrites = entries.flatMap((entry) => (entry.type === 'edit' && entry.edit.rewrite) || []);
  return new Map(rewrites.filter(({ text }) => text.trim()).map(({ id, text }) => [id, text]));
}
