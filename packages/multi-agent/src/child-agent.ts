import type { AgentOptions, Attempt, Middleware, Parent, Scope, Tool } from '@x/agent-base';
import type { Child } from './child.js';
import type { Task } from './mailbox.js';
import {
  emitRelayed,
  fitsPreset,
  isPermitted,
  parentOnly,
  permittedTools,
  rootToolPolicy,
  watchBudget,
} from './policy.js';
import type { AgentPreset } from './presets.js';

const ROLE =
  'Another agent gave you this task and sees only your final reply, so make that reply complete. If a tool is refused, do not work around it: say so.';

/** The ordinary agent that a child is while it works on a task. */
export function childOptions(child: Child, task: Task): AgentOptions {
  const { spec, team } = child;
  const { config } = team.tree;
  const { model, store, agent } = team.scope;
  const { settings, retries, maxToolOutput, maxStaleSteps, questionTimeoutMs } = agent;
  const preset = spec.preset === undefined ? undefined : config.presets.get(spec.preset);
  const spawned = new Set(spec.tools);
  const own = preset?.model ?? config.childModel;
  return {
    store,
    retries,
    maxToolOutput,
    maxStaleSteps,
    questionTimeoutMs,
    model: own ?? model,
    // Settings such as reasoning effort and provider options fit one model only.
    settings: own ? undefined : settings,
    maxSteps: preset?.maxSteps ?? agent.maxSteps,
    instructions: [preset?.instructions, spec.systemPrompt, ROLE].filter(Boolean).join('\n\n'),
    // Asked at each step, so that a parent that has lost a tool cannot use it through a child.
    async tools(scope) {
      const brought = await toolNamesOf(config.childUse, scope);
      return permittedTools(await team.tools(), config).filter(({ name }) => spawned.has(name) && !brought.has(name));
    },
    approve: approver(child),
    use: [...rootToolPolicy(team.root), ...config.childUse, ...team.middlewareBelow(child), gate(child, task, preset)],
  };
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

function approver({ team }: Child): AgentOptions['approve'] {
  const mode = team.tree.config.childPermissionMode;
  if (mode === 'inherit') return team.host?.approve;
  return () => (mode === 'full' ? 'allow-once' : 'deny');
}

/** The innermost layer, so that it has the last word on each step and call. */
function gate(child: Child, task: Task, preset: Partial<AgentPreset> = {}): Middleware {
  const { config } = child.team.tree;
  // Any preset may delegate, unless that would reach tools or permissions which the child lacks.
  const isAllowed = (tool: Tool): boolean =>
    isPermitted(tool, config) &&
    (fitsPreset(tool, preset, config) || (parentOnly.has(tool) && tool.annotations?.readOnly === true));
  return {
    async wrapStep(step, next) {
      await child.check(task);
      // `childUse` and the right to spawn bring tools of their own.
      return step.tools.every(isAllowed) ? next() : next({ tools: step.tools.filter(isAllowed) });
    },
    async wrapTool(_, next) {
      await child.check(task);
      return next();
    },
  };
}

/** Ties a child to whichever run of its parent is the newest, since it may outlast the one that it began in. */
export function linkTo({ team, path, spec }: Child): Parent {
  let { scope } = team;
  let link = scope.child(spec.name);
  const newest = (): Parent => {
    if (scope !== team.scope) [scope, link] = [team.scope, team.scope.child(spec.name)];
    return link;
  };
  return {
    session: link.session,
    owner: link.owner,
    wrapTool: (_, next) => next(),
    path,
    emit: (event) => (team.host ? newest().emit(event) : emitRelayed(newest(), event)),
    request(attempt, send) {
      const up = (final: Attempt) => newest().request(final, send);
      // Every request of the tree passes one of the root's own children.
      return team.depth > 0
        ? up(attempt)
        : team.tree.spend(attempt, (final) => watchBudget(team.root, () => up(final)));
    },
  };
}
