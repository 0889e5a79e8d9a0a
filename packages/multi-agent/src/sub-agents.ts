import { AgentError, type Middleware, type Scope, type SessionStore } from '@x/agent-base';
import type { Child } from './child.js';
import { type Config, type MultiAgentConfig, resolveConfig } from './config.js';
import { isPermitted } from './policy.js';
import { Team } from './team.js';
import { tidy } from './tidy.js';
import { orchestrationTools } from './tools.js';
import { Tree } from './tree.js';

/**
 * Lets the model delegate, through `spawn_agent`, `send_message`, `wait_agent`, `list_agents` and `close_agent`.
 * Children get the agent's tools and context, under its approvals, tool policy, budget and cancellation.
 */
export function subAgents<Context = unknown>(options: MultiAgentConfig<Context> = {}): Middleware<Context> {
  const config = resolveConfig(options as MultiAgentConfig);
  // A misspelt restriction would restrict nothing.
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(config, name) && name !== 'autonomy');
  if (unknown) throw new AgentError('config', `subAgents() has no setting \`${unknown}\`. Check its spelling.`);
  const byStore = new WeakMap<SessionStore, Map<string, Team>>();
  /** The teams that this process leads, by their parent's session. */
  const teams = ({ store }: Scope): Map<string, Team> => {
    if (!byStore.has(store)) byStore.set(store, new Map());
    return byStore.get(store) as Map<string, Team>;
  };
  const nest = nesting(config);
  const teamOf = (scope: Scope): Team | undefined => teams(scope).get(scope.session.id);
  return {
    name: 'sub-agents',
    tools: orchestrationTools(config, (scope) => required(teamOf(scope))),
    wrapStep: leadStep(teamOf),
    onAttach(scope) {
      const team = teamOf(scope) ?? new Team({ tree: new Tree(config, scope), scope, nest });
      teams(scope).set(scope.session.id, team);
      return team.bind(scope);
    },
    async onEnd(scope, end) {
      const team = teamOf(scope);
      if (!team || end.outcome === 'paused') return;
      teams(scope).delete(scope.session.id);
      await team.stop(end.error);
      await tidy(scope, end, team.tree.sessions);
    },
    onDetach(scope) {
      const team = teamOf(scope);
      // Once the children rest, the logs hold all that any process needs to go on.
      return team?.workAlone().then(() => {
        if (teamOf(scope)?.scope === scope) teams(scope).delete(scope.session.id);
      });
    },
  };
}

/** Gives the middleware by which a child leads a team of its own, within the limits of the tree. */
export function nesting(config: Config): (child: Child) => Middleware {
  const leaders = new WeakMap<object, Team>();
  const teamOf = (scope: Scope): Team | undefined => leaders.get(scope.session);
  const tools = config.maxDepth > 1 ? orchestrationTools(config, (scope) => required(teamOf(scope))) : [];
  const nest = (child: Child): Middleware => ({
    name: 'sub-agents',
    tools: tools.filter((tool) => isPermitted(tool, config)),
    wrapStep: leadStep(teamOf),
    wrapInput(_, next) {
      // Those of an earlier task that was cut short.
      child.team.tree.releaseBelow(child.spec.session);
      return next();
    },
    onStart(scope) {
      child.below ??= new Team({ tree: child.team.tree, scope, nest, above: child.team });
      leaders.set(scope.session, child.below);
      return child.below.bind(scope);
    },
    onEnd: (_, { outcome }) => (outcome === 'paused' ? undefined : child.below?.stop()),
  });
  return nest;
}

function leadStep(teamOf: (scope: Scope) => Team | undefined): Middleware['wrapStep'] {
  return (step, next) => {
    const team = teamOf(step);
    const exhausted = team?.tree.exhausted;
    if (exhausted) return step.stop(exhausted.code, exhausted.message);
    return team?.relay(step.ask) ? undefined : next();
  };
}

function required(team: Team | undefined): Team {
  if (team) return team;
  throw new AgentError('config', 'This tool works only in a run of an agent with subAgents() in `use`.');
}
