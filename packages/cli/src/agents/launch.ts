import { type Agent, type AgentOptions, createAgent } from '@x/agent-base';
import type { Project } from '../project/project.js';
import { surroundingsOf } from '../project/surroundings.js';
import { type Assembly, optionsOf, teamOf } from './assemble.js';
import { chooseModel, inheritHeaders, type ModelChoice, requireModel } from './model.js';
import { rosterOf } from './roster.js';

const NOTICE_MS = 1000;

export interface LaunchOptions {
  readonly name: string;
  readonly trusted: boolean;
  readonly allow?: readonly string[];
  warn(problem: string): void;
}

/** An agent with all that it needs from its folder, short of a model. */
export interface Launched extends Assembly {
  /** What `create` makes its agent from. */
  options(choice: ModelChoice): Promise<AgentOptions>;
  create(choice: ModelChoice): Promise<Agent>;
  close(): Promise<void>;
}

export async function launch(project: Project, { name, trusted, allow, warn }: LaunchOptions): Promise<Launched> {
  const [team, surroundings] = await Promise.all([
    teamOf(rosterOf(project, trusted), name, warn),
    surroundingsOf(project, trusted),
  ]);
  for (const problem of surroundings.problems) warn(problem);
  const assembly = { ...team, project, surroundings, allow };
  const agents: Agent[] = [];
  const options = (choice: ModelChoice): Promise<AgentOptions> =>
    optionsOf(assembly, requireModel(chooseModel(choice, team.definition)), (other) =>
      other.model && !choice.model ? chooseModel(inheritHeaders(choice, team.definition, other), other) : undefined,
    );
  return {
    ...assembly,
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
      await surroundings.hub?.close();
    },
  };
}
