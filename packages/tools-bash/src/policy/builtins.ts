import { type Argument, argumentOf, fixed, mayBeOption, undecidable } from './argument.js';
import type { Variables } from './variables.js';

/** Checks a built-in command that takes variable names or arithmetic, either of which can hold a command. */
export function checkBuiltin(name: string, args: readonly Argument[], variables: Variables): void {
  const assignAll = (names: readonly Argument[]): void => {
    for (const arg of names) variables.assign(fixed(arg));
  };
  switch (name) {
    case 'let':
      for (const arg of args) variables.evaluate(arg.assignment ? arg.text : fixed(arg));
      break;
    case 'read':
      assignAll(operands(name, args, /^-[rs]*a?$/, /^-[rs]*[dnNptu]$/));
      break;
    case 'mapfile':
    case 'readarray':
      assignAll(operands(name, args, /^-t$/, /^-[dnOsu]$/));
      break;
    case 'getopts':
      if (args[0]?.splits) fixed(args[0]);
      assignAll(args.slice(1, 2));
      break;
    case 'unset':
      for (const arg of operands(name, args, /^-[fv]$/)) variables.assign(fixed(arg), true);
      break;
    case 'printf':
      if (args[0] && (mayBeOption(args[0]) || args[0].value?.startsWith('-v'))) {
        undecidable(`printf ${args[0].text}`, 'Begin with a fixed format.');
      }
      break;
    case 'wait':
      for (const arg of operands(name, args, /^-[fn]+$/)) if (mayBeOption(arg)) requireNumber(arg, variables);
      break;
    case 'set':
      checkSet(args);
      break;
    case 'test':
    case '[':
      checkTest(args, variables);
      break;
    case 'export':
    case 'declare':
    case 'typeset':
    case 'local':
    case 'readonly':
      checkDeclaration(name, args, variables);
  }
}

function operands(name: string, args: readonly Argument[], flags: RegExp, valued?: RegExp): readonly Argument[] {
  let i = 0;
  for (let option = args[0]?.value; option && /^[-+]/.test(option); option = args[++i]?.value) {
    if (flags.test(option)) continue;
    if (!valued?.test(option) || args[++i]?.splits) undecidable(`${name} ${option}`, 'Leave that option out.');
  }
  return args.slice(i);
}

function requireNumber({ text }: Argument, variables: Variables): void {
  if (!/^"?\$(\w+|\{\w+\}|[#?$!])"?$/.test(text)) undecidable(text, 'Put it in double quotes, after a fixed option.');
  if (!text.includes('!')) variables.evaluate(text);
}

/** History expansion and `-k` change what the later words mean. */
function checkSet(args: readonly Argument[]): void {
  for (const arg of args) {
    if (fixed(arg) === '--') return;
    if (/^(-\w*[Hk]|hist|keyword)/.test(fixed(arg))) undecidable(`set ${arg.text}`, 'Leave that option out.');
  }
}

/** `-v` evaluates the subscript of the name that follows it, and a variable may hold `-v`. */
function checkTest(args: readonly Argument[], variables: Variables): void {
  for (const [i, arg] of args.entries()) {
    const next = args[i + 1];
    if (arg.splits) requireNumber(arg, variables);
    else if (next && (arg.value === '-v' || mayBeOption(arg)) && fixed(next).includes('[')) {
      undecidable(next.text, 'Use a plain variable name.');
    }
  }
}

function checkDeclaration(name: string, args: readonly Argument[], variables: Variables): void {
  for (const arg of operands(name, args, name === 'export' ? /^-[np]$/ : /^-[aAgprx]+$/)) {
    if (!arg.assignment) {
      const [variable = '', ...value] = fixed(arg).split('=');
      if (value[0]?.startsWith('(')) undecidable(arg.text, 'Write the assignment without quotes around it.');
      variables.assign(variable, value.length === 0);
      continue;
    }
    // If the variable is an array, all of these but `export` parse a value in brackets a second time.
    const { name: variable, value } = arg.assignment;
    if (name !== 'export' && value.type === 'Word' && (argumentOf(value).value ?? '(').startsWith('(')) {
      undecidable(`${name} ${arg.text}`, `Write \`${name} ${variable}; ${arg.text}\`.`);
    }
  }
}
