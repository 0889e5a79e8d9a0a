import {
  type Agent,
  type Approve,
  createAgent,
  type Middleware,
  type Parent,
  type Scope,
  type Tool,
} from '@x/agent-base';
import { linkTo } from './link.js';
import { fitsPreset, isPermitted, parentOnly } from './policy.js';
import type { ChildSpec } from './roster.js';
import { interruption } from './task.js';
import type { Tree } from './tree.js';

/** An application that leads a team in place of a model. It answers questions itself, and its tasks outlive a run. */
export interface Host {
  readonly tools: readonly Tool[];
  readonly approve?: Approve;
}

/** What a child sees of the agent that spawned it. */
export interface Leader {
  readonly tree: Tree;
  readonly host: Host | undefined;
  readonly isRoot: boolean;
  /** The leader's newest run in this process. */
  readonly scope: Scope;
  readonly status: 'attached' | 'detached' | 'unreadable' | 'stopped';
  /** Whether children may begin a step or a call. */
  readonly isActive: boolean;
  /** Reads the root's log, if another process may be driving the root. */
  refresh(): Promise<void> | undefined;
  /** The middleware by which a child leads a team of its own, if it may. */
  middlewareFor(session: string): Middleware[];
  stopDescendants(session: string): Promise<void> | undefined;
}

const ROLE =
  'Another agent gave you this task and sees only your final reply, so make that reply complete. If a tool is refused, do not work around it: say so.';

/** The leader's tools that the settings allow a child, with `childTools`. */
export async function toolsOf({ host, scope, tree: { config } }: Leader): Promise<Tool[]> {
  const own = new Set(config.childTools.map((tool) => tool.name));
  const offered = host?.tools ?? (await scope.offeredTools());
  const inherited = offered.filter((tool) => !parentOnly.has(tool) && !own.has(tool.name));
  return [...inherited, ...config.childTools].filter((tool) => isPermitted(tool, config));
}

/** Builds the agent that runs a child's task, and its link to the leader. */
export function childAgent(leader: Leader, spec: ChildSpec, mayWork: () => boolean): { agent: Agent; parent: Parent } {
  const { config } = leader.tree;
  const { model, store, agent: options } = leader.scope;
  const { settings, retries, maxToolOutput, maxStaleSteps, questionTimeoutMs } = options;
  const preset = (spec.preset !== undefined && config.presets.get(spec.preset)) || undefined;
  const spawned = new Set(spec.tools);
  const ownModel = preset?.model ?? config.childModel;
  // Any preset may delegate, unless that would reach tools or permissions which the child lacks.
  const isAllowed = (tool: Tool): boolean =>
    isPermitted(tool, config) &&
    (fitsPreset(tool, preset ?? {}, config) || (parentOnly.has(tool) && tool.annotations?.readOnly === true));

  /** Starts a step or call, unless the leader, here or in another process, no longer wants the task. */
  function ifWanted<T>(signal: AbortSignal, start: () => Promise<T>): Promise<T> {
    const decide = () => (mayWork() ? start() : Promise.reject(interruption(signal)));
    return leader.refresh()?.then(decide) ?? decide();
  }

  // The innermost layer, so that it also narrows the tools that `childUse` brings.
  const gate: Middleware = {
    wrapStep: ({ signal, tools }, next) =>
      ifWanted(signal, () => (tools.every(isAllowed) ? next() : next({ tools: tools.filter(isAllowed) }))),
  };
  const agent = createAgent({
    store,
    retries,
    maxToolOutput,
    maxStaleSteps,
    questionTimeoutMs,
    model: ownModel ?? (typeof options.model === 'function' ? () => leader.scope.model : model),
    // Settings such as reasoning effort and provider options fit one model only.
    settings: ownModel ? undefined : settings,
    maxSteps: preset?.maxSteps ?? options.maxSteps,
    instructions: [preset?.instructions, spec.systemPrompt, ROLE].filter(Boolean).join('\n\n'),
    // Asked at each step, so that a parent that has lost a tool cannot use it through a child.
    async tools(scope) {
      const brought = await toolNamesOf(config.childUse, scope);
      return (await toolsOf(leader)).filter(({ name }) => spawned.has(name) && !brought.has(name));
    },
    approve(request, scope) {
      if (config.childPermissionMode === 'deny') return 'deny';
      // A call that may already have had its effect is never allowed without asking.
      if (config.childPermissionMode === 'full' && !request.repeats) return 'allow-once';
      return leader.host?.approve?.(request, scope);
    },
    use: [...config.childUse, ...leader.middlewareFor(spec.session), gate],
  });

  const { tree, isRoot, host } = leader;
  const newest = () => leader.scope.child(spec.name);
  const link = linkTo({ newest, mayWork, onBudget: isRoot && !host ? tree.fail : undefined, relays: !host });
  // Every request of the tree passes one of the root's own children.
  const isCapped = isRoot && config.childMaxTokens !== Number.POSITIVE_INFINITY;
  const parent: Parent = {
    ...link,
    drain: tree,
    request: isCapped ? (attempt, send) => tree.spend(attempt, (final) => link.request(final, send)) : link.request,
    wrapTool: (call, next) => link.wrapTool(call, (changes) => ifWanted(call.signal, () => next(changes))),
  };
  return { agent, parent };
}

/** Where parent and child use the same kind of middleware, the child's own tool is the one that works on its session. */
async function toolNamesOf(use: readonly Middleware[], scope: Scope): Promise<Set<string>> {
  const names = new Set<string>();
  for (const one of use) {
    for (const { name } of (typeof one.tools === 'function' ? await one.tools(scope) : one.tools) ?? [])
      names.add(name);
  }
  return names;
}
