import { AgentError } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';

/** Picks tools by name. `true` picks all. */
export type ToolFilter = boolean | readonly string[] | ((name: string) => boolean);

/** Options of `codeMode`. */
export interface CodeModeOptions {
  /** Tools that only scripts can call. The model sees their declarations in place of their schemas. Default: none. */
  readonly scriptOnly?: ToolFilter;
  /** Tools that scripts cannot call. This wins over `scriptOnly`. Default: none. */
  readonly directOnly?: ToolFilter;
  /** How long a script may compute. Waits for calls and timers do not count. Default 5,000. */
  readonly maxCpuMs?: number;
  /** The size of a script's heap, in MiB. Default 64. */
  readonly maxMemoryMb?: number;
  /** Tool calls in one script. Default 10,000. */
  readonly maxCalls?: number;
  /** Characters that a script may return and log. The model sees the agent's `maxToolOutput` of them. Default 1,000,000. */
  readonly maxOutput?: number;
  /** Calls of one script that run side by side. Default 8. */
  readonly concurrency?: number;
}

/** The options, checked and with their defaults. */
export interface Settings extends Required<Omit<CodeModeOptions, 'scriptOnly' | 'directOnly'>> {
  /** The tools that the options name. */
  readonly named: readonly string[];
  isCallable(name: string): boolean;
  isScriptOnly(name: string): boolean;
}

export const RUN_CODE = 'run_code';
export const SEARCH_TOOLS = 'search_tools';
/** These act on the conversation, so they are of use only to the model itself. */
const ALWAYS_DIRECT = [
  RUN_CODE,
  SEARCH_TOOLS,
  'read_output',
  'final_answer',
  'load_skill',
  'search_skills',
  'hand_over',
  'load_agent',
];
const OPTIONS = ['scriptOnly', 'directOnly', 'maxCpuMs', 'maxMemoryMb', 'maxCalls', 'maxOutput', 'concurrency'];

export function settingsOf(options: CodeModeOptions): Settings {
  checkOptions('codeMode()', options, OPTIONS);
  const { maxCpuMs = 5000, maxMemoryMb = 64, maxCalls = 10_000, maxOutput = 1_000_000, concurrency = 8 } = options;
  checkInteger({ maxCalls, concurrency }, 1);
  checkInteger({ maxCpuMs }, 1, 3_600_000);
  checkInteger({ maxMemoryMb }, 1, 2000);
  checkInteger({ maxOutput }, 1, 10_000_000);
  const scriptOnly = matcher('scriptOnly', options.scriptOnly);
  const directOnly = matcher('directOnly', options.directOnly);
  const isCallable = (name: string) => !ALWAYS_DIRECT.includes(name) && !directOnly(name);
  const isScriptOnly = (name: string) => isCallable(name) && scriptOnly(name);
  const named = [options.scriptOnly, options.directOnly].flatMap((filter) => (Array.isArray(filter) ? filter : []));
  return { named, maxCpuMs, maxMemoryMb, maxCalls, maxOutput, concurrency, isCallable, isScriptOnly };
}

function matcher(option: string, filter: ToolFilter = false): (name: string) => boolean {
  if (typeof filter === 'function') return filter;
  if (typeof filter === 'boolean') return () => filter;
  if (!Array.isArray(filter) || filter.some((name) => typeof name !== 'string')) {
    throw new AgentError('config', `\`${option}\` must be true, a list of tool names, or a function of a name.`);
  }
  const names = new Set(filter);
  return (name) => names.has(name);
}
