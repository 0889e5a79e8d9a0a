import { AgentError, isRecord, type SessionStore } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import { existingSessions, listRecords, mapFew, recordFolder, recordId } from '@x/sessions/kit';
import { recordEntries, valuesIn } from '../records.js';
import { checkText, type Fact, type FactSource, MAX_FACT, MAX_TOPIC, topicKey } from './fact.js';

const NOTE = 'memory.fact';

/** A fact with the id of its record, and the session with which that is deleted. */
export interface StoredFact extends Fact {
  readonly id: string;
  readonly session?: string;
}

interface NewFact extends Pick<StoredFact, 'topic' | 'text' | 'session'> {
  readonly source: FactSource;
  /** Saving again with the same key adds nothing. */
  readonly key: string;
}

/** An owner's facts. Each is a record that never changes, so deleting a fact or its session takes the text away. */
export class OwnerFacts {
  readonly #store: SessionStore;
  readonly #owner: string;
  readonly #folder: string;
  readonly #inOrder = serial();
  #known = new Map<string, StoredFact>();

  constructor(store: SessionStore, owner: string) {
    this.#store = store;
    this.#owner = owner;
    this.#folder = recordFolder(owner, 'facts');
  }

  get bytes(): number {
    return this.#known.size * 1500;
  }

  /** The facts as the store has them now, oldest first. */
  async list(): Promise<StoredFact[]> {
    const ids = await listRecords(this.#store, this.#folder);
    if (ids.length + this.#known.size === 0) return [];
    const found = ids.every((id) => this.#known.has(id))
      ? ids.map((id) => this.#known.get(id))
      : await mapFew(ids, async (id) => this.#known.get(id) ?? this.#read(id));
    const facts = found.filter((fact) => fact !== undefined).sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
    const sessions = await existingSessions(this.#store, [...new Set(facts.flatMap(({ session }) => session ?? []))]);
    const sourced = facts.filter(({ session }) => session === undefined || sessions.has(session));
    const newest = new Set(new Map(sourced.map((fact) => [topicKey(fact.topic), fact])).values());
    // `store.delete` leaves a session's records behind, and a crash or a race can leave two facts on one topic.
    for (const fact of facts) if (!newest.has(fact)) await this.#store.delete(fact.id);
    const kept = facts.filter((fact) => newest.has(fact));
    this.#known = new Map(kept.map((fact) => [fact.id, fact]));
    return kept;
  }

  /** Saves a fact, and gives the one that it replaced. */
  async set({ topic, text, source, session, key }: NewFact, maxFacts: number): Promise<StoredFact | undefined> {
    checkText({ topic }, MAX_TOPIC);
    checkText({ text }, MAX_FACT);
    return this.#inOrder(async () => {
      const id = recordId(this.#folder, session, key);
      const facts = await this.list();
      if (facts.some((fact) => fact.id === id)) return undefined;
      const old = facts.find((fact) => topicKey(fact.topic) === topicKey(topic));
      if (!old && facts.length >= maxFacts) {
        throw new AgentError('memory_full', `There are already ${facts.length} facts. Replace or remove one first.`);
      }
      // The newer fact must win even if another machine's clock is ahead.
      const at = Math.max(Date.now(), (old?.at ?? 0) + 1);
      const value = { topic: topic.trim(), text: text.trim(), at, source, ...(session !== undefined && { session }) };
      await this.#store.append(id, recordEntries(NOTE, value, { owner: this.#owner, session }), {
        at: 0,
        durable: true,
      });
      if (old) await this.#remove(old);
      return old;
    });
  }

  /** Deletes the fact on a topic, and gives it. */
  async delete(topic: string): Promise<StoredFact | undefined> {
    checkText({ topic }, MAX_TOPIC);
    return this.#inOrder(async () => {
      const old = (await this.list()).find((fact) => topicKey(fact.topic) === topicKey(topic));
      if (old) await this.#remove(old);
      return old;
    });
  }

  async #remove({ id }: StoredFact): Promise<void> {
    await this.#store.delete(id);
    this.#known.delete(id);
  }

  async #read(id: string): Promise<StoredFact | undefined> {
    const [{ topic, text, at, source, session } = {}] = valuesIn(await this.#store.read(id), NOTE);
    const isWhole = typeof topic === 'string' && typeof text === 'string' && Number.isFinite(at) && isRecord(source);
    return isWhole ? ({ id, topic, text, at, source, session } as unknown as StoredFact) : undefined;
  }
}
