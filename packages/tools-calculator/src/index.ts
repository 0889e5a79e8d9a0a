export { type Calculation, type CalculatorOptions, calculate } from './calculate.js';
export { calculatorTools } from './tools.js';
