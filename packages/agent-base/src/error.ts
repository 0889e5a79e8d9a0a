import type { Usage } from './model/provider.js';
import { serialize } from './serialize.js';

/** Why something failed. Add-ons bring codes of their own. */
export type ErrorCode =
  // The model's server
  | 'auth'
  | 'quota'
  | 'rate_limit'
  | 'context_overflow'
  | 'unknown_model'
  | 'bad_request'
  | 'server'
  | 'connection'
  | 'stream'
  | 'model'
  // The model's reply
  | 'refusal'
  | 'blank_reply'
  | 'truncated'
  | 'invalid_output'
  // The run
  | 'cancelled'
  | 'max_steps'
  | 'repeating'
  | 'crash_loop'
  | 'diverged'
  // Sessions
  | 'store'
  | 'lease_lost'
  | 'released'
  | 'session_busy'
  | 'not_due'
  | 'wrong_owner'
  | 'child_session'
  | 'newer_format'
  | 'not_loaded'
  | 'unknown_session'
  | 'unknown_question'
  | 'already_answered'
  // Tool sources
  | 'tool_listing'
  | 'tool_call'
  // The application
  | 'config'
  | 'invalid_input'
  | 'unexpected'
  | (string & {});

/** What an `AgentError` may carry beside its code and message. */
export interface ErrorDetails {
  cause?: unknown;
  /** Whether the same request may succeed later. */
  retryable?: boolean;
  /** How long the server asked to wait. */
  retryAfterMs?: number;
  /** The HTTP status, where there was one. */
  status?: number;
  /** The model's real window in tokens, where a context overflow names it. */
  contextWindow?: number;
  /** The session of the run that failed, if it can be continued. */
  session?: string;
  /** What had been spent by the time of the failure. */
  usage?: Usage;
}

export const CANCELLED = { code: 'cancelled', message: 'The run was cancelled.' } as const;

const BRAND = Symbol.for('agent-works.error');

/** The one error class. `instanceof` also recognises errors from a second installed copy of the kernel. */
export class AgentError extends Error implements ErrorDetails {
  readonly code: ErrorCode;
  declare readonly retryable?: boolean;
  declare readonly retryAfterMs?: number;
  declare readonly status?: number;
  declare readonly contextWindow?: number;
  declare readonly session?: string;
  declare readonly usage?: Usage;

  constructor(code: ErrorCode, message: string, { cause, ...details }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    Object.assign(this, details);
  }

  override get name(): string {
    return 'AgentError';
  }

  /** `message` is not enumerable, so plain JSON would lose it. The cause and the stack stay out. */
  toJSON(): ErrorDetails & { name: string; code: ErrorCode; message: string } {
    return { ...this, name: this.name, code: this.code, message: this.message };
  }

  get [BRAND](): true {
    return true;
  }

  static override [Symbol.hasInstance](value: unknown): value is AgentError {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** Passes an `AgentError` through, and wraps anything else that was thrown. */
export function toAgentError(thrown: unknown, code: ErrorCode, doing: string): AgentError {
  if (thrown instanceof AgentError) return thrown;
  return new AgentError(code, `${doing}: ${messageOf(thrown)}`, { cause: thrown });
}

/** A copy with more details. Runs that share a signal or a budget share the error that was thrown, so it must not change. */
export function withDetails(error: AgentError, details: ErrorDetails): AgentError {
  const copy = new AgentError(error.code, error.message, { ...error, cause: error.cause, ...details });
  return Object.assign(copy, { stack: error.stack });
}

/** Whether a run that ends with this code goes on in another process, so that nothing of its end may be recorded. */
export function isHandOver(code: ErrorCode): boolean {
  return code === 'store' || code === 'lease_lost' || code === 'released';
}

/** A readable line for any thrown value, without a stack trace. */
export function messageOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return serialize(thrown) || 'no reason given';
  const { name, message, cause } = thrown;
  // `fetch failed` and its like say nothing without their cause.
  const detail = cause instanceof Error && !message.includes(cause.message) ? ` (${cause.message})` : '';
  return (message || name) + detail;
}
