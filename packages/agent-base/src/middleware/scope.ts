import type { ErrorCode } from '../error.js';
import type { AgentEvent } from '../events.js';
import type { Json } from '../json.js';
import type { Edit } from '../log/entry.js';
import type { Answers } from '../log/progress.js';
import type { Session } from '../log/session.js';
import type { SessionStore } from '../log/store.js';
import type { AgentOptions } from '../loop/config.js';
import type { CallModelOptions } from '../model/call-model.js';
import type { LlmProvider, ModelRequest } from '../model/provider.js';
import type { Reply } from '../model/reply.js';
import type { Tool } from '../tools/tool.js';

/**
 * What middleware and tools can see and decide. Decisions (`note`, `nudge`, `edit`, `stop`, `ask`) are committed
 * together with the input, reply or result that they were made for, so a crash keeps all of them or none.
 */
export interface Scope<Context = unknown> {
  readonly session: Session;
  /** The application's own value for this run. It is never stored or sent. */
  readonly context: Context;
  readonly signal: AbortSignal;
  readonly model: LlmProvider;
  readonly store: SessionStore;
  /** What the agent was created with, for middleware that derives a child from it. */
  readonly agent: AgentOptions;
  /** Set in a child's run, as in `root/researcher`. */
  readonly path?: string;

  /** Sets a value in `session.notes`, or with `undefined` removes it. Begin the key with your own name. */
  note(key: string, value: Json | object | undefined): void;
  /** Adds a message for the model, which makes the run go on. */
  nudge(text: string, options?: { readonly pinned?: boolean }): undefined;
  /** Changes what the model sees. */
  edit(edit: Edit): void;
  /** Ends the run with this error once the step is recorded. The session can be resumed. */
  stop(code: ErrorCode, message: string): undefined;
  /** Commits the decisions made so far, without waiting for the step. */
  commit(): Promise<void>;

  /** Reads what other processes have appended. Resolves to `false` if the session is gone. */
  refresh(): Promise<boolean>;
  /** Shows the model a message for the rest of this run without storing it. The same text is shown once. */
  show(text: string): void;
  /** Sends a `custom` event. */
  emit(name: string, data: Json): void;
  /** Sends a `warning` event. */
  warn(code: string, message: string): void;
  /** Makes a side request, which passes `wrapRequest` and counts in the usage, but stays out of the conversation. */
  callModel(request: ModelRequest, options: SideRequestOptions): Promise<Reply>;
  /** Every tool of the agent and its middleware, before `wrapStep` narrows them. */
  availableTools(): Promise<readonly Tool[]>;
  /** The tools that the model was last offered, or before any step, all of them. */
  offeredTools(): Promise<readonly Tool[]>;
  /** The `parent` option for the run of a child with this name. */
  child(name: string): Parent;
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
  readonly expiresAt?: number;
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

/** What ties a child's run to its parent's: events go up, and requests pass the parent's `wrapRequest`. */
export interface Parent {
  readonly path: string;
  /** Cancels the child too. */
  readonly signal?: AbortSignal;
  emit(event: AgentEvent): void;
  request(attempt: Attempt, send: (attempt: Attempt) => Promise<Reply>): Promise<Reply>;
}
