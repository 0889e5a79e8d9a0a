import { AgentError, type AgentOptions, type Middleware, type Tool } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';
import { type AgentPreset, PRESETS } from './presets.js';

/** How much of the parent's conversation a child begins with: nothing, everything, or the last N user turns. */
export type ForkHistory = 'none' | 'all' | number;

/** The deployment's policy for a whole tree of agents. No model can change any of it. */
export interface MultiAgentConfig<Context = unknown> {
  /** Children that are not closed, at every depth together. Default 8. */
  readonly maxConcurrency?: number;
  /** Children at this depth get no orchestration tools. Default 1. */
  readonly maxDepth?: number;
  /** Spawns in one run, at every depth together. Default 64. */
  readonly maxSpawns?: number;
  /** Unread messages, and tasks whose result is unread, for each child. Default 32. */
  readonly mailboxSize?: number;
  /** Tokens for all children together in one run. Each request first reserves its input and its longest reply. */
  readonly childMaxTokens?: number;
  /** How long a task may work without a pause. Then it fails, and the child lives. */
  readonly taskTimeoutMs?: number;
  /** `manual` leaves children only the read-only tools, and treats the mode `full` as `inherit`. Default `auto`. */
  readonly autonomy?: 'auto' | 'manual';
  /** Who answers a child's approvals: whoever answers the parent's (the default), always yes, or always no. */
  readonly childPermissionMode?: 'inherit' | 'full' | 'deny';
  readonly childExcludedTools?: readonly string[];
  readonly childReadOnly?: boolean;
  /** Tools that count as writing, whatever their annotations say. */
  readonly writeTools?: readonly string[];
  /** For a spawn that does not say. Default `none`. */
  readonly forkHistory?: ForkHistory;
  /** Added to `researcher`, `reviewer`, `coder` and `tester`, or replacing them. */
  readonly presets?: Readonly<Record<string, AgentPreset>>;
  /** Default: the parent's model. */
  readonly childModel?: AgentOptions<Context>['model'];
  /** Tools that children get beside the parent's. */
  readonly childTools?: readonly Tool<never, Context>[];
  /** Middleware that runs on each child's own session, such as compaction. */
  readonly childUse?: readonly Middleware<Context>[];
}

export type Config = Required<Omit<MultiAgentConfig, 'childModel' | 'presets' | 'autonomy'>> &
  Pick<MultiAgentConfig, 'childModel'> & { readonly presets: ReadonlyMap<string, AgentPreset> };

const NO_LIMIT = Number.POSITIVE_INFINITY;
const NAME = /^[\p{L}\p{N}_-]{1,64}$/u;

/** Checks the settings, and fills in the defaults. `others` names the further options that `what` takes. */
export function resolveConfig(what: string, given: MultiAgentConfig, others: readonly string[] = []): Config {
  const manual = oneOf('autonomy', given.autonomy ?? 'auto', ['auto', 'manual']) === 'manual';
  const mode = oneOf('childPermissionMode', given.childPermissionMode ?? 'inherit', ['inherit', 'full', 'deny']);
  const config: Config = {
    maxConcurrency: count('maxConcurrency', given.maxConcurrency ?? 8),
    maxDepth: count('maxDepth', given.maxDepth ?? 1),
    maxSpawns: count('maxSpawns', given.maxSpawns ?? 64),
    mailboxSize: count('mailboxSize', given.mailboxSize ?? 32),
    childMaxTokens: count('childMaxTokens', given.childMaxTokens ?? NO_LIMIT),
    taskTimeoutMs: count('taskTimeoutMs', given.taskTimeoutMs ?? NO_LIMIT),
    childPermissionMode: manual && mode === 'full' ? 'inherit' : mode,
    childReadOnly: manual || Boolean(given.childReadOnly),
    childExcludedTools: names('childExcludedTools', given.childExcludedTools),
    writeTools: names('writeTools', given.writeTools),
    forkHistory: checkFork(given.forkHistory ?? 'none'),
    presets: new Map(Object.entries({ ...PRESETS, ...given.presets }).map(checkPreset)),
    childModel: given.childModel,
    childTools: given.childTools ?? [],
    childUse: given.childUse ?? [],
  };
  checkOptions(what, given, [...Object.keys(config), 'autonomy', ...others]);
  return config;
}

/** A whole number of at least `least`, or `Infinity`. */
export function count(name: string, value: number, least = 1): number {
  checkInteger({ [name]: value }, least, NO_LIMIT);
  return value;
}

export function oneOf<const Choice extends string>(name: string, value: Choice, choices: readonly Choice[]): Choice {
  if (choices.includes(value)) return value;
  throw new AgentError('config', `\`${name}\` must be one of ${choices.join(', ')}, and is ${JSON.stringify(value)}.`);
}

export function checkFork(fork: ForkHistory): ForkHistory {
  return typeof fork === 'number' ? count('forkHistory', fork, 0) : oneOf('forkHistory', fork, ['none', 'all']);
}

/** A name becomes part of a path and of a session id. */
export function checkName(name: string): string {
  if (typeof name === 'string' && NAME.test(name)) return name;
  const rule = 'A name has 1 to 64 letters, digits, _ and -';
  throw new AgentError('invalid_input', `${JSON.stringify(name)} cannot name an agent. ${rule}.`);
}

function checkPreset([name, preset]: [string, AgentPreset]): [string, AgentPreset] {
  checkOptions(`The preset "${name}"`, preset, ['description', 'instructions', 'tools', 'maxSteps', 'model']);
  const { tools = 'all' } = preset;
  if (tools !== 'all' && tools !== 'read') names(`presets.${name}.tools`, tools);
  return [name, preset];
}

function names(name: string, value: readonly string[] = []): readonly string[] {
  // Tool objects here would match nothing, and so leave the tools allowed.
  if (Array.isArray(value) && value.every((one) => typeof one === 'string')) return value;
  throw new AgentError('config', `\`${name}\` must be a list of tool names.`);
}
