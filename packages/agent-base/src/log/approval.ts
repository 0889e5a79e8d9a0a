import { copy, type Json, type JsonObject } from '../json.js';
import type { Question } from './entry.js';

/** An answer to an approval. `allow-always` holds in that session, for that tool and scope. */
export type Decision = 'allow-once' | 'allow-always' | 'deny';

/** The payload of a question of the kind `approval`. */
export type ApprovalPayload = {
  readonly tool: string;
  readonly args: JsonObject;
  /** What `allow-always` would cover, such as a host. Without one it covers every call of the tool. */
  readonly scope?: string;
  /** The agent that asks, when it is a child. */
  readonly path?: string;
};

/** A call that waits for a decision. */
export type Approval = ApprovalPayload & { readonly id: string; readonly expiresAt?: number };

export const DECISIONS: readonly Json[] = ['allow-once', 'allow-always', 'deny'] satisfies Decision[];

export function isApproval(question: Question): boolean {
  return question.kind === 'approval';
}

export function approvalOf({ id, payload, expiresAt }: Question): Approval {
  // A copy, so that whoever shows it cannot change the log.
  return { id, ...(copy(payload) as ApprovalPayload), ...(expiresAt !== undefined && { expiresAt }) };
}

export function grantKey(tool: string, scope: string | undefined): string {
  return JSON.stringify([tool, scope]);
}

export function hasExpired({ expiresAt }: Question, now: number): boolean {
  return expiresAt !== undefined && expiresAt <= now;
}
