import { AgentError, type AgentOptions, isRecord, type LlmProvider, type Tool } from '@x/agent-base';
import type { CliCommand } from './repl/command.js';

/** An agent for the `agent-works` command. Its name is that of its file in `agents/`. */
export interface AgentDefinition extends Pick<AgentOptions, 'use' | 'maxSteps' | 'settings'> {
  /** What it is for, in a line. Lists show it, and other agents read it before they hand over. */
  readonly description?: string;
  /** Default: the text of `NAME.prompt.md` beside the module. */
  readonly instructions?: string;
  /** A provider, or a name such as `anthropic/claude-sonnet-5-5`. `--model` overrides it. */
  readonly model?: string | LlmProvider;
  readonly tools?: readonly Tool[];
  /** The names of the agents that it may hand the conversation to. */
  readonly handoff?: readonly string[];
  /** Slash commands, by name. */
  readonly commands?: Readonly<Record<string, CliCommand>>;
}

const isText = (value: unknown): boolean => typeof value === 'string';
const isCommand = (value: unknown): boolean =>
  isRecord(value) && isText(value.description) && typeof value.run === 'function';
const FIELDS = new Map<string, readonly [string, (value: unknown) => boolean]>([
  ['description', ['text', isText]],
  ['instructions', ['text', isText]],
  ['model', ['a name or a provider', (value) => isText(value) || isRecord(value)]],
  ['tools', ['a list', Array.isArray]],
  ['use', ['a list', Array.isArray]],
  ['handoff', ['a list of names', (value) => Array.isArray(value) && value.every(isText)]],
  [
    'commands',
    ['an object of { description, run }', (value) => isRecord(value) && Object.values(value).every(isCommand)],
  ],
  ['maxSteps', ['a number', (value) => typeof value === 'number']],
  ['settings', ['an object', isRecord]],
]);

/** Defines an agent. Make it the default export of a module in `agents/`. */
export function defineAgent(definition: AgentDefinition): AgentDefinition {
  // Modules are run without a type check, and a misspelt field must not be dropped in silence.
  if (!isRecord(definition)) throw new AgentError('config', 'Write it as: export default defineAgent({ … })');
  for (const [name, value] of Object.entries(definition)) {
    const [kind, fits] = FIELDS.get(name) ?? [];
    if (!fits) {
      throw new AgentError(
        'config',
        `defineAgent has no field "${name}". Its fields: ${[...FIELDS.keys()].join(', ')}.`,
      );
    }
    if (value !== undefined && !fits(value)) throw new AgentError('config', `An agent's \`${name}\` must be ${kind}.`);
  }
  return definition;
}
