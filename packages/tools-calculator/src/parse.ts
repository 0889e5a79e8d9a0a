import { AgentError, messageOf } from '@x/agent-base';
import { create, type FactoryFunctionMap, type MathNode, parseDependencies } from 'mathjs/number';

// Only the parser of mathjs is used: its evaluator can define and import, and has no bounds.
const math = create({ parseDependencies } as FactoryFunctionMap);
// The parser hands each literal to `numeric`. Keeping the text keeps every digit.
math.import({ numeric: (text: string) => text }, { override: true });

const MAX_DEPTH = 100;
const SYMBOLS: Readonly<Record<string, string>> = {
  '**': '^',
  '×': '*',
  '÷': '/',
  '−': '-',
  π: ' pi ',
  // mathjs would read some as percentages.
  '%': ' mod ',
};

/** What has no meaning here, or more than one. */
const REFUSED: readonly (readonly [RegExp, string])[] = [
  [
    /[^\w\s.,+\-*/^%!()[\]×÷−π]/u,
    'Write one expression of numbers, operators and functions, with no variables or units',
  ],
  [/%\s*($|[*/^),\]]|[+-]\s|of\b)/, '% is modulo. For a percentage, divide by 100'],
  [/\d,0\d\d|\d,\d{3}(\.\d+)?, |, \d{1,3},\d{3}\b/, 'Write numbers without thousands separators'],
  [/[\w)\]!][^\S\n]*\n\s*[\w(]/, 'Send one expression a call'],
  [/!\s*!/, 'For the factorial of a factorial, write (n!)!'],
];

export function parse(expression: string): MathNode {
  if (expression.trim() === '') throw new AgentError('invalid_input', 'The expression is empty.');
  for (const [pattern, advice] of REFUSED) {
    const found = pattern.exec(expression);
    if (found)
      throw new AgentError('invalid_input', `Cannot read ${JSON.stringify(found[0].slice(0, 20))}. ${advice}.`);
  }
  checkDepth(expression);
  const source = expression.replace(/\*\*|[×÷−π%]|[^\S ]/g, (symbol) => SYMBOLS[symbol] ?? ' ');
  try {
    return math.parse(source);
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
