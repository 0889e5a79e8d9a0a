import type { ErrorCode, ErrorDetails } from '../error.js';
import type { Json, JsonObject } from '../json.js';
import type { Part, ReplyPart, ToolCallPart } from '../model/message.js';
import type { Finish, ReplyMeta, ToolSpec, Usage } from '../model/provider.js';
import type { Sent } from './sent.js';

/** The version of the entries that this kernel writes. */
export const FORMAT_VERSION = 2;

/** How a run ended, or that it paused. */
export type Outcome = 'completed' | 'paused' | 'failed' | 'out-of-steps' | 'cancelled';

/**
 * How a call ended. After `invalid` and `denied` it did not run. After `interrupted` it did no harm that running it
 * again would add to. After `unknown` it may or may not have had its effect.
 */
export type ToolStatus = 'ok' | 'error' | 'invalid' | 'denied' | 'interrupted' | 'unknown';

/** Something that a run waits for. An approval is a question of the kind `approval`. */
export interface Question {
  readonly id: string;
  /** The asker's own name for it, under which the answer comes back. */
  readonly key: string;
  readonly kind: string;
  readonly payload: Json;
  /** The call that waits. Without one, the whole run does. */
  readonly callId?: string;
  /** After this time, in epoch milliseconds, the answer is `null`. */
  readonly expiresAt?: number;
  /** The name of an event that answers it, as `{ event, data }`. One that came earlier answers it at once. */
  readonly event?: string;
  /** New input does not end the wait: the call ends, and a worker wakes the model when the event or the time comes. */
  readonly lasts?: boolean;
}

/** A change to what the model sees. The log keeps everything, and pinned messages stay. */
export interface Edit {
  /** Who made it and why, such as `compaction`. */
  readonly reason: string;
  /** Message ids. A reply and its results go only when all are named. `'all'` also takes pinned messages. */
  readonly hide?: readonly number[] | 'all';
  /** New text for user and tool messages, which keep their place. */
  readonly rewrite?: readonly { readonly id: number; readonly text: string }[];
  /** Stands where the last hidden message did. */
  readonly summary?: string;
}

/** What a failure keeps beside its code and message, so that another process reads the same error. */
type StoredDetails = Pick<ErrorDetails, 'status' | 'retryable' | 'retryAfterMs' | 'contextWindow'>;

/** What the log can record. docs/log-format.md describes each. */
export type EntryBody = Readonly<
  | { type: 'start'; key?: string; owner?: string; parent?: string; agent?: string }
  | { type: 'resume' }
  | { type: 'release' }
  | { type: 'queued'; when: 'step' | 'end'; content: readonly Part[] }
  | {
      type: 'queued-run';
      key: string;
      content?: readonly Part[];
      owner?: string;
      agent?: string;
      wait?: Question;
      held?: boolean;
    }
  | { type: 'dropped'; key: string; code: ErrorCode; message: string }
  | { type: 'event'; name: string; data: Json; key?: string }
  | { type: 'input'; source: 'user' | 'nudge'; content: readonly Part[]; queued?: number; pinned?: boolean }
  | {
      type: 'setup';
      instructions: string;
      tools: readonly string[];
      digest: string;
      tokens: number;
      shown: string[];
      definitions?: readonly ToolSpec[];
      shared?: string;
    }
  | {
      type: 'request';
      purpose: string;
      model: string;
      usage: Usage;
      ms: number;
      error?: ErrorCode;
      message?: string;
      path?: string;
      meta?: ReplyMeta;
      sent?: Sent;
    }
  | { type: 'reply'; content: readonly ReplyPart[]; finish: Finish; model?: string; tokens?: number; serial?: string[] }
  | { type: 'partial'; text: string }
  | { type: 'call'; call: ToolCallPart; parentCall: string }
  | { type: 'tool-start'; callId: string; repeatable: boolean; args?: JsonObject }
  | {
      type: 'tool-result';
      callId: string;
      status: ToolStatus;
      content: readonly Part[];
      digest?: string;
      uncut?: string;
      threw?: boolean;
      pinned?: boolean;
      parentCall?: string;
      json?: boolean;
    }
  | { type: 'question'; question: Question; reenters?: boolean }
  | { type: 'answer'; id: string; answer: Json; by?: string; reason?: string; args?: JsonObject; event?: number }
  | { type: 'edit'; edit: Edit }
  | { type: 'note'; key: string; value?: Json }
  | { type: 'halt'; code: ErrorCode; message: string }
  | { type: 'stop'; outcome: Outcome; code?: ErrorCode; message?: string; details?: StoredDetails }
  | { type: 'damaged' }
>;

/** One record of a session's log: a body, its format version and its time in epoch milliseconds. */
export type Entry = EntryBody & { readonly v: number; readonly at: number };

/** The entries of one type. */
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

/** Gives each body this kernel's format version and the present time. */
export function toEntries(bodies: readonly EntryBody[]): Entry[] {
  const at = Date.now();
  return bodies.map((body) => Object.assign({ v: FORMAT_VERSION, at }, body));
}
