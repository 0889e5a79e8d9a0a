import { setImmediate as breathe } from 'node:timers/promises';
import { AgentError, type SessionStore } from '@x/agent-base';
import { isTemporary, serial } from '@x/agent-base/kit';
import type { Encoder } from '@x/search/kit';
import { followOwner, mapFew, type OwnerChanges } from '@x/sessions/kit';
import { FACT_BYTES, type StoredFact } from '../facts/owner-facts.js';
import { Conversation, type Spoken } from './conversation.js';
import { Meaning, warnOfFailure } from './meaning.js';
import { MessageIndex } from './message-index.js';
import type { Query, Recollection } from './recollection.js';
import { deleteStrayVectors } from './record-vectors.js';
import { type Item, resultsOf } from './results.js';
import type { VectorStore } from './vectors.js';

export { Encoder } from '@x/search/kit';

/** A search embeds no more than this, so that a long history does not hold it up for minutes. */
const MAX_EMBEDDED = 2000;
const MAX_QUERY = 2000;
const INDEXED_BETWEEN_PAUSES = 200_000;

interface OwnerSearchOptions {
  readonly store: SessionStore;
  readonly owner: string;
  readonly listFacts: () => Promise<readonly StoredFact[]>;
  readonly encoder: Encoder | undefined;
  readonly vectors: VectorStore | undefined;
}

/** The index of one owner, in this process. Each search first brings it up to date with the store. */
export class OwnerSearch {
  readonly #options: OwnerSearchOptions;
  readonly #changes: () => Promise<OwnerChanges>;
  readonly #inOrder = serial();
  readonly #index = new MessageIndex();
  readonly #meaning: Meaning | undefined;
  /** By the index's number. What was removed leaves a gap. */
  readonly #items: (Item | undefined)[] = [];
  readonly #conversations = new Map<string, Conversation>();
  readonly #facts = new Map<string, number>();
  /** Sessions that have changed. One stays here until it has been read. */
  readonly #unread = new Set<string>();
  #characters = 0;
  #pausedAt = 0;
  #gaps = 0;
  #mayHaveStrays = true;

  constructor(options: OwnerSearchOptions) {
    const { store, owner, encoder, vectors } = options;
    this.#options = options;
    this.#changes = followOwner(store, owner);
    this.#meaning = encoder && new Meaning({ store, owner, encoder, vectors });
  }

  get bytes(): number {
    const own = 4000 + this.#characters * 2 + this.#items.length * 115 + this.#conversations.size * 600;
    return own + this.#facts.size * FACT_BYTES + this.#index.bytes + (this.#meaning?.bytes ?? 0);
  }

  /** Whether so much was removed that a new index would be much smaller. */
  get isSparse(): boolean {
    return this.#gaps > 1000 && this.#gaps * 2 > this.#items.length;
  }

  search(given: Query): Promise<Recollection[]> {
    const query = { ...given, text: given.text.slice(0, MAX_QUERY) };
    return this.#inOrder(async () => {
      await this.#update(query);
      if (this.#items.length === this.#gaps || query.text.trim() === '') return [];
      const meaning = this.#meaning;
      const closeness = await meaning?.closeness(query, MAX_EMBEDDED).catch((thrown) => warnOfFailure(thrown, query));
      if (closeness && meaning?.waiting) {
        const found = `${meaning.waiting} older passages have no vector yet, and were searched by their words alone`;
        query.warn('vectors_missing', `${found}. Each search embeds more, and memory.prepare(owner) embeds all.`);
      }
      return resultsOf(this.#items, this.#index.score(query.text, closeness, this.#visibleTo(query)), query.limit);
    });
  }

  /** Reads and embeds everything. Searches can come in between its parts. */
  async prepare(query: Query): Promise<void> {
    do {
      await this.#inOrder(async () => {
        await this.#update(query);
        if (this.#meaning?.waiting) await this.#meaning.prepare(query, MAX_EMBEDDED);
      });
    } while (this.#meaning?.waiting);
  }

  async #update({ from, signal, warn }: Query): Promise<void> {
    const { store, owner, listFacts } = this.#options;
    const { changed, deleted } = await this.#changes();
    this.#forget(deleted);
    // The store's index does not follow each step of a run, and compaction may have hidden some of this run's.
    for (const id of from ? [...changed, from.session] : changed) if (!isTemporary(id)) this.#unread.add(id);
    while (this.#unread.size > 0) {
      const replaced: string[] = [];
      const failures: unknown[] = [];
      await mapFew([...this.#unread], async (id) => {
        signal?.throwIfAborted();
        const isNew = !this.#conversations.has(id);
        try {
          if (!(await this.#read(id)) && !isNew) return void replaced.push(id);
        } catch (thrown) {
          if (!(thrown instanceof AgentError && thrown.code === 'newer_format')) return void failures.push(thrown);
          warn('newer_format', `The memory left a session out. ${thrown.message}`);
        }
        this.#unread.delete(id);
      });
      this.#forget(replaced);
      if (failures.length > 0) throw failures[0];
    }
    this.#setFacts(await listFacts());
    if (this.#mayHaveStrays) {
      // A store that is read-only can still be searched.
      await deleteStrayVectors(store, owner, this.#conversations.keys()).catch(() => {});
      this.#mayHaveStrays = false;
    }
  }

  /** Indexes a session's new messages. Gives `false` if its log is gone or was replaced. */
  async #read(id: string): Promise<boolean> {
    const conversation = this.#conversations.get(id) ?? new Conversation(id);
    const spoken = await conversation.read(this.#options.store, this.#options.owner);
    if (!spoken) return false;
    this.#conversations.set(id, conversation);
    for (const { text, position, role, at } of spoken) {
      const message = this.#index.add(text, at, conversation.messages.at(-1));
      this.#items[message] = { text, position, role, at, conversation };
      conversation.messages.push(message);
      this.#meaning?.addMessage(id, { message, position, text, at });
      this.#characters += text.length;
      if (Math.abs(this.#characters - this.#pausedAt) < INDEXED_BETWEEN_PAUSES) continue;
      this.#pausedAt = this.#characters;
      await breathe();
    }
    return true;
  }

  #setFacts(facts: readonly StoredFact[]): void {
    const present = new Set(facts.map(({ id }) => id));
    const gone = [...this.#facts].filter(([id]) => !present.has(id) && this.#facts.delete(id));
    const messages = gone.map(([, message]) => message);
    this.#remove([], messages);
    for (const fact of facts) {
      if (this.#facts.has(fact.id)) continue;
      const text = `${fact.topic}. ${fact.text}`;
      const message = this.#index.add(text, fact.at);
      this.#items[message] = { fact, at: fact.at };
      this.#facts.set(fact.id, message);
      this.#meaning?.addFact(message, text);
    }
  }

  #forget(sessions: readonly string[]): void {
    const messages = sessions.flatMap((id) => this.#conversations.get(id)?.messages ?? []);
    for (const id of sessions) this.#conversations.delete(id);
    this.#mayHaveStrays ||= sessions.length > 0;
    this.#remove(sessions, messages);
  }

  #remove(sessions: readonly string[], messages: readonly number[]): void {
    if (messages.length === 0) return;
    this.#index.remove(messages);
    this.#meaning?.forget(sessions, new Set(messages));
    for (const message of messages) {
      const item = this.#items[message];
      if (item && 'text' in item) this.#characters -= item.text.length;
      this.#items[message] = undefined;
    }
    this.#gaps += messages.length;
  }

  #visibleTo({ from }: Query): number[] {
    const messages = (from && this.#conversations.get(from.session)?.messages) ?? [];
    return messages.filter((message) => from?.visible.has((this.#items[message] as Spoken).position));
  }
}
