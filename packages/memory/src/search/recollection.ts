import type { Fact } from '../facts/fact.js';

/** A message of an earlier conversation. */
interface RecalledMessage {
  readonly kind: 'message';
  readonly text: string;
  readonly session: string;
  /** Its position in the session's log, which is its `id` among the messages. */
  readonly position: number;
  readonly role: 'user' | 'assistant';
  /** In epoch milliseconds. */
  readonly at: number;
}

/** A fact. One that the application set has no session. */
interface RecalledFact extends Fact {
  readonly kind: 'fact';
  readonly session: string | undefined;
  readonly position: number | undefined;
}

/** One result of a search. `score` compares it with the other results of the same search. */
export type Recollection = (RecalledMessage | RecalledFact) & { readonly score: number };

/** What a search is asked. */
export interface Query {
  readonly text: string;
  readonly limit: number;
  readonly signal?: AbortSignal;
  /** The session that asks, and the positions of the messages that its model can see anyway. */
  readonly from?: { readonly session: string; readonly visible: ReadonlySet<number> };
  warn(code: string, message: string): void;
}
