import {
  type Agent,
  type AgentOptions,
  createAgent,
  type LlmProvider,
  type Middleware,
  memoryStore,
  messageOf,
  type Scope,
  type Tool,
} from '@x/agent-base';
import { compaction, toolSearch } from '@x/context';
import { defaultGuard } from '@x/guard';
import { activeAgent, type HandoffAgent, handoff } from '@x/multi-agent';
import { isLocalhostUrl } from '@x/tools-http';
import type { AgentDefinition } from '../define-agent.js';
import type { Project } from '../project/project.js';
import { maskOf } from '../project/secrets.js';
import type { Surroundings } from '../project/surroundings.js';
import type { Permissions } from './permissions.js';
import { listed, type Roster } from './roster.js';
import { whileActive } from './while-active.js';

/** With more than this, the tools of MCP servers are found by search. */
const MAX_SHOWN_TOOLS = 80;

/** An agent, and those that it may hand over to. */
export interface Team {
  readonly name: string;
  readonly definition: AgentDefinition;
  readonly others: ReadonlyMap<string, AgentDefinition>;
}

export interface Assembly extends Team {
  readonly project: Project;
  readonly surroundings: Surroundings;
  /** Tools that the user has allowed on the command line. */
  readonly allow?: readonly string[];
  readonly permissions?: Permissions;
}

/** The bundled assistant may hand over to any agent that loads, and another agent to those that it names. */
export async function teamOf(roster: Roster, name: string, warn?: (problem: string) => void): Promise<Team> {
  const { source, load } = listed(roster, name);
  const definition = await load();
  const others = new Map<string, AgentDefinition>();
  const isOpen = source === 'bundled' && name === 'assistant';
  for (const other of (isOpen ? [...roster.keys()] : (definition.handoff ?? [])).filter((one) => one !== name)) {
    try {
      others.set(other, await listed(roster, other).load());
    } catch (error) {
      if (!isOpen) throw error;
      if ((error as { code?: string }).code !== 'untrusted') warn?.(messageOf(error));
    }
  }
  return { name, definition, others };
}

/** The hub lets a tool that is merely not destructive run unasked. Here only one that is read-only does. */
const askUnlessReadOnly: Middleware = {
  name: 'ask-unless-read-only',
  wrapTool: ({ tool, approval }, next) =>
    next(tool.name.startsWith('mcp__') && !tool.annotations?.readOnly ? { approval: approval ?? 'ask' } : {}),
};

/** Puts a definition together with what the command gives every agent. */
export async function optionsOf(
  assembly: Assembly,
  model: LlmProvider,
  modelOf: (definition: AgentDefinition) => LlmProvider | undefined = () => undefined,
): Promise<AgentOptions> {
  const { project, definition, surroundings, permissions, allow = [] } = assembly;
  const { notes = [], hub, skills: found } = surroundings;
  const place = `The working folder is ${project.root}, on ${process.platform}. Today is ${new Date().toDateString()}.`;
  const use: (Middleware | undefined)[] = [
    maskOf(project),
    { instructions: [place, ...notes.map(({ file, text }) => `The folder's ${file} says:\n\n${text}`)].join('\n\n') },
    ...teamwork(assembly, modelOf),
    ...(definition.use ?? []),
    found && (await import('@x/skills')).skills(found),
    hub,
    hub && askUnlessReadOnly,
    hub && toolSearch({ threshold: MAX_SHOWN_TOOLS, always: ownToolNames(assembly) }),
    defaultGuard(),
    compaction(),
    permissions?.grants,
    permissions?.checkpoints,
  ];
  return {
    model,
    instructions: definition.instructions,
    tools: definition.tools,
    settings: definition.settings,
    maxSteps: definition.maxSteps,
    store: project.store,
    // A call whose earlier twin may have had its effect is always put to a person, as is a request to this machine.
    approve: ({ tool, args, repeats }) =>
      allow.includes(tool) && !repeats && !(tool.startsWith('http_') && isLocalhostUrl(String(args.url)))
        ? 'allow-once'
        : undefined,
    use: use.filter((one) => one !== undefined),
  };
}

export async function assemble(assembly: Assembly, model: LlmProvider): Promise<Agent> {
  return createAgent(await optionsOf(assembly, model));
}

function ownToolNames({ definition, others }: Team): string[] {
  const tools = [definition, ...others.values()].flatMap((one) => one.tools ?? []);
  return [...tools.map(({ name }) => name), 'load_skill', 'hand_over', 'spawn_agent', 'wait_agent'];
}

/** A receiver's tools and middleware apply while it holds the session. The first agent's middleware always does. */
function teamwork(team: Team, modelOf: (definition: AgentDefinition) => LlmProvider | undefined): Middleware[] {
  const { name, definition, others } = team;
  if (others.size === 0) return [];
  const holds = (agent: string) => (scope: Scope) => activeAgent(scope.session) === agent;
  const receivers = [...others].map(([agent, other]): [string, HandoffAgent] => {
    const { description = agent, instructions = '', tools, settings } = other;
    return [agent, { description, instructions, tools, settings, model: modelOf(other) }];
  });
  return [
    handoff({ name, description: definition.description, agents: Object.fromEntries(receivers) }),
    ...[...others].flatMap(([agent, { use = [] }]) => use.map((one) => whileActive(holds(agent), one))),
  ];
}

/** Every tool that the agent would offer. It needs no model. */
export async function toolsOf(assembly: Assembly): Promise<readonly Tool[]> {
  const unused: LlmProvider = { id: 'none/none', generate: () => Promise.reject(new Error('No request is made.')) };
  const agent = await assemble({ ...assembly, project: { ...assembly.project, store: memoryStore() } }, unused);
  const { scope, close } = await agent.open({ session: 'tools' });
  return scope.availableTools().finally(close);
}
