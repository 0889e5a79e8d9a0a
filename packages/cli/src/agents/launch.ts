import type { Agent } from '@x/agent-base';
import type { Project } from '../project/project.js';
import { surroundingsOf } from '../project/surroundings.js';
import { type Assembly, assemble, teamOf } from './assemble.js';
import { background } from './background.js';
import { chooseModel, type ModelChoice, requireModel } from './model.js';
import { rosterOf } from './roster.js';

export interface LaunchOptions {
  readonly name: string;
  readonly trusted: boolean;
  readonly allow?: readonly string[];
  warn(problem: string): void;
}

/** An agent with all that it needs from its folder, short of a model. */
export interface Launched extends Assembly {
  create(choice: ModelChoice): Promise<Agent>;
  close(): Promise<void>;
}

export async function launch(project: Project, { name, trusted, allow, warn }: LaunchOptions): Promise<Launched> {
  const [team, surroundings] = await Promise.all([
    teamOf(rosterOf(project, trusted), name, warn),
    surroundingsOf(project, trusted),
  ]);
  for (const problem of surroundings.problems) warn(problem);
  const assembly = { ...team, project, surroundings, allow, background: background(warn) };
  return {
    ...assembly,
    create: async (choice) =>
      assemble(assembly, requireModel(chooseModel(choice, team.definition)), (other) =>
        other.model && !choice.model ? chooseModel({}, other) : undefined,
      ),
    async close() {
      // A child would otherwise lose its servers in the middle of a call.
      await assembly.background.settled();
      await surroundings.hub?.close();
    },
  };
}
