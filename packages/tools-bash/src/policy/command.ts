import { type Argument, fixed, refuse, undecidable } from './argument.js';
import { checkBuiltin } from './builtins.js';
import type { Variables } from './variables.js';
import { MAX_WRAPPED, wrapped } from './wrappers.js';

export interface Lists {
  readonly allow: readonly string[] | undefined;
  readonly deny: readonly string[];
}

/** Shell text that a command will run. It is `posix` if a shell other than bash may be the one to read it. */
export interface NestedScript {
  readonly source: string;
  readonly posix?: boolean;
}

/** These run files, rename commands, or take a command in a form that is not parsed here. */
const OPAQUE = new Set(
  `. source alias hash enable fc history bind complete compgen jobs
  zsh ksh mksh csh tcsh fish rbash pwsh su runuser pkexec sg newgrp setpriv chroot unshare nsenter bwrap systemd-run
  script watch flock parallel strace ltrace taskset chrt prlimit setarch fakeroot caffeinate toybox at batch`.split(
    /\s+/,
  ),
);

/** Holds one simple command, and all that it wraps, against the lists. Gives the scripts that they will run. */
export function checkCommand(words: readonly Argument[], lists: Lists, variables: Variables): NestedScript[] {
  const scripts: NestedScript[] = [];
  const commands = [words];
  for (const [first, ...args] of commands) {
    if (!first) continue;
    const name = checkName(fixed(first), lists);
    if (OPAQUE.has(name) || /^ld(-.*)?\.so/.test(name)) undecidable(name, 'Run the commands directly.');
    checkBuiltin(name, args, variables);
    scripts.push(...scriptsOf(name, args));
    commands.push(...wrapped(name, args, (variable) => variables.assign(variable)));
    if (commands.length > MAX_WRAPPED) refuse(`One command may wrap at most ${MAX_WRAPPED} others.`);
  }
  return scripts;
}

function checkName(path: string, { allow, deny }: Lists): string {
  const name = programName(path);
  if (deny.some((denied) => programName(denied) === name)) refuse(`\`${name}\` is not allowed here.`);
  // By its whole spelling, or any file called `ls` could pass as `ls`.
  if (allow && !allow.includes(path)) refuse(`\`${path}\` is not among the allowed commands: ${allow.join(', ')}.`);
  return name;
}

/** In lower case, because macOS finds `rm` when asked for `RM`. */
function programName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).toLowerCase();
}

function scriptsOf(name: string, args: readonly Argument[]): NestedScript[] {
  if (name === 'eval' || name === 'trap') {
    const words = args.map(fixed).slice(args[0]?.value === '--' ? 1 : 0);
    if (name === 'eval') return [{ source: words.join(' ') }];
    return words.length < 2 || /^-[lp]*$/.test(words[0] ?? '') ? [] : [{ source: words[0] ?? '' }];
  }
  if (!/^(ba|da|a)?sh$/.test(name) || (args.length === 1 && args[0]?.value === '--version')) return [];
  const at = args.findIndex(({ value }) => !/^(-[ceuvx]+|--norc|--noprofile)$/.test(value ?? ''));
  const script = args[at];
  if (!script || !args.slice(0, at).some(({ value }) => /^-\w*c/.test(value ?? '')) || /^[-+]/.test(fixed(script))) {
    undecidable(name, `Run the commands directly, or as ${name} -c '…'.`);
  }
  return [{ source: fixed(script), posix: name !== 'bash' }];
}
