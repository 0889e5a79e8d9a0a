import { resolve } from 'node:path';
import { AgentError, checkRange } from '@x/agent-base';
import type { CommandResult } from './run.js';
import type { BashSandbox } from './sandbox.js';

/** Options of `createShell`. */
export interface ShellOptions {
  /** Where every command starts. Default: the current directory. */
  readonly cwd?: string;
  /** Added to a minimal environment. `undefined` removes a variable. */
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

/** Runs commands under one set of rules. */
export interface Shell {
  /** Why a command may not run, or `undefined` if it may. */
  refusal(command: string): Promise<string | undefined>;
  /** Runs a command in a new bash. Rejects if it is refused or cancelled, but not if it fails or times out. */
  run(command: string, options?: { readonly signal?: AbortSignal }): Promise<CommandResult>;
}

export const DEFAULT_TIMEOUT_MS = 30_000;
const INHERITED = ['PATH', 'HOME', 'USER', 'LOGNAME', 'LANG', 'LC_ALL', 'LC_CTYPE', 'TZ', 'TMPDIR'];
const UNATTENDED = { TERM: 'dumb', PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' };
/** Linux takes no single argument over 128 KiB. */
const MAX_COMMAND_BYTES = 130_000;

/** What is behind `bashTools`, under the same rules but with no approval. */
export function createShell(options: ShellOptions = {}): Shell {
  const { allow, deny = [], sandbox, timeoutMs = DEFAULT_TIMEOUT_MS, maxOutputBytes = 24_000 } = options;
  const cwd = resolve(options.cwd ?? '.');
  checkRange({ timeoutMs }, 1);
  checkRange({ maxOutputBytes }, 1, 500_000_000);
  checkNames(allow ?? []);
  checkNames(deny);
  const inherited = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  const env = { ...inherited, ...UNATTENDED, ...(sandbox && { TMPDIR: '/tmp' }), ...options.env };
  let prefix: readonly string[] | undefined = sandbox ? undefined : [];

  async function refusal(command: string): Promise<string | undefined> {
    if (command.includes('\0')) return 'A command cannot hold a NUL character.';
    if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) return `It is over ${MAX_COMMAND_BYTES} bytes. Split it up.`;
    if (allow || deny.length > 0)
      return (await import('./policy/script.js')).scriptRefusal(command, { allow, deny }, env);
  }

  return {
    refusal,
    async run(command, { signal } = {}) {
      const why = await refusal(command);
      if (why) throw new AgentError('command_refused', `The command did not run. ${why}`);
      const launch = { cwd, env, timeoutMs, maxOutputBytes, signal };
      prefix ??= await (await import('./sandbox.js')).sandboxPrefix(typeof sandbox === 'object' ? sandbox : {}, launch);
      return (await import('./run.js')).runProcess([...prefix, 'bash', '--norc', '-c', '--', command], launch);
    },
  };
}

/** An entry such as `git push` or `rm*` would never match, and so would silently protect nothing. */
function checkNames(names: readonly string[]): void {
  const bad = Array.isArray(names) ? names.find((name) => !/^[^\s*?]+$/.test(name)) : names;
  if (bad === undefined) return;
  throw new AgentError('config', `\`allow\` and \`deny\` are lists of exact command names, which "${bad}" is not.`);
}
