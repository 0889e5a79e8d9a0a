import type { Json } from '../json.js';
import type { Answers } from '../log/progress.js';
import type { CallModelOptions } from '../model/call-model.js';
import type { LlmProvider, ModelRequest } from '../model/provider.js';

export type Eventually<T> = T | Promise<T>;

/** Runs the inner middleware and then the kernel's own work, with some fields of the context changed. */
export type Next<Changes, Result> = (changes?: Partial<Changes>) => Promise<Result>;

/** A hook round some work. It may call `next` once, twice or not at all. */
export type Wrap<Context, Changes, Result> = (context: Context, next: Next<Changes, Result>) => Eventually<Result>;

/** The bounds of a run. */
export interface Limits {
  /** Model steps in one run. Default 50. */
  readonly maxSteps: number;
  /** Steps in a row that may bring no new pair of call and result. Default 8. */
  readonly maxStaleSteps: number;
  /** Further attempts after a retryable fault, a blank reply or an answer that does not fit `output`. Default 3. */
  readonly retries: number;
  /** Characters of a tool's output that the model is shown. Default 50,000. */
  readonly maxToolOutput: number;
  /** How long an approval or question waits. Default: for ever, or 24 hours in a run with no session. */
  readonly questionTimeoutMs: number;
}

/** What a tool does to the world. One that declares nothing counts as neither read-only nor idempotent. */
export interface ToolAnnotations {
  /** It changes nothing, so it may run again after a crash. */
  readonly readOnly?: boolean;
  /** A second run with the same `idempotencyKey` adds no effect, so it may run again after a crash. */
  readonly idempotent?: boolean;
  /** It may destroy something, so it asks for approval unless `needsApproval` says otherwise. */
  readonly destructive?: boolean;
  /** It reaches outside the application, as the web does. */
  readonly openWorld?: boolean;
  /** It runs commands of the caller's choosing, so it is never served without authentication. */
  readonly runsCommands?: boolean;
  /**
   * It acts only on its own run: on notes, on the model's view, and through children and nested calls, which middleware
   * sees. An eval runs it for real, and answers the calls inside it.
   */
  readonly internal?: boolean;
}

/** What `wrapTool` can change for one call. */
export interface CallPlan {
  /** Validated, with the schema's defaults. Replacements are checked too, and an approval shows and binds to them. */
  readonly args: unknown;
  /** Overrides the tool's own rule on whether to ask first. */
  readonly approval?: 'ask' | 'skip';
  /** What the tool reports its progress to. It sends a `tool-progress` event. */
  readonly progress: (progress: Json) => void;
}

/** Options of a scope's `callModel`. */
export interface SideRequestOptions extends CallModelOptions {
  /** What it is for, such as `summary`. An agent's own steps have the purpose `step`. */
  readonly purpose: string;
  /** Default: the agent's model. */
  readonly model?: LlmProvider;
}

/** A question to ask. */
export interface Ask {
  /** Default `question`. The kind `approval` needs `{ tool, args }` as its payload. */
  readonly kind?: string;
  readonly payload?: Json;
  /** After this time, in epoch milliseconds, the answer is `null`. */
  readonly expiresAt?: number;
  /** The name of an event that answers it, as `{ event, data }`. One that came earlier answers it at once. */
  readonly event?: string;
  /** New input does not end the wait: the call ends, and a worker wakes the model when the event or the time comes. */
  readonly lasts?: boolean;
}

/** What a step or a call can use to wait, with no timeout and no live promise, for an answer from any process. */
export interface Asking {
  /** The answers to what this step or call has asked. */
  readonly answers: Answers;
  /** Return this to wait. Once all its questions are answered, the step or call is entered again from the top. */
  ask(key: string, question?: Ask): undefined;
}

/** One attempt at one request. */
export interface Attempt {
  readonly model: LlmProvider;
  readonly request: ModelRequest;
  readonly purpose: string;
  /** The estimated size of the request. */
  readonly tokens: number;
  readonly signal: AbortSignal;
  /** The agent that makes it, when that is a child. */
  readonly path?: string;
}
