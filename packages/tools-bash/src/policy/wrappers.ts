import { type Argument, fixed, mayBeOption, refuse, undecidable } from './argument.js';

/** How a program that runs another is called. An option that is not listed makes the call undecidable. */
interface Wrapper {
  /** Options that take no value. */
  readonly flags?: RegExp;
  /** Options that take a value, attached or as the next argument. */
  readonly valued?: RegExp;
  /** How many arguments stand between the options and the command. */
  readonly operands?: number;
  /** Whether `NAME=value` may come before the command. */
  readonly assigns?: boolean;
}

export const MAX_WRAPPED = 32;

const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  builtin: {},
  busybox: {},
  command: { flags: /^-p$/ },
  doas: { flags: /^-n$/, valued: /^-u/ },
  env: { flags: /^(-[i0v]*|--ignore-environment|--null)$/, valued: /^(-[uC]|--(unset|chdir)\b)/, assigns: true },
  exec: { flags: /^-c$/ },
  ionice: { flags: /^-t$/, valued: /^-[cn]/ },
  nice: { flags: /^-\d+$/, valued: /^(-n|--adjustment\b)/ },
  nohup: {},
  setsid: { flags: /^(-[cfw]+|--(fork|wait))$/ },
  stdbuf: { valued: /^(-[ioe]|--(input|output|error)\b)/ },
  sudo: { flags: /^-[EHn]+$/, valued: /^(-[ug]|--(user|group)\b)/, assigns: true },
  time: { flags: /^-[apqvl]+$/, valued: /^(-[fo]|--(format|output)\b)/ },
  timeout: { flags: /^(-v|--(foreground|preserve-status))$/, valued: /^(-[ks]|--(kill-after|signal)\b)/, operands: 1 },
  xargs: {
    flags: /^(-[0rtx]+|--(null|no-run-if-empty))$/,
    valued: /^(-[adEILnPs]|--(max-args|max-procs|delimiter)\b)/,
  },
};

/** The commands that `name` runs with these arguments. `assign` is called with each variable that it sets for them. */
export function wrapped(name: string, args: readonly Argument[], assign: (name: string) => void): Argument[][] {
  if (name === 'find') return runByFind(args);
  const wrapper = Object.hasOwn(WRAPPERS, name) ? WRAPPERS[name] : undefined;
  if (!wrapper || (name === 'command' && /^-[vV]$/.test(args[0]?.value ?? ''))) return [];

  const rest = args.toReversed();
  const options = takeOptions(name, wrapper, rest);
  for (let i = 0; i < (wrapper.operands ?? 0); i++) takeOne(rest);
  while (wrapper.assigns) {
    const next = rest.at(-1);
    const [, variable] = /^([^=]*)=/.exec(next?.value ?? '') ?? /^(\w+)=/.exec(next?.text ?? '') ?? [];
    if (variable === undefined) break;
    assign(variable);
    takeOne(rest);
  }
  const command = rest.reverse();
  if (name !== 'xargs') return [command];
  const [, placeholder] = options.findLast(([option]) => option === '-I') ?? [];
  const filled = placeholder ? fill(command, fixed(placeholder)) : command;
  // Even with `-I` the input may be appended, since a later `-L` or `-n` cancels it.
  return [[...(filled.length > 0 ? filled : [{ text: 'echo', value: 'echo' }]), { text: '<input>', splits: true }]];
}

/** Takes the options off the end of reversed arguments, and gives those that have a value. */
function takeOptions(name: string, { flags, valued }: Wrapper, rest: Argument[]): [string, Argument][] {
  const options: [string, Argument][] = [];
  for (let next = rest.at(-1); next && (mayBeOption(next) || next.value?.startsWith('-')); next = rest.at(-1)) {
    const option = fixed(takeOne(rest));
    if (option === '--') break;
    if (flags?.test(option)) continue;
    const [key] = valued?.exec(option) ?? undecidable(`${name} ${option}`, 'Leave that option out.');
    const value = option.slice(key.length);
    options.push([key, value ? { text: value, value } : takeOne(rest)]);
  }
  return options;
}

function takeOne(rest: Argument[]): Argument {
  const next = rest.pop() ?? { text: '', value: '' };
  if (next.splits) undecidable(next.text, 'Put it in double quotes.');
  return next;
}

/** Marks the arguments in which a wrapper will put text of its own. */
function fill(args: readonly Argument[], placeholder: string, splits = false): Argument[] {
  return args.map((arg) => (arg.value?.includes(placeholder) ? { text: `<${arg.text}>`, splits } : arg));
}

function runByFind(args: readonly Argument[]): Argument[][] {
  const commands: Argument[][] = [];
  const ends = ({ value }: Argument, i: number): boolean =>
    value === ';' || (value === '+' && args[i - 1]?.value === '{}');
  const lastEnd = args.findLastIndex((arg, i) => mayBeOption(arg) || arg.value === undefined || ends(arg, i));
  for (const [i, arg] of args.entries()) {
    const unknown = mayBeOption(arg);
    if (unknown && arg.splits) undecidable(arg.text, 'Put it in double quotes.');
    // A variable may hold `-exec`, but that runs nothing unless a command and its end follow.
    const mayRun = unknown && i + 1 < lastEnd && !args[i + 1]?.value?.startsWith('-');
    if (!mayRun && !/^-(exec|ok)(dir)?$/.test(arg.value ?? '')) continue;
    if (commands.length >= MAX_WRAPPED) refuse(`One find may run at most ${MAX_WRAPPED} commands.`);
    const end = args.findIndex((later, j) => j > i && ends(later, j));
    commands.push(fill(args.slice(i + 1, end < 0 ? undefined : end), '{}', args[end]?.value === '+'));
  }
  return commands;
}
