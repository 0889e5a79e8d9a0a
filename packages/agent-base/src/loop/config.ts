import { checkRange } from '../check-range.js';
import { AgentError } from '../error.js';
import type { AgentEvent } from '../events.js';
import { checkOptions } from '../kit/checks.js';
import { memoryStore } from '../log/memory-store.js';
import type { SessionStore } from '../log/store.js';
import type { AgentOptions, Middleware, Parent } from '../middleware/contract.js';
import type { Limits } from '../middleware/parts.js';
import { DEFAULT_RETRIES } from '../model/call-model.js';
import type { LlmProvider, ModelSettings } from '../model/provider.js';
import { digest } from '../text.js';
import { type Output, outputOf } from './output.js';

/** Options of one run. */
export interface RunOptions<Context = unknown> {
  /** The conversation to continue or begin. Without one, nothing is kept unless the run pauses. */
  readonly session?: string | undefined;
  /** Names this run within its session, such as a request's id. One key begins one run, and a repeat joins it. */
  readonly key?: string | undefined;
  /** Whose session this is. It is set once, and a run that names another owner is refused. */
  readonly owner?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly context?: Context;
  readonly onEvent?: ((event: AgentEvent) => void) | undefined;
  /** Makes this a child's run; see `Scope.child`. */
  readonly parent?: Parent | undefined;
}

/** Options of `agent.open`. */
export interface OpenOptions<Context = unknown> extends RunOptions<Context> {
  /** Recorded in place of the agent's own `name`. */
  readonly agent?: string | undefined;
  /** With `false`, a session that another driver has is refused with `session_busy`. Default: wait for it. */
  readonly wait?: boolean | undefined;
  /**
   * For a worker. `begin()` then does what the log says is due, and revives no run unless `enqueue` asked for that.
   * If nothing is due for this agent, `open` or `begin` rejects with `not_due`.
   */
  readonly due?: boolean | undefined;
}

const HOOKS = ['standIn', 'wrapInput', 'wrapStep', 'wrapRequest', 'wrapTool'] as const;
const LISTENERS = ['onStart', 'onEnd', 'onAttach', 'onDetach', 'onEvent'] as const;
const ALL_HOOKS = [...HOOKS, ...LISTENERS];
type Hook = (typeof ALL_HOOKS)[number];

const LIMITS = ['maxSteps', 'maxStaleSteps', 'retries', 'maxToolOutput', 'questionTimeoutMs'];
const PARTS = ['name', 'model', 'instructions', 'tools', 'output', 'use', 'store', 'approve', 'settings', 'context'];
const AGENT_OPTIONS = [...PARTS, ...LIMITS];
const SETTINGS = ['maxOutputTokens', 'temperature', 'reasoning', 'toolChoice', 'output', 'providerOptions'];
export const RUN_OPTIONS = ['session', 'key', 'owner', 'signal', 'context', 'onEvent', 'parent'];
export const OPEN_OPTIONS = [...RUN_OPTIONS, 'agent', 'wait', 'due'];
const MAX_NAME_LENGTH = 1000;

/** An agent's options, checked and with defaults. The loop passes the context along without looking at its type. */
export interface Config extends Limits, Pick<AgentOptions, 'name' | 'model' | 'approve' | 'context'> {
  readonly options: AgentOptions & Limits;
  readonly store: SessionStore;
  readonly settings: ModelSettings;
  readonly output: Output | undefined;
  /** Whatever brings instructions or tools: the agent itself, then its middleware. */
  readonly sources: readonly Pick<Middleware, 'instructions' | 'tools'>[];
  readonly hooks: { readonly [Name in Hook]: readonly NonNullable<Middleware[Name]>[] };
  /** The prompt cache's key for runs with no session. */
  readonly cacheKey: string;
  readonly reducers: NonNullable<Middleware['reducers']>;
  /** Work that `onDetach` hooks have left running. */
  readonly background: Set<Promise<void>>;
}

export function configure(options: AgentOptions): Config {
  checkOptions('createAgent()', options ?? null, AGENT_OPTIONS);
  const { name, model, instructions, tools, use = [], approve, context, settings = {} } = options;
  if (typeof model !== 'function') checkModel(model);
  checkOptions('`settings`', settings, SETTINGS);
  checkName('name', name);
  checkParts(options);
  if (!Array.isArray(use)) throw new AgentError('config', '`use` must be a list of middleware.');
  for (const one of use) checkMiddleware(one);
  const { maxSteps = 50, maxStaleSteps = 8, retries = DEFAULT_RETRIES, maxToolOutput = 50_000 } = options;
  const { questionTimeoutMs = Number.POSITIVE_INFINITY } = options;
  checkRange({ maxSteps, maxStaleSteps, questionTimeoutMs }, 1);
  checkRange({ retries }, 0);
  checkRange({ maxToolOutput }, 200);
  const limits = { maxSteps, maxStaleSteps, retries, maxToolOutput, questionTimeoutMs };
  const own = { instructions, tools: tools && 'tools' in tools ? () => tools.tools() : tools };
  const hooks = ALL_HOOKS.map((hook) => [hook, use.flatMap((one) => one[hook]?.bind(one) ?? [])]);
  return {
    ...limits,
    options: { ...options, ...limits },
    name,
    model,
    approve,
    context,
    settings,
    store: options.store ?? memoryStore(),
    output: options.output === undefined ? undefined : outputOf(options.output),
    sources: [own, ...use],
    hooks: Object.fromEntries(hooks),
    reducers: use.flatMap(({ reducers = [] }) => reducers),
    cacheKey: digest(name ?? ''),
    background: new Set(),
  };
}

function checkParts({ instructions, store, approve, context }: AgentOptions): void {
  expectThat(
    'instructions',
    instructions,
    typeof instructions === 'string' || typeof instructions === 'function',
    'text, or a function that gives text',
  );
  expectThat(
    'store',
    store,
    typeof store?.append === 'function',
    'a session store. Call its factory, and await it if need be',
  );
  expectThat('approve', approve, typeof approve === 'function', 'a function');
  expectThat('context', context, typeof context === 'function', 'a function here. Pass a value to run()');
}

function expectThat(option: string, value: unknown, fits: boolean, what: string): void {
  if (!fits && value !== undefined && value !== null) throw new AgentError('config', `\`${option}\` must be ${what}.`);
}

export function checkModel(model: LlmProvider): LlmProvider {
  if (typeof model?.generate === 'function') return model;
  const example = "such as resolveModel('anthropic/claude-sonnet-5-5')";
  throw new AgentError('config', `\`model\` must be a provider, ${example}, or a function that gives one.`);
}

function checkMiddleware(one: unknown): void {
  if (typeof one !== 'object' || one === null || Array.isArray(one) || one instanceof Promise) {
    const fix = 'Call its factory, and await it if need be.';
    throw new AgentError('config', `Each item of \`use\` must be a middleware object. ${fix}`);
  }
  // Middleware may have methods of its own, so only a name that was meant as a hook is refused.
  const isMeantAsHook = (name: string) =>
    /^(wrap|before|after)[A-Z]|^on(Finish|Complete|Stop)$/.test(name) ||
    ALL_HOOKS.some((hook) => hook.toLowerCase() === name.toLowerCase());
  checkOptions(
    'Middleware',
    Object.fromEntries(Object.entries(one).filter(([name]) => isMeantAsHook(name))),
    ALL_HOOKS,
  );
}

export function checkRunOptions(what: string, options: OpenOptions, known: readonly string[]): void {
  checkOptions(what, options, known);
  const { key, owner, agent, session, signal, onEvent } = options;
  checkSignal(signal);
  expectThat('onEvent', onEvent, typeof onEvent === 'function', 'a function');
  checkName('key', key);
  checkName('owner', owner);
  checkName('agent', agent);
  if (key !== undefined && session === undefined) {
    throw new AgentError('config', 'A `key` needs a `session`, in which a repeat can find the run.');
  }
}

export function checkSignal(signal: AbortSignal | undefined): void {
  const isSignal = typeof signal?.addEventListener === 'function';
  expectThat('signal', signal, isSignal, "an AbortSignal, such as a controller's `signal`");
}

export function checkName(option: string, value: unknown): void {
  if (value === undefined) return;
  if (typeof value === 'string' && value !== '' && value.length <= MAX_NAME_LENGTH && value.isWellFormed()) return;
  throw new AgentError('config', `\`${option}\` must be well-formed text of 1 to ${MAX_NAME_LENGTH} characters.`);
}
