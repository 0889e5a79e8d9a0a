import { resolve } from 'node:path';
import { AgentError, checkRange } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { environmentOf } from './environment.js';
import type { CommandReview, ReviewOptions } from './review/review.js';
import type { CommandResult } from './run.js';
import type { BashSandbox } from './sandbox.js';

/** Options of `createShell`. */
export interface ShellOptions {
  /** Where every command starts. Default: the current directory. */
  readonly cwd?: string;
  /** Gives commands your whole environment less its secrets, in place of a minimal one. Default false. */
  readonly inheritEnv?: boolean;
  /** Added to the environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Default 30 seconds. */
  readonly timeoutMs?: number;
  /** For each of stdout and stderr; the middle is cut. Default 24,000, so that the agent cuts no more. */
  readonly maxOutputBytes?: number;
  /** The only commands that may run, built-in ones included, each spelled as it must be called. */
  readonly allow?: readonly string[];
  /** Names of commands that may not run, from any directory. It wins over `allow`. */
  readonly deny?: readonly string[];
  /** Confines writes and cuts the network, with bubblewrap. */
  readonly sandbox?: boolean | BashSandbox;
}

/** Options of a shell's `run`. */
export interface ShellRunOptions {
  readonly signal?: AbortSignal;
  /** Whether a command that is cancelled while it runs gives its output so far, in place of rejecting. */
  readonly keepOutput?: boolean;
  /** Default: the shell's own. */
  readonly timeoutMs?: number;
  /** Gets stdout and stderr as they come, in whole lines. */
  readonly onOutput?: (text: string) => void;
}

/** Runs commands under one set of rules. */
export interface Shell {
  /** The names of your variables that commands do not get. */
  readonly withheld: readonly string[];
  /** Why a command may not run, or `undefined` if it may. */
  refusal(command: string): Promise<string | undefined>;
  /** Says whether a command only reads, and otherwise what an approval could cover. The command does not run. */
  review(command: string, options?: ReviewOptions): Promise<CommandReview>;
  /** Runs a command in a new bash. Rejects if it is refused or cancelled, but not if it fails or times out. */
  run(command: string, options?: ShellRunOptions): Promise<CommandResult>;
}

export const DEFAULT_TIMEOUT_MS = 30_000;
const OPTIONS = [
  'cwd',
  'inheritEnv',
  'env',
  'timeoutMs',
  'maxOutputBytes',
  'allow',
  'deny',
  'sandbox',
  'needsApproval',
  'maxTimeoutMs',
  'streamOutput',
  'jobs',
];
/** Linux takes no single argument over 128 KiB. */
const MAX_COMMAND_BYTES = 130_000;

/** What is behind `bashTools`, under the same rules but with no approval. */
export function createShell(options: ShellOptions = {}): Shell {
  checkOptions('The shell', options, OPTIONS);
  const { allow, deny = [], sandbox, timeoutMs = DEFAULT_TIMEOUT_MS, maxOutputBytes = 24_000 } = options;
  const cwd = resolve(options.cwd ?? '.');
  checkRange({ timeoutMs }, 1);
  checkRange({ maxOutputBytes }, 1, 500_000_000);
  checkNames(allow ?? []);
  checkNames(deny);
  const given = { ...(sandbox && { TMPDIR: '/tmp' }), ...options.env };
  const { env, withheld } = environmentOf(options.inheritEnv === true, given);
  let prefix: readonly string[] | undefined = sandbox ? undefined : [];

  async function refusal(command: string): Promise<string | undefined> {
    if (command.includes('\0')) return 'A command cannot hold a NUL character.';
    if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) return `It is over ${MAX_COMMAND_BYTES} bytes. Split it up.`;
    if (allow || deny.length > 0)
      return (await import('./policy/script.js')).scriptRefusal(command, { allow, deny }, env);
  }

  return {
    withheld,
    refusal,
    review: async (command, where) =>
      (await import('./review/review.js')).reviewCommand(command, { ...where, cwd, env }),
    async run(command, { signal, keepOutput, onOutput, timeoutMs: ownTimeoutMs = timeoutMs } = {}) {
      checkRange({ timeoutMs: ownTimeoutMs }, 1);
      const why = await refusal(command);
      if (why) throw new AgentError('command_refused', `The command did not run. ${why}`);
      const launch = { cwd, env, timeoutMs: ownTimeoutMs, maxOutputBytes, signal };
      prefix ??= await (await import('./sandbox.js')).sandboxPrefix(typeof sandbox === 'object' ? sandbox : {}, launch);
      const { runProcess } = await import('./run.js');
      return runProcess([...prefix, 'bash', '--norc', '-c', '--', command], { ...launch, keepOutput, onOutput });
    },
  };
}

/** An entry such as `git push` or `rm*` would never match, and so would silently protect nothing. */
function checkNames(names: readonly string[]): void {
  const bad = Array.isArray(names) ? names.find((name) => !/^[^\s*?]+$/.test(name)) : names;
  if (bad === undefined) return;
  throw new AgentError('config', `\`allow\` and \`deny\` are lists of exact command names, which "${bad}" is not.`);
}
