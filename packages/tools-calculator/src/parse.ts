import { AgentError, messageOf } from '@x/agent-base';
import { create, type FactoryFunctionMap, type MathNode, parseDependencies } from 'mathjs';
import { cannotRead, refuseAmbiguous } from './ambiguity.js';

// The parser has an instance of its own, since it needs another `numeric`.
const math = create({ parseDependencies } as FactoryFunctionMap);
// The parser hands each literal to `numeric`. Keeping the text keeps every digit.
math.import({ numeric: (text: string) => text }, { override: true });
// mathjs builds a function on first use, which must not count toward the time of an expression.
const parseSource = math.parse;

const MAX_DEPTH = 100;
const SYMBOLS: Readonly<Record<string, string>> = {
  '**': '^',
  '×': '*',
  '÷': '/',
  '−': '-',
  π: ' pi ',
};

/** What has no meaning here, or more than one. Commas and percent signs are checked apart. */
const REFUSED: readonly (readonly [RegExp, string])[] = [
  [/[^\w\s.,+\-*/^%!()[\]×÷−π]/u, 'Write one expression of numbers, operators and functions, with no variables'],
  [/[\w)\]!][^\S\n]*\n\s*[\w(]/, 'Send one expression a call'],
  [/!\s*!/, 'For the factorial of a factorial, write (n!)!'],
];

export function parse(expression: string): MathNode {
  if (expression.trim() === '') throw new AgentError('invalid_input', 'The expression is empty.');
  for (const [pattern, advice] of REFUSED) {
    const found = pattern.exec(expression);
    if (found) cannotRead(found[0], advice);
  }
  checkDepth(expression);
  const source = expression.replace(/\*\*|[×÷−π]|\s+/g, (symbol) => SYMBOLS[symbol] ?? ' ');
  refuseAmbiguous(source);
  try {
    return parseSource(source);
  } catch (cause) {
    if (cause instanceof RangeError) throw tooDeep();
    // The position counts in the rewritten text, so it is shown as an excerpt.
    const near = (_: string, at: string): string => `near "${source.slice(Math.max(0, +at - 15), +at + 10)}"`;
    throw new AgentError(
      'invalid_input',
      `${messageOf(cause).replace(/\(char (\d+)\)/, near)}. Correct the expression.`,
    );
  }
}

function checkDepth(expression: string): void {
  let depth = 0;
  for (const [bracket] of expression.matchAll(/[()[\]]/g)) {
    depth += '(['.includes(bracket) ? 1 : -1;
    if (depth > MAX_DEPTH) throw tooDeep();
  }
}

export function tooDeep(): AgentError {
  return new AgentError('too_large', 'The expression is nested too deeply. Work it out in parts.');
}
