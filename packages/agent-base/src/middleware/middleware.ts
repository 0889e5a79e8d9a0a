import type { AgentError } from '../error.js';
import type { AgentEvent, RunResult } from '../events.js';
import type { Outcome } from '../log/entry.js';
import type { Part } from '../model/message.js';
import type { LlmProvider, ModelSettings } from '../model/provider.js';
import type { Reply } from '../model/reply.js';
import type { ToolResult } from '../tools/result.js';
import type { Tool } from '../tools/tool.js';
import type { Asking, Attempt, Scope } from './scope.js';

type Eventually<T> = T | Promise<T>;

/** A value, or a function that is asked for it again before each model step. */
export type PerStep<T, Context = unknown> = T | ((scope: Scope<Context>) => Eventually<T>);

/** Runs the inner middleware and then the kernel's own work, with some fields of the context changed. */
export type Next<Changes, Result> = (changes?: Partial<Changes>) => Promise<Result>;

/** Input from the user, on its way into the log. */
export interface InputContext<Context = unknown> extends Scope<Context> {
  readonly content: readonly Part[];
}

/** What `wrapStep` can change for one step. */
export interface StepPlan {
  readonly model: LlmProvider;
  readonly instructions: string;
  /** Can be narrowed, but not added to. A tool that is not offered does not run. */
  readonly tools: readonly Tool[];
  readonly settings: ModelSettings;
}

/** One model step. The messages that it will send are `session.messages`. */
export interface StepContext<Context = unknown> extends Scope<Context>, StepPlan, Asking {}

/** One attempt at a request: a step's, a retry, a side request or a child's. */
export interface RequestContext<Context = unknown> extends Scope<Context>, Attempt {}

/** What `wrapTool` can change for one call. */
export interface CallPlan {
  /** Already validated. Replacements are trusted, and an approval shows and binds to them. */
  readonly args: unknown;
  /** Overrides the tool's own rule on whether to ask first. */
  readonly approval?: 'ask' | 'skip';
}

/** One call of a known tool with valid arguments. */
export interface CallContext<Context = unknown> extends Scope<Context>, CallPlan, Asking {
  readonly callId: string;
  readonly tool: Tool;
}

/** How a run ended or paused. */
export interface RunEnd {
  readonly outcome: Outcome;
  readonly result?: RunResult;
  readonly error?: AgentError;
}

/** The one way to extend an agent. The first in `use` is the outermost. A hook that throws fails the run. */
export interface Middleware<Context = unknown> {
  readonly name?: string;
  /** Added after the agent's own. */
  readonly instructions?: PerStep<string | undefined, Context>;
  readonly tools?: PerStep<readonly Tool<never, Context>[], Context>;
  /** Gives instructions and tools that take the place of the agent's own, or nothing. The first to give any wins. */
  readonly standIn?: (scope: Scope<Context>) => Pick<Middleware<Context>, 'instructions' | 'tools'> | undefined;

  /** Wraps input, steering and follow-ups. Return no parts to drop one. */
  readonly wrapInput?: (
    input: InputContext<Context>,
    next: Next<{ content: readonly Part[] }, readonly Part[]>,
  ) => Eventually<readonly Part[]>;
  /**
   * Wraps a model step, with its retries. An edit or nudge made before `next` is committed by it, and is in the
   * request. There is no reply when a middleware has asked, stopped, or nudged in place of one.
   */
  readonly wrapStep?: (
    step: StepContext<Context>,
    next: Next<StepPlan, Reply | undefined>,
  ) => Eventually<Reply | undefined>;
  /** Wraps every attempt at every request, those of children too. */
  readonly wrapRequest?: (
    attempt: RequestContext<Context>,
    next: Next<Pick<Attempt, 'model' | 'request' | 'signal'>, Reply>,
  ) => Eventually<Reply>;
  /** Wraps a call, with its approval. There is no result while the call waits for an answer. */
  readonly wrapTool?: (
    call: CallContext<Context>,
    next: Next<CallPlan, ToolResult | undefined>,
  ) => Eventually<ToolResult | undefined>;

  /** Called when a run starts or resumes. */
  readonly onStart?: (scope: Scope<Context>) => Eventually<void>;
  /** Called when a run has ended or paused. A failure here is only a warning. */
  readonly onEnd?: (scope: Scope<Context>, end: RunEnd) => Eventually<void>;
  /** Called before this process first acts on a run. A driver such as Temporal does so many times in one run. */
  readonly onAttach?: (scope: Scope<Context>) => Eventually<void>;
  /**
   * Called when this process lets go of the run. From then on another may drive it.
   * A promise stands for work that goes on without the run, which does not wait for it.
   */
  readonly onDetach?: (scope: Scope<Context>) => unknown;
  readonly onEvent?: (event: AgentEvent, scope: Scope<Context>) => void;
}
