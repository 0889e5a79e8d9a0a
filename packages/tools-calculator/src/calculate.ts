import { AgentError, checkRange } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';
import type { Calculation } from './solve.js';

/** Options of `calculate` and `calculatorTools`. */
export interface CalculatorOptions {
  /** Significant digits of a result that has to be rounded, from 1 to 100. Default 15. */
  readonly digits?: number;
  /** The longest expression, in characters. Default 100,000. */
  readonly maxChars?: number;
  /** The CPU time for one expression. Default 400. */
  readonly maxCpuMs?: number;
}

export function settingsOf(options: CalculatorOptions): Required<CalculatorOptions> {
  checkOptions('The calculator', options, ['digits', 'maxChars', 'maxCpuMs']);
  const { digits = 15, maxChars = 100_000, maxCpuMs = 400 } = options;
  checkInteger({ digits }, 1, 100);
  checkRange({ maxChars, maxCpuMs }, 1);
  return { digits, maxChars, maxCpuMs };
}

/** Works out an expression such as `mean([1, 2]) + sqrt(2)`. The first call loads the libraries. */
export async function calculate(expression: string, options: CalculatorOptions = {}): Promise<Calculation> {
  const { digits, maxChars, maxCpuMs } = settingsOf(options);
  if (typeof expression !== 'string') throw new AgentError('invalid_input', 'The expression must be a string.');
  if (expression.length > maxChars) {
    throw new AgentError('too_large', `The expression is over ${maxChars} characters. Work it out in parts.`);
  }
  const { solve } = await import('./solve.js');
  return solve(expression, digits, maxCpuMs);
}
