import { AgentError, type Json, type Tool, toolSpec } from '@x/agent-base';

/** A typed input of a YAML skill. */
export interface SkillParameter {
  readonly name: string;
  readonly type: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object';
  readonly description?: string;
  readonly required: boolean;
  readonly default?: Json;
  readonly enum?: readonly Json[];
}

/** A named group of steps. A step is text or any mapping. */
export interface SkillPhase {
  readonly name: string;
  readonly description?: string;
  readonly steps: readonly Json[];
}

/** Instructions and tools that a model takes up when it needs them. */
export interface Skill<Context = unknown> {
  readonly name: string;
  /** What the skill does and when to use it. The model sees it from the start. */
  readonly description: string;
  /** The details, which the model sees once the skill is loaded. */
  readonly body: string;
  /** Offered once the skill is loaded. */
  readonly tools: readonly Tool<never, Context>[];
  /** Whether the model is told of it and may load it. */
  readonly modelInvocable: boolean;
  /** Whether `/name` loads it. */
  readonly userInvocable: boolean;
  /** How to write its arguments, such as `[from] [to]`. */
  readonly argumentHint?: string;
  /** Names for the arguments by position, each filled in for `$name`. */
  readonly arguments: readonly string[];
  /** Tools that run without approval for the request that loaded it, if it is `trusted`. */
  readonly allowedTools: readonly string[];
  /** Tools that are refused for the request that loaded it. */
  readonly disallowedTools?: readonly string[];
  readonly trusted: boolean;
  /** Set on a YAML skill. */
  readonly parameters?: readonly SkillParameter[];
  readonly phases?: readonly SkillPhase[];
  /** The file it was read from, with all its YAML fields. */
  readonly file?: string;
  readonly fields?: Readonly<Record<string, unknown>>;
  /** The real path of the folder whose files the model may read. */
  readonly folder?: string;
}

/** What `defineSkill` takes. */
export type SkillDefinition<Context = unknown> = Pick<Skill, 'name' | 'description' | 'body'> &
  Partial<Omit<Skill<Context>, 'file' | 'fields' | 'trusted' | 'parameters' | 'phases'>>;

/** Why a file did not load (`error`), or what is odd about one that did (`warning`). */
export interface SkillProblem {
  readonly file: string;
  readonly severity: 'error' | 'warning';
  /** Such as `yaml-invalid` or `name-format`. */
  readonly code: string;
  readonly message: string;
}

export type Warn = (code: string, message: string) => void;

/** Defines a skill in code. */
export function defineSkill<Context = unknown>(definition: SkillDefinition<Context>): Skill<Context> {
  for (const key of ['name', 'description', 'body'] as const) {
    if (typeof definition[key] !== 'string' || definition[key].trim() === '') {
      throw new AgentError('config', `The skill ${JSON.stringify(definition.name)} needs some text as its \`${key}\`.`);
    }
  }
  const { tools = [], modelInvocable = true, userInvocable = true, allowedTools = [] } = definition;
  for (const tool of tools) toolSpec(tool);
  const settings = { modelInvocable, userInvocable, allowedTools, arguments: definition.arguments ?? [] };
  return { ...definition, ...settings, tools, trusted: true };
}
