import { copy, type Json, type JsonObject } from '../json.js';
import type { EntryOf, Question } from './entry.js';

/** What an approval's answer decides. `allow-always` holds in that session, for that tool and scope. */
export type Decision = 'allow-once' | 'allow-always' | 'deny';

/** An answer to an approval. */
export type ApprovalAnswer = {
  readonly decision: Decision;
  /** Who decided, for the log, the events and the audit. */
  readonly by?: string;
  /** The model is told this. */
  readonly reason?: string;
  /** Arguments to run in place of those that were shown. The model is told of the change. */
  readonly args?: JsonObject;
};

/** The payload of a question of the kind `approval`. */
export type ApprovalPayload = {
  readonly tool: string;
  readonly args: JsonObject;
  /** What `allow-always` would cover, such as a host. Without one it covers every call of the tool. */
  readonly scope?: string;
  /** The agent that asks, when it is a child. */
  readonly path?: string;
  /** The id of an earlier call with the same tool and arguments whose outcome is unknown. No grant covers a repeat. */
  readonly repeats?: string;
};

/** The payload as the kernel records it. `defaults` holds what the schema filled in, before any middleware. */
export type RecordedApproval = ApprovalPayload & { readonly defaults?: JsonObject };

/** A call that waits for a decision. */
export type Approval = ApprovalPayload & { readonly id: string; readonly expiresAt?: number };

/** An approval that was answered, or that expired and so has no answer. */
export type Decided = { readonly approval: Approval; readonly answer: ApprovalAnswer | undefined };

/** Begins the key of each approval that the kernel asks for a call. */
export const APPROVAL_KEY = 'approval:';

export const DECISIONS: readonly Json[] = ['allow-once', 'allow-always', 'deny'] satisfies Decision[];

export function isApproval(question: Question): boolean {
  return question.kind === 'approval';
}

export function approvalOf({ id, payload, expiresAt }: Question): Approval {
  // A copy, so that whoever shows it cannot change the log.
  const { defaults: _, ...shown } = copy(payload) as RecordedApproval;
  return { id, ...shown, ...(expiresAt !== undefined && { expiresAt }) };
}

export function grantKey(tool: string, scope: string | undefined): string {
  return JSON.stringify([tool, scope]);
}

export function hasExpired({ expiresAt }: Question, now: number): boolean {
  return expiresAt !== undefined && expiresAt <= now;
}

/** The answer that an entry gives to an approval. One that expired or was dropped has none. */
export function answerOf({ answer, by, reason, args }: EntryOf<'answer'>): ApprovalAnswer | undefined {
  return answer === null ? undefined : copy({ decision: answer as Decision, by, reason, args });
}
