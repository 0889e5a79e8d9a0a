import { AgentError, type Middleware, type RunEnd, type Scope } from '@x/agent-base';
import { type Config, type MultiAgentConfig, resolveConfig } from './config.js';
import { deleteWithParent } from './link.js';
import { isPermitted } from './policy.js';
import { type NestedMiddleware, Team } from './team.js';
import { orchestrationTools } from './tools.js';
import { Tree } from './tree.js';

const TEAM = Symbol('team');

/** Holds the team that a run leads. */
const teamHolder = (scope: Scope): { team?: Team } => scope.local(TEAM, () => ({}));

/**
 * Lets the model delegate, through `spawn_agent`, `send_message`, `wait_agent`, `list_agents` and `close_agent`.
 * Children get the agent's tools and context, under its approvals, tool policy, budget and cancellation.
 */
export function subAgents<Context = unknown>(options: MultiAgentConfig<Context> = {}): Middleware<Context> {
  const config = resolveConfig('subAgents()', options as MultiAgentConfig);
  const nest = nestedMiddleware(config);
  /** The teams whose children keep working in this process while their root is paused or driven elsewhere. */
  const detached = new Set<Team>();
  return {
    name: 'sub-agents',
    tools: orchestrationTools(config, teamOf),
    wrapStep(step, next) {
      const { team } = teamHolder(step);
      // A stop would stay in the log, since a fault of the store records no end.
      if (team?.tree.fault) throw team.tree.fault;
      return team?.relay(step.ask) ? undefined : next();
    },
    async wrapTool(call, next) {
      const result = await next();
      const fault = result?.threw && call.tool.name === 'wait_agent' && teamHolder(call).team?.tree.fault;
      return fault ? Promise.reject(fault) : result;
    },
    onAttach(scope) {
      const isSame = ({ scope: { store, session } }: Team) => store === scope.store && session.id === scope.session.id;
      const team = [...detached].find(isSame) ?? new Team({ tree: new Tree(config, scope), scope, nest });
      detached.delete(team);
      teamHolder(scope).team = team;
      return team.attach(scope);
    },
    onEnd(scope, end) {
      const { team } = teamHolder(scope);
      return team && end.outcome !== 'paused' ? endTree(team, end) : undefined;
    },
    async onDetach(scope) {
      const { team } = teamHolder(scope);
      if (!team) return;
      if (team.status !== 'stopped') detached.add(team);
      await team.detach();
      // Once the children are idle, the logs hold all that any process needs to continue.
      if (team.scope === scope) detached.delete(team);
    },
  };
}

/** Stops a root's children when its run ends, and deletes their sessions if the root's goes. */
export async function endTree(team: Team, end: RunEnd): Promise<void> {
  await team.stop(end.error);
  await deleteWithParent(team.scope, end, () => team.tree.sessions());
}

/** Gives the middleware by which a child leads a team of its own, within the limits of the tree. */
export function nestedMiddleware(config: Config): NestedMiddleware {
  const tools = config.maxDepth > 1 ? orchestrationTools(config, teamOf) : [];
  const nest: NestedMiddleware = (above, child) => {
    const { tree, below } = above;
    const { session } = child.spec;
    return {
      name: 'sub-agents',
      tools: tools.filter((tool) => isPermitted(tool, config)),
      wrapStep: (step, next) => (teamOf(step).relay(step.ask) ? undefined : next()),
      async wrapInput(_, next) {
        // An earlier task that was cut short may have left children.
        await above.stopDescendants(session);
        await tree.close(session, { itself: false });
        return next();
      },
      onStart(scope) {
        const team = below.get(session) ?? new Team({ tree, scope, nest, above: { team: above, child } });
        below.set(session, team);
        teamHolder(scope).team = team;
        return team.attach(scope);
      },
      async onEnd(scope, { outcome, error }) {
        if (outcome === 'paused') return;
        await teamHolder(scope).team?.stop(error);
        below.delete(session);
      },
    };
  };
  return nest;
}

function teamOf(scope: Scope): Team {
  const { team } = teamHolder(scope);
  if (team) return team;
  throw new AgentError('config', 'This tool works only in a run of an agent with subAgents() in `use`.');
}
