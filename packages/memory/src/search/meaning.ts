import { AgentError, messageOf, type SessionStore } from '@x/agent-base';
import { digest } from '@x/agent-base/kit';
import { closenessOf, type Encoder, quantize, VectorSet, warnOfEmbedder } from '@x/search/kit';
import { mapFew } from '@x/sessions/kit';
import type { Query } from './recollection.js';
import { RecordVectors } from './record-vectors.js';
import type { OwnerVectors, Passage, VectorStore } from './vectors.js';

/** Small models read about 256 tokens. A longer message gets several vectors, and past the last counts by its words. */
const PASSAGE_LENGTH = 1000;
const MAX_PASSAGES = 8;
const NEIGHBOURS = 200;

interface Unembedded {
  readonly message: number;
  readonly position: number;
  readonly text: string;
  readonly at: number;
}

interface Opened {
  readonly stored: OwnerVectors;
  readonly facts: VectorSet;
}

/** What `Meaning` works with. */
export interface MeaningOptions {
  readonly store: SessionStore;
  readonly owner: string;
  readonly encoder: Encoder;
  readonly vectors: VectorStore | undefined;
}

/** The vectors of one owner's messages and facts. They are made when a search needs them, and never during a turn. */
export class Meaning {
  readonly #options: MeaningOptions;
  /** By session, the passages that cannot be searched yet, and the time of the newest. */
  readonly #waiting = new Map<string, { passages: Passage[]; at: number }>();
  #waitingCount = 0;
  /** Facts are few and are often replaced, so their vectors are not stored. */
  readonly #facts = new Map<number, string>();
  #opened: Opened | undefined;

  constructor(options: MeaningOptions) {
    this.#options = options;
  }

  get bytes(): number {
    return this.#waitingCount * 150 + (this.#opened ? this.#opened.stored.bytes + this.#opened.facts.bytes : 0);
  }

  /** How many passages have no vector yet. */
  get waiting(): number {
    return this.#waitingCount;
  }

  addMessage(session: string, { message, position, text, at }: Unembedded): void {
    const waiting = this.#waiting.get(session) ?? { passages: [], at };
    this.#waiting.set(session, Object.assign(waiting, { at }));
    for (let start = 0; start < Math.min(text.length, PASSAGE_LENGTH * MAX_PASSAGES); start += PASSAGE_LENGTH) {
      const part = text.slice(start, start + PASSAGE_LENGTH);
      if (part.trim() === '') continue;
      waiting.passages.push({ message, session, text: part, key: digest(session, `${position}.${start}`, part) });
      this.#waitingCount++;
    }
  }

  addFact(message: number, text: string): void {
    this.#facts.set(message, text);
  }

  forget(sessions: readonly string[], messages: ReadonlySet<number>): void {
    for (const session of sessions) this.#keepWaiting(session, () => []);
    for (const message of messages) this.#facts.delete(message);
    if (sessions.length > 0) this.#opened?.stored.forget(sessions, messages);
    this.#opened?.facts.remove(messages);
  }

  /** Embeds up to `most` waiting passages, newest first, and gives the closeness of the messages nearest to the query. */
  async closeness(query: Query, most: number): Promise<Map<number, number>> {
    const { asked, stored, facts } = await this.#open(query);
    const unsaved = await this.#embedWaiting({ stored, facts }, most, query.signal);
    if (unsaved)
      query.warn('vectors_not_saved', `Some vectors could not be stored, and will be made again: ${unsaved}`);
    const nearest = await stored.nearest(asked, NEIGHBOURS).catch(unreadable);
    return closenessOf([...nearest, ...facts.nearest(asked, NEIGHBOURS / 20)]);
  }

  /** Embeds and stores up to `most` waiting passages, or rejects. */
  async prepare(query: Query, most: number): Promise<void> {
    const unsaved = await this.#embedWaiting(await this.#open(query), most, query.signal);
    if (unsaved) throw new AgentError('store', `Some vectors could not be stored: ${unsaved}`);
  }

  /** Embeds the query first, since its vector tells the model's dimensions. */
  async #open({ text, signal }: Query): Promise<Opened & { readonly asked: Float32Array }> {
    const { store, owner, encoder, vectors } = this.#options;
    const asked = await encoder.query(text.slice(0, PASSAGE_LENGTH), signal);
    const space = { store, owner, model: encoder.id, dimensions: asked.length };
    this.#opened ??= { stored: vectors?.open(space) ?? new RecordVectors(space), facts: new VectorSet(asked.length) };
    return { asked, ...this.#opened };
  }

  /** Gives the reason, if some vectors could not be stored. */
  async #embedWaiting({ stored, facts }: Opened, most: number, signal?: AbortSignal): Promise<string | undefined> {
    const { encoder } = this.#options;
    const newFacts = Array.from(this.#facts, ([message, text]) => ({ message, text }));
    for await (const batch of encoder.documents(newFacts, signal)) {
      for (const [{ message }, vector] of batch) if (this.#facts.delete(message)) facts.add(message, quantize(vector));
    }
    // Each is awaited, so that none goes on after a failure has let the next search in.
    const failures = await mapFew([...this.#waiting], ([session, { passages }]) =>
      stored.load(session, passages).then(
        (missing) => this.#keepWaiting(session, () => missing),
        (thrown) => [thrown],
      ),
    );
    for (const failure of failures) if (failure) unreadable(failure[0]);
    const newestFirst = [...this.#waiting.values()].sort((a, b) => b.at - a.at);
    const due = newestFirst.flatMap(({ passages }) => passages.toReversed()).slice(0, most);
    let unsaved: string | undefined;
    for await (const batch of encoder.documents(due, signal)) {
      for (const session of new Set(batch.map(([passage]) => passage.session))) {
        const own = batch.filter(([passage]) => passage.session === session);
        await stored.save(session, own).catch((thrown) => {
          unsaved = messageOf(thrown);
        });
        if (unsaved && !stored.searchesUnsaved) return unsaved;
        // They were taken from the end.
        this.#keepWaiting(session, (passages) => passages.slice(0, -own.length));
      }
    }
    return unsaved;
  }

  #keepWaiting(session: string, keep: (passages: Passage[]) => Passage[]): undefined {
    const waiting = this.#waiting.get(session);
    if (!waiting) return;
    const kept = keep(waiting.passages);
    this.#waitingCount += kept.length - waiting.passages.length;
    waiting.passages = kept;
    if (kept.length === 0) this.#waiting.delete(session);
  }
}

function unreadable(cause: unknown): never {
  throw new AgentError('store', `The stored vectors could not be read: ${messageOf(cause)}`, { cause });
}

/** Reports that a search went on by words alone, and whether the store or the embedder failed. A cancelled search throws instead. */
export function warnOfFailure(thrown: unknown, query: Query): undefined {
  const isStore = thrown instanceof AgentError && thrown.code === 'store' && !query.signal?.aborted;
  if (isStore) query.warn('vectors_not_read', `This search went by words alone. ${thrown.message}`);
  else warnOfEmbedder(thrown, query);
}
