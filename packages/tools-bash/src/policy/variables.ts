import type { Environment } from '../run.js';
import { undecidable } from './argument.js';

/** Bash or the loader runs what these hold. */
const RUNS_CODE = /^(ENV|PS[0-4]|PROMPT_COMMAND|SHELLOPTS|BASH(OPTS|_.*)|LD_.*|DYLD_.*)$/;
/** Bash fills these with text, which a command can choose or can use as the name of a variable. */
const SET_BY_BASH =
  /^(_|\d+|[@*-]|REPLY|OPTARG|MAPFILE|(OLD)?PWD|DIRSTACK|FUNCNAME|BASH.*|COMP.*|SHELL|HOSTNAME|.*TYPE|AGENT_.*)$/;
const NAME = /^[A-Za-z_]\w*$/;

/**
 * Bash evaluates a variable in arithmetic as an expression, and runs any command in that expression's subscripts.
 * So a script may use a variable as a number only if it gives it nothing but numbers.
 */
export class Variables {
  readonly #texts = new Set<string>();
  // Whatever is assigned to these is evaluated.
  readonly #numbers = new Set(['RANDOM', 'SRANDOM', 'SECONDS', 'OPTIND', 'HISTCMD', 'MAILCHECK']);
  readonly #keepsPath: boolean;

  /** Under an allow list `PATH` must stay, since it decides which program a name stands for. */
  constructor(keepsPath: boolean, env: Environment) {
    for (const [name, value] of Object.entries(env)) if (value && !/^\d+$/.test(value)) this.#texts.add(name);
    this.#keepsPath = keepsPath;
  }

  assign(name: string, isNumber = false): void {
    if (!NAME.test(name)) undecidable(name, 'Use a plain variable name.');
    if (RUNS_CODE.test(name) || (this.#keepsPath && name === 'PATH'))
      undecidable(name, 'Leave that variable as it is.');
    if (!isNumber) this.#texts.add(name);
  }

  /** Takes note of text that bash will evaluate as arithmetic. */
  evaluate(expression: string): void {
    // Counts and statuses are always numbers.
    const plain = expression.replace(/\$\{#\w+(\[[@*]\])?\}|\$[#?$]/g, '0');
    if (/[`\\']|\$(?!\w|\{\w+\}|\(\()|\w\$|\}[\w$]|\w"+[\w$]|\}"+[\w$]/.test(plain)) {
      undecidable(expression, 'Arithmetic may hold only numbers and plain variables.');
    }
    for (const [, expanded, bare] of plain.matchAll(/\$\{?(\w+)|\d[\w#@]*|(\w+)/g)) {
      const name = expanded ?? bare;
      if (name) this.#numbers.add(name);
    }
  }

  /** Called last, since in a loop or function an assignment may run before a use that is written above it. */
  check(): void {
    for (const name of this.#numbers) {
      if (this.#texts.has(name) || SET_BY_BASH.test(name) || RUNS_CODE.test(name)) {
        undecidable(`$${name}`, 'It may hold text, so keep it out of arithmetic, and quote it in tests.');
      }
    }
  }
}

/** Whether a word, as it is written, can give only integers. */
export function isNumeric(text: string): boolean {
  return /^("?-?\d*"?|\{-?\d+\.\.-?\d+(\.\.\d+)?\}|\$[?#$!])$/.test(text);
}
