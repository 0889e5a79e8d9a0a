import { checkRange } from '../check-range.js';
import { AgentError } from '../error.js';
import type { AgentEvent } from '../events.js';
import type { Approval, Decision } from '../log/approval.js';
import { memoryStore } from '../log/memory-store.js';
import type { SessionStore } from '../log/store.js';
import type { Middleware, PerStep } from '../middleware/middleware.js';
import type { Parent, Scope } from '../middleware/scope.js';
import { DEFAULT_RETRIES } from '../model/call-model.js';
import type { LlmProvider, ModelSettings } from '../model/provider.js';
import type { ToolRegistry } from '../tools/registry.js';
import type { Tool } from '../tools/tool.js';

export interface Limits {
  /** Model steps in one run. Default 50. */
  readonly maxSteps: number;
  /** Steps in a row that may bring no new pair of call and result. Default 8. */
  readonly maxStaleSteps: number;
  /** Further attempts after a retryable fault or a blank reply. Default 3. */
  readonly retries: number;
  /** Characters of a tool's output that the model is shown. Default 50,000. */
  readonly maxToolOutput: number;
  /** How long an approval or question waits. Default: for ever, or 24 hours in a run with no session. */
  readonly questionTimeoutMs: number;
}

/** Answers an approval in process. With no decision, the run pauses. */
export type Approve<Context = unknown> = (
  request: Approval,
  scope: Scope<Context>,
) => Decision | undefined | Promise<Decision | undefined>;

/** Options of `createAgent`. */
export interface AgentOptions<Context = unknown> extends Partial<Limits> {
  readonly model: LlmProvider;
  readonly instructions?: PerStep<string | undefined, Context>;
  readonly tools?: PerStep<readonly Tool<never, Context>[], Context> | ToolRegistry<Context>;
  readonly use?: readonly Middleware<Context>[];
  /** Default: a `memoryStore()` of this agent's own. */
  readonly store?: SessionStore;
  readonly approve?: Approve<Context>;
  readonly settings?: ModelSettings;
  /** Finds the context of a run that was given none, such as one resumed in another process. */
  readonly context?: (session: string) => Context | Promise<Context>;
}

/** Options of one run. */
export interface RunOptions<Context = unknown> {
  /** The conversation to continue or begin. Without one, nothing is kept unless the run pauses. */
  readonly session?: string;
  readonly signal?: AbortSignal;
  readonly context?: Context;
  readonly onEvent?: (event: AgentEvent) => void;
  /** Makes this a child's run; see `Scope.child`. */
  readonly parent?: Parent;
}

type Hook = Exclude<keyof Middleware, 'name' | 'instructions' | 'tools'>;

/** An agent's options, checked and with defaults. The loop passes the context along without looking at its type. */
export interface Config extends Limits, Pick<AgentOptions, 'model' | 'approve' | 'context'> {
  readonly options: AgentOptions;
  readonly store: SessionStore;
  readonly settings: ModelSettings;
  /** Whatever brings instructions or tools: the agent itself, then its middleware. */
  readonly sources: readonly Pick<Middleware, 'instructions' | 'tools'>[];
  readonly hooks: { readonly [Name in Hook]: readonly NonNullable<Middleware[Name]>[] };
}

export function configure(options: AgentOptions): Config {
  const { model, instructions, tools, use = [], approve, context } = options;
  if (typeof model?.generate !== 'function') {
    throw new AgentError('config', "`model` must be a provider, such as resolveModel('anthropic/claude-sonnet-5-5').");
  }
  if (use.some((one) => typeof one !== 'object' || one === null || Array.isArray(one) || one instanceof Promise)) {
    throw new AgentError(
      'config',
      'Each item of `use` must be a middleware object. Call its factory, and await it if need be.',
    );
  }
  const hook = <Name extends Hook>(name: Name) =>
    use.flatMap((one) => one[name]?.bind(one) ?? []) as NonNullable<Middleware[Name]>[];
  const { maxSteps = 50, maxStaleSteps = 8, retries = DEFAULT_RETRIES, maxToolOutput = 50_000 } = options;
  const { questionTimeoutMs = Number.POSITIVE_INFINITY } = options;
  checkRange({ maxSteps, maxStaleSteps, questionTimeoutMs }, 1);
  checkRange({ retries }, 0);
  checkRange({ maxToolOutput }, 200);
  const own = { instructions, tools: tools && 'addSource' in tools ? () => tools.tools() : tools };
  return {
    options,
    model,
    approve,
    context,
    store: options.store ?? memoryStore(),
    settings: options.settings ?? {},
    sources: [own, ...use],
    hooks: {
      standIn: hook('standIn'),
      wrapInput: hook('wrapInput'),
      wrapStep: hook('wrapStep'),
      wrapRequest: hook('wrapRequest'),
      wrapTool: hook('wrapTool'),
      onStart: hook('onStart'),
      onEnd: hook('onEnd'),
      onAttach: hook('onAttach'),
      onDetach: hook('onDetach'),
      onEvent: hook('onEvent'),
    },
    maxSteps,
    maxStaleSteps,
    retries,
    maxToolOutput,
    questionTimeoutMs,
  };
}
