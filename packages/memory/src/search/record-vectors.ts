import type { SessionStore } from '@x/agent-base';
import { type Neighbour, quantize, VectorSet } from '@x/search/kit';
import { existingSessions, listRecords, recordFolder, recordId, recordSource, sourceTag } from '@x/sessions/kit';
import { recordEntries, valuesIn } from '../records.js';
import type { OwnerVectors, Passage, VectorSpace } from './vectors.js';

const NOTE = 'memory.vectors';

/** How far a session's record was read, and its vectors for messages that this process has yet to read. */
interface Cursor {
  length: number;
  readonly early: Map<string, string>;
}

/** Keeps vectors in the session store, in one record for each session and model, and searches them in this process. */
export class RecordVectors implements OwnerVectors {
  readonly searchesUnsaved = true;
  readonly #space: VectorSpace;
  readonly #folder: string;
  readonly #set: VectorSet;
  readonly #cursors = new Map<string, Cursor>();

  constructor(space: VectorSpace) {
    this.#space = space;
    this.#folder = recordFolder(space.owner, 'vectors');
    this.#set = new VectorSet(space.dimensions);
  }

  get bytes(): number {
    return this.#set.bytes + this.#cursors.size * 300;
  }

  async load(session: string, passages: readonly Passage[]): Promise<Passage[]> {
    const { early } = await this.#read(session);
    return passages.filter(({ message, key }) => {
      const bytes = Buffer.from(early.get(key) ?? '', 'base64');
      early.delete(key);
      if (bytes.length !== this.#space.dimensions) return true;
      this.#set.add(message, new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length));
      return false;
    });
  }

  async save(session: string, embedded: readonly [Passage, Float32Array][]): Promise<void> {
    const { store, owner } = this.#space;
    const id = this.#idOf(session);
    const vectors: Record<string, string> = {};
    for (const [{ message, key }, vector] of embedded) {
      const bytes = quantize(vector);
      this.#set.add(message, bytes);
      vectors[key] = Buffer.from(bytes.buffer).toString('base64');
    }
    // Another process may have appended, or the record may be gone. If that goes on, the next process embeds again.
    for (let tries = 0; tries < 3; tries++) {
      const cursor = this.#cursors.get(session) ?? (await this.#read(session));
      const at = cursor.length;
      const entries = recordEntries(NOTE, { vectors }, at === 0 ? { owner, session } : undefined);
      if (await store.append(id, entries, { at })) {
        cursor.length += entries.length;
        break;
      }
      if ((await this.#read(session)).length === at) this.#cursors.delete(session);
    }
    // The session may have been deleted while the embedder worked. A later deletion finds the record.
    if ((await existingSessions(store, [session])).size === 0) await store.delete(id);
  }

  forget(sessions: readonly string[], messages: ReadonlySet<number>): void {
    for (const session of sessions) this.#cursors.delete(session);
    this.#set.remove(messages);
  }

  async nearest(query: Float32Array, limit: number): Promise<Neighbour[]> {
    return this.#set.nearest(query, limit);
  }

  #idOf(session: string): string {
    return recordId(this.#folder, session, `${this.#space.model}/${this.#space.dimensions}`);
  }

  async #read(session: string): Promise<Cursor> {
    const cursor = this.#cursors.get(session) ?? { length: 0, early: new Map() };
    const entries = await this.#space.store.read(this.#idOf(session), cursor.length);
    for (const { vectors } of valuesIn(entries, NOTE)) {
      for (const [key, vector] of Object.entries(vectors ?? {})) cursor.early.set(key, String(vector));
    }
    cursor.length += entries.length;
    this.#cursors.set(session, cursor);
    return cursor;
  }
}

/** Deletes an owner's vectors whose session is gone, which `store.delete` or a crash can leave behind. */
export async function deleteStrayVectors(store: SessionStore, owner: string, known: Iterable<string>): Promise<void> {
  const ids = await listRecords(store, recordFolder(owner, 'vectors'));
  const tags = new Set(ids.length > 0 ? Array.from(known, sourceTag) : []);
  for (const id of ids) {
    if (tags.has(recordSource(id))) continue;
    const [start] = await store.read(id);
    const session = start?.type === 'start' ? start.parent : undefined;
    if (session === undefined || (await existingSessions(store, [session])).size === 0) await store.delete(id);
  }
}
