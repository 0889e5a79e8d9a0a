// What an agent, its middleware and its tools see of one another. These types refer to each other, so they share a file.
import type { ErrorCode } from '../error.js';
import type { AgentEvent } from '../events.js';
import type { Json, JsonSchema } from '../json.js';
import type { Approval, ApprovalAnswer, Decided, Decision } from '../log/approval.js';
import type { Edit } from '../log/entry.js';
import type { RunEnd } from '../log/result.js';
import type { Reducer, Session } from '../log/session.js';
import type { SessionStore } from '../log/store.js';
import type { Drain } from '../loop/drain.js';
import type { Part } from '../model/message.js';
import type { LlmProvider, ModelRequest, ModelSettings } from '../model/provider.js';
import type { Reply } from '../model/reply.js';
import type { NestedResult, ToolResult } from '../tools/result.js';
import type { Schema } from '../tools/schema.js';
import type {
  Asking,
  Attempt,
  CallPlan,
  Eventually,
  Limits,
  SideRequestOptions,
  ToolAnnotations,
  Wrap,
} from './parts.js';

/**
 * What middleware and tools can see and decide. Decisions (`note`, `nudge`, `edit`, `stop`, `ask`) are committed
 * together with the input, reply or result that they were made for. If that fails or is cancelled, they are dropped.
 */
export interface Scope<Context = unknown> {
  readonly session: Session;
  /** The application's own value for this run. It is never stored or sent. */
  readonly context: Context;
  readonly signal: AbortSignal;
  readonly model: LlmProvider;
  readonly store: SessionStore;
  /** What the agent was created with, and the defaults of its limits. */
  readonly agent: AgentOptions & Limits;
  /** Set in a child's run, as in `root/researcher`. */
  readonly path?: string;

  /**
   * Sets a value in `session.notes`, or with `undefined` removes it. Begin the key with your own name.
   * With `keep`, as for money that was spent, the note is written however the step ends.
   */
  note(key: string, value: Json | object | undefined, options?: { readonly keep?: boolean }): void;
  /** Adds a message for the model, which makes the run go on. */
  nudge(text: string, options?: { readonly pinned?: boolean }): undefined;
  /** Changes what the model sees. */
  edit(edit: Edit): void;
  /** Fails the run with this error. No request or tool starts after it. The session can be resumed. */
  stop(code: ErrorCode, message: string): undefined;
  /** Writes the decisions made so far. A nudge or a stop still waits for the input or reply that it follows. */
  commit(): Promise<void>;

  /** A value that lasts while this process drives the run, made once for each `key`. What must last longer is a note. */
  local<T>(key: object | symbol, create: () => T): T;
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

/** Ties a child's run to its parent's: events go up, and requests and calls pass the parent's middleware. */
export interface Parent {
  /** The id of the parent's session, and its owner. */
  readonly session: string;
  readonly owner?: string;
  readonly path: string;
  /** Cancels the child too. */
  readonly signal?: AbortSignal;
  /** Lets the parent's release wait for the child's calls. */
  readonly drain?: Pick<Drain, 'isDraining' | 'enter' | 'leave'>;
  /** The parent's stop, once one is decided. The child then starts nothing either. */
  stopped?(): { readonly code: ErrorCode; readonly message: string } | undefined;
  emit(event: AgentEvent): void;
  request(attempt: Attempt, send: (attempt: Attempt) => Promise<Reply>): Promise<Reply>;
  readonly wrapTool: Wrap<CallContext, CallChanges, ToolResult | undefined>;
}

/** What a tool gets beside its arguments. Its `signal` also aborts on a timeout. */
export interface ToolContext<Context = unknown> extends Scope<Context>, Asking {
  readonly callId: string;
  /** The same each time this call is entered, in any process. Safe in an HTTP header. */
  readonly idempotencyKey: string;
  /** Sends a `tool-progress` event. */
  progress(progress: Json): void;
  /**
   * Makes a nested call, which is recorded, approved and seen by middleware as any other, but not by the model.
   * Gives nothing if the call must wait: return then, and the tool is entered again, and gets recorded results at once.
   */
  callTool(tool: Tool<never, Context>, args: unknown): Promise<NestedResult | undefined>;
}

/** Something that a model can call. `Tool` with no type arguments stands for any tool that needs no context. */
export interface Tool<Args = never, Context = unknown> {
  readonly name: string;
  readonly description: string;
  readonly input: Schema;
  /** What the model is shown instead of `input`, which still validates. */
  readonly jsonSchema?: JsonSchema;
  /** Describes what it returns to scripts, which then also get the `value` of a `toolResult`. It checks nothing. */
  readonly returns?: Schema;
  readonly annotations?: ToolAnnotations;
  /**
   * Throws to refuse a call that cannot succeed, before anyone is asked to approve it. It runs each time the call is
   * entered, so again after an approval, and what it notes is committed with the question.
   */
  readonly check?: (args: Args, scope: Scope<Context> & { readonly callId: string }) => unknown;
  readonly needsApproval?: boolean | ((args: Args, scope: Scope<Context>) => Eventually<boolean>);
  /** Narrows `allow-always` to calls that give the same value here, such as a command or a host. */
  readonly approvalScope?: (args: Args) => string;
  /** Default 10 minutes. `Infinity` sets no limit. */
  readonly timeoutMs?: number;
  /** Runs alone, after the earlier calls of its reply. Default: whether it is `destructive` or `runsCommands`. */
  readonly serial?: boolean;
  /** The same call with the same result is normal for this tool, and does not count as repeating. */
  readonly poll?: boolean;
  /** Texts that teach its use, for hosts that offer prompts. */
  readonly prompts?: readonly string[];
  /** Characters of its output that the model is shown. Default: the agent's `maxToolOutput`. */
  readonly maxOutput?: number;
  /** Makes what the model is shown from what `execute` returned. Middleware and nested callers get the whole value. */
  toModelOutput?(value: unknown, args: Args): unknown;
  /** Returns text, any other value to be sent as JSON, or a `toolResult`. What it throws is shown to the model. */
  readonly execute: (args: Args, context: ToolContext<Context>) => unknown;
}

/** A value, or a function that is asked for it again before each model step. */
export type PerStep<T, Context = unknown> = T | ((scope: Scope<Context>) => Eventually<T>);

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

/** What `wrapTool` can pass to `next`. Another `tool`, such as a stub, is approved and run in the place of the called one. */
export type CallChanges = CallPlan & { readonly tool: Tool };

/** One call of a known tool with valid arguments. In a child's call, `session` and `note` are the hook's own agent's. */
export interface CallContext<Context = unknown> extends Scope<Context>, CallPlan, Asking {
  readonly callId: string;
  readonly tool: Tool;
  /** The id of the call that made this one, if the model did not. */
  readonly parentCall?: string;
  /** The newest answer to its approval. */
  readonly answer?: ApprovalAnswer;
  /** Its approvals that were answered or have expired since it last began or asked. */
  readonly decided: readonly Decided[];
}

/** The one way to extend an agent. The first in `use` is the outermost. A hook that throws fails the run. */
export interface Middleware<Context = unknown> {
  readonly name?: string;
  /** Added after the agent's own. */
  readonly instructions?: PerStep<string | undefined, Context>;
  readonly tools?: PerStep<readonly Tool<never, Context>[], Context>;
  /** Gives instructions and tools that take the place of the agent's own, or nothing. The first to give any wins. */
  readonly standIn?: (scope: Scope<Context>) => Pick<Middleware<Context>, 'instructions' | 'tools'> | undefined;
  /** The reducers that it gives to `session.reduce`. Their states are saved with a long session, and loaded for a run. */
  readonly reducers?: readonly Reducer<unknown>[];

  /** Wraps input, steering and follow-ups. Return no parts to drop one. */
  readonly wrapInput?: Wrap<InputContext<Context>, { content: readonly Part[] }, readonly Part[]>;
  /**
   * Wraps a model step, with its retries. An edit or nudge made before `next` is committed by it, and is in the
   * request. There is no reply when a middleware has asked, stopped, or nudged in place of one.
   */
  readonly wrapStep?: Wrap<StepContext<Context>, StepPlan, Reply | undefined>;
  /** Wraps every attempt at every request, those of children too. */
  readonly wrapRequest?: Wrap<RequestContext<Context>, Pick<Attempt, 'model' | 'request' | 'signal'>, Reply>;
  /** Wraps every call with its approval, nested ones and those of children too. There is no result while it waits. */
  readonly wrapTool?: Wrap<CallContext<Context>, CallChanges, ToolResult | undefined>;

  /** Called when a run starts or resumes. */
  readonly onStart?: (scope: Scope<Context>) => Eventually<void>;
  /** Called when a run has ended or paused. A failure here is only a warning. */
  readonly onEnd?: (scope: Scope<Context>, end: RunEnd) => Eventually<void>;
  /** Called after `onStart`, before the first action of the process that has taken the lease. */
  readonly onAttach?: (scope: Scope<Context>) => Eventually<void>;
  /**
   * Called when this process releases the lease. From then on another may drive the run.
   * A promise stands for work that goes on without the run; `agent.idle()` waits for it.
   */
  readonly onDetach?: (scope: Scope<Context>) => unknown;
  readonly onEvent?: (event: AgentEvent, scope: Scope<Context>) => void;
}

/** Answers an approval in process. With no answer, the run pauses. */
export type Approve<Context = unknown> = (
  request: Approval,
  scope: Scope<Context>,
) => Eventually<Decision | ApprovalAnswer | undefined>;

/** Options of `createAgent`. */
export interface AgentOptions<Context = unknown> extends Partial<Limits> {
  /** Recorded with each run, so that agents which share a store can tell their sessions apart. */
  readonly name?: string;
  /** A function is asked when a process takes the run up, and before each later step. Side requests follow it. */
  readonly model: LlmProvider | ((scope: Omit<Scope<Context>, 'model'>) => Eventually<LlmProvider>);
  readonly instructions?: PerStep<string | undefined, Context>;
  /** A list, a function that gives one, or a `ToolRegistry`. */
  readonly tools?: PerStep<readonly Tool<never, Context>[], Context> | { tools(): readonly Tool<never, Context>[] };
  /** The schema of the final answer. The model is asked again until its answer fits. */
  readonly output?: Schema;
  readonly use?: readonly Middleware<Context>[];
  /** Default: a `memoryStore()` of this agent's own. */
  readonly store?: SessionStore;
  readonly approve?: Approve<Context>;
  readonly settings?: ModelSettings;
  /** Finds the context of a run that was given none, such as one resumed in another process. */
  readonly context?: (session: string, about: Pick<Session, 'owner'>) => Eventually<Context>;
}
