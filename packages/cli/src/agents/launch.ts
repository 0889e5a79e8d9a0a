import { type Agent, AgentError, type AgentOptions, createAgent } from '@x/agent-base';
import { type BackgroundJobs, backgroundJobs } from '@x/tools-bash';
import type { Project } from '../project/project.js';
import { surroundingsOf } from '../project/surroundings.js';
import { userHome } from '../state/home.js';
import { type Assembly, optionsOf, teamOf } from './assemble.js';
import { chooseModel, inheritHeaders, type ModelChoice, requireModel } from './model.js';
import { type Permissions, permissionsOf } from './permissions.js';
import { DEFAULT_AGENT, rosterOf } from './roster.js';

const NOTICE_MS = 1000;

export interface LaunchOptions {
  readonly name: string;
  readonly trusted: boolean;
  readonly allow?: readonly string[];
  readonly sandbox?: boolean;
  /** Whether it is for a conversation, during which skills may be written. */
  readonly isInteractive?: boolean;
  warn(problem: string): void;
}

/** An agent with all that it needs from its folder, short of a model. */
export interface Launched extends Assembly {
  readonly permissions: Permissions;
  readonly jobs: BackgroundJobs;
  /** What `create` makes its agent from. */
  options(choice: ModelChoice): Promise<AgentOptions>;
  create(choice: ModelChoice): Promise<Agent>;
  close(): Promise<void>;
}

export async function launch(project: Project, given: LaunchOptions): Promise<Launched> {
  const { name, trusted, allow, sandbox, isInteractive, warn } = given;
  const jobs = backgroundJobs();
  const roster = rosterOf(project, trusted, { sandbox, jobs });
  if (sandbox && (name !== DEFAULT_AGENT || roster.get(name)?.source !== 'bundled')) {
    throw new AgentError(
      'config',
      `--sandbox is for the bundled assistant. Give ${name}'s own bashTools a \`sandbox\`.`,
    );
  }
  const [team, surroundings] = await Promise.all([
    teamOf(roster, name, warn),
    surroundingsOf(project, trusted, userHome(), isInteractive),
  ]);
  for (const problem of surroundings.problems) warn(problem);
  const assembly = { ...team, project, surroundings, allow, permissions: permissionsOf(project, trusted) };
  const agents: Agent[] = [];
  const options = (choice: ModelChoice): Promise<AgentOptions> =>
    optionsOf(assembly, requireModel(chooseModel(choice, team.definition)), (other) =>
      other.model && !choice.model ? chooseModel(inheritHeaders(choice, team.definition, other), other) : undefined,
    );
  return {
    ...assembly,
    jobs,
    options,
    async create(choice) {
      const agent = createAgent(await options(choice));
      agents.push(agent);
      return agent;
    },
    async close() {
      // A child would otherwise lose its servers in the middle of a call.
      const text = 'Child agents are still at work. Ctrl-C stops them until the run is answered.';
      const notice = setTimeout(warn, NOTICE_MS, text);
      await Promise.all(agents.map((agent) => agent.idle()));
      clearTimeout(notice);
      await Promise.all([jobs.close(), surroundings.hub?.close(), surroundings.skills?.close()]);
    },
  };
}
