import { AgentError, isRecord, type SessionStore } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import { existingSessions, listRecords, mapFew, recordFolder, recordId } from '@x/sessions/kit';
import { recordEntries, valuesIn } from '../records.js';
import { checkText, type Fact, type FactSource, MAX_FACT, MAX_TOPIC, topicKey } from './fact.js';

const NOTE = 'memory.fact';
/** About what a fact takes in memory. */
export const FACT_BYTES = 2500;

/** A fact with the id of its record, and the session with which that is deleted. */
export interface StoredFact extends Fact {
  readonly id: string;
  readonly session?: string;
}

/** Does some work with an owner's facts. */
export type WithFacts = <T>(owner: string | undefined, work: (facts: OwnerFacts) => Promise<T>) => Promise<T>;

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
  #last: readonly StoredFact[] = [];

  constructor(store: SessionStore, owner: string) {
    this.#store = store;
    this.#owner = owner;
    this.#folder = recordFolder(owner, 'facts');
  }

  get bytes(): number {
    return this.#last.length * FACT_BYTES;
  }

  /** The ids of the records, which cost less than `list`: nothing is read, and no fact's session is looked for. */
  ids(): Promise<readonly string[]> {
    return listRecords(this.#store, this.#folder);
  }

  /** The facts as the store has them now, oldest first. While nothing changes, it is the same array. */
  async list(): Promise<readonly StoredFact[]> {
    const ids = await this.ids();
    const last = this.#last;
    const known = new Map(last.map((fact) => [fact.id, fact]));
    const isSame = ids.length === last.length && ids.every((id) => known.has(id));
    const found = isSame ? last : await mapFew(ids, async (id) => known.get(id) ?? this.#read(id));
    const facts = found.filter((fact) => fact !== undefined);
    const wanted = [...new Set(facts.flatMap(({ session }) => session ?? []))];
    const sessions = await existingSessions(this.#store, wanted);
    if (isSame && sessions.size === wanted.length) return last;

    facts.sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
    const sourced = facts.filter(({ session }) => session === undefined || sessions.has(session));
    const newest = new Set(new Map(sourced.map((fact) => [topicKey(fact.topic), fact])).values());
    // `store.delete` leaves a session's records behind, and a crash or a race can leave two facts on one topic.
    for (const fact of facts) if (!newest.has(fact)) await this.#store.delete(fact.id);
    this.#last = facts.filter((fact) => newest.has(fact));
    return this.#last;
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
    this.#last = this.#last.filter((fact) => fact.id !== id);
  }

  async #read(id: string): Promise<StoredFact | undefined> {
    const [{ topic, text, at, source, session } = {}] = valuesIn(await this.#store.read(id), NOTE);
    const isWhole = typeof topic === 'string' && typeof text === 'string' && Number.isFinite(at) && isRecord(source);
    return isWhole ? ({ id, topic, text, at, source, session } as unknown as StoredFact) : undefined;
  }
}
