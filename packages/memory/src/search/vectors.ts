import type { SessionStore } from '@x/agent-base';
import type { Neighbour } from '@x/search/kit';

/** A part of a message that gets a vector. Its `key` follows from its session, its place and its text. */
export interface Passage {
  readonly message: number;
  readonly session: string;
  readonly key: string;
  readonly text: string;
}

/** One owner's vectors from one model. Whatever is stored for a session must be deleted with it. */
export interface OwnerVectors {
  /** An estimate of the memory that it holds. */
  readonly bytes: number;
  /** Whether vectors can be searched even if `save` failed to store them. */
  readonly searchesUnsaved: boolean;
  /** Makes those of a session's passages searchable that have a stored vector, and gives the others. */
  load(session: string, passages: readonly Passage[]): Promise<Passage[]>;
  /** Stores vectors of a session, and makes them searchable. */
  save(session: string, vectors: readonly [Passage, Float32Array][]): Promise<void>;
  /** Drops what this process holds of sessions that were deleted. */
  forget(sessions: readonly string[], messages: ReadonlySet<number>): void;
  nearest(query: Float32Array, limit: number): Promise<Neighbour[]>;
}

/** Whose vectors to open. */
export interface VectorSpace {
  readonly store: SessionStore;
  readonly owner: string;
  readonly model: string;
  readonly dimensions: number;
}

/** Where vectors are kept and searched. */
export interface VectorStore {
  open(space: VectorSpace): OwnerVectors;
}
