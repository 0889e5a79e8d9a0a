import { defineTool, type Tool, toolResponse } from '@x/agent-base';
import { z } from 'zod';
import { type CalculatorOptions, calculate, settingsOf } from './calculate.js';

const DESCRIPTION = `Works out one arithmetic expression. Integers and fractions are exact; a rounded result says so.
Operators: + - * / ^ ** ! and mod. There is no %: write 15% as 15/100. Constants: pi, e. There are no variables.
Put a space after each comma, and no separators in numbers. Units: 5 km + 300 m to mi, 20 degC to degF, sin(30 deg); cups, gallons and tons are US.
Functions: sqrt abs floor ceil round(x, places?) exp, ln (natural), log (base 10), log(x, base), log2.
In radians: sin cos tan csc sec cot asin acos atan atan2(y, x) sinh cosh tanh csch sech coth asinh acosh atanh.
On a list or bare arguments: mean median mode sum count min max, std and var (sample), stdpop and varpop.`;

/** The `calculator` tool. */
export function calculatorTools(options: CalculatorOptions = {}): Tool[] {
  const settings = settingsOf(options);
  return [
    defineTool({
      name: 'calculator',
      description: DESCRIPTION,
      input: z.strictObject({ expression: z.string().describe('For example: mean([1, 2.5]) * sin(30 * pi / 180)') }),
      annotations: { readOnly: true, idempotent: true, destructive: false, openWorld: false },
      execute: async ({ expression }) =>
        toolResponse({ tool: 'calculator', data: await calculate(expression, settings) }),
    }),
  ];
}
