import { AgentError } from '@x/agent-base';
import type { AgentDefinition } from '../define-agent.js';
import { findModules, loadModule } from '../project/modules.js';
import type { Project } from '../project/project.js';
import type { ShellSetup } from './assistant.js';

export const DEFAULT_AGENT = 'assistant';

/** An agent that can be named. None of its code has run. */
export interface Listed {
  /** `bundled`, or its file. */
  readonly source: string;
  load(): Promise<AgentDefinition>;
}

export type Roster = ReadonlyMap<string, Listed>;

/** The bundled agents and the project's. In a folder that is not trusted, the latter replace none and refuse to load. */
export function rosterOf(project: Project, trusted: boolean, shell?: ShellSetup): Roster {
  const roster = new Map<string, Listed>();
  const bundle = (name: string, description: string, load: () => Promise<AgentDefinition>): void =>
    void roster.set(name, { source: 'bundled', load: async () => ({ description, ...(await load()) }) });
  bundle(DEFAULT_AGENT, 'General work with files, the shell and the web', async () =>
    (await import('./assistant.js')).assistant(project, shell),
  );
  bundle('creator', 'Writes new agents from the manual', async () => (await import('./creator.js')).creator(project));
  for (const module of findModules(project)) {
    const refuse = async (): Promise<never> => {
      throw new AgentError('untrusted', `${module.file} runs code. Read it, then run: agent-works trust`);
    };
    if (trusted) roster.set(module.name, { source: module.file, load: () => loadModule(project, module) });
    else if (!roster.has(module.name)) roster.set(module.name, { source: module.file, load: refuse });
  }
  return roster;
}

export function listed(roster: Roster, name: string): Listed {
  const found = roster.get(name);
  if (found) return found;
  throw new AgentError('config', `There is no agent "${name}". The agents: ${[...roster.keys()].join(', ')}.`);
}
