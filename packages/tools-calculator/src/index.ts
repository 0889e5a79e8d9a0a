export { type CalculatorOptions, calculate } from './calculate.js';
export type { Calculation } from './solve.js';
export { calculatorTools } from './tools.js';
