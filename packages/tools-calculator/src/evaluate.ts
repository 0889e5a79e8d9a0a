import { AgentError, cutText } from '@x/agent-base';
import type {
  ArrayNode,
  ConstantNode,
  FunctionNode,
  MathNode,
  OperatorNode,
  ParenthesisNode,
  SymbolNode,
} from 'mathjs';
import { type Arithmetic, fraction, negate, type Real, whole } from './arithmetic.js';
import { BINARY, CONSTANTS, factorial, UNARY } from './functions.js';
import { STATISTICS } from './statistics.js';
import {
  amountIn,
  convert,
  hasUnit,
  plain,
  product,
  type Quantity,
  raisedTerms,
  refuseOffset,
  unitNamed,
  unitText,
} from './units.js';

export type Value = Quantity | Quantity[];
type Operation = Omit<OperatorNode, 'args'> & { readonly args: readonly [MathNode, MathNode?] };

type Operator = (math: Arithmetic, a: Quantity, b: Quantity) => Quantity;

/** An operator on two amounts of one unit, which is that of the first. */
const inOneUnit =
  (name: 'add' | 'subtract' | 'modulo'): Operator =>
  (math, a, b) => {
    refuseOffset(a);
    refuseOffset(b);
    return { amount: math[name](a.amount, amountIn(math, b, a)), terms: a.terms };
  };

const power: Operator = (math, base, exponent) => ({
  terms: raisedTerms(base, unitless('An exponent', exponent)),
  amount: math.power(base.amount, exponent.amount),
});

const OPERATORS: Readonly<Record<string, Operator>> = {
  '+': inOneUnit('add'),
  '-': inOneUnit('subtract'),
  mod: inOneUnit('modulo'),
  '*': (math, a, b) => product(math, a, b, 1),
  '/': (math, a, b) => product(math, a, b, -1),
  '^': power,
  to: convert,
  in: convert,
};
const KEEPS_UNIT = new Set(['abs', 'floor', 'ceil', 'round']);
const TAKES_ANGLE = new Set(['sin', 'cos', 'tan', 'csc', 'sec', 'cot']);
const RADIAN = unitNamed('rad') as Quantity;
const PREFIXES: Readonly<Record<string, typeof factorial>> = {
  '+': (_, x) => x,
  '-': (_, x) => negate(x),
  '!': factorial,
};

const own = <T>(table: Readonly<Record<string, T>>, name: string): T | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;
const invalid = (message: string): AgentError => new AgentError('invalid_input', message);

/** Walks a parsed expression. Only the kinds of node named here can run. */
export function evaluate(math: Arithmetic, node: MathNode): Value {
  math.checkTime();
  switch (node.type) {
    case 'ConstantNode':
      return plain(math.literal(String((node as ConstantNode).value)));
    case 'ParenthesisNode':
      return evaluate(math, (node as ParenthesisNode).content);
    case 'ArrayNode':
      return (node as ArrayNode).items.flatMap((item) => evaluate(math, item));
    case 'SymbolNode':
      return constant(math, (node as SymbolNode).name);
    case 'OperatorNode':
      return operate(math, node as Operation);
    case 'FunctionNode':
      return call(math, node as FunctionNode);
    default:
      throw invalid('Use only numbers, operators and functions, and put the arguments of a function in ( ).');
  }
}

function number(math: Arithmetic, node: MathNode): Quantity {
  const value = evaluate(math, node);
  if (!Array.isArray(value)) return value;
  throw invalid('A list, or a mode with a tie, stands where one number is needed. Group with ( ), or use min or max.');
}

function unitless(what: string, x: Quantity): Real {
  if (!hasUnit(x)) return x.amount;
  throw invalid(`${what} cannot have the unit ${unitText(x)}. Divide by that unit first.`);
}

function constant(math: Arithmetic, name: string): Quantity {
  const found = own(CONSTANTS, name.toLowerCase());
  const value = found ? plain(found(math)) : unitNamed(name);
  if (value) return value;
  throw invalid(
    `"${cutText(name, 80)}" is no constant (pi, e) or unit (such as km, lb, kB, degC). There are no variables.`,
  );
}

const isBinary = (node: MathNode): node is Operation =>
  node.type === 'OperatorNode' && (node as Operation).args.length === 2;

function operate(math: Arithmetic, node: Operation): Quantity {
  const prefix = node.args.length === 1 && own(PREFIXES, node.op);
  if (prefix) {
    const x = number(math, node.args[0]);
    return { amount: prefix(math, node.op === '!' ? unitless('A factorial', x) : x.amount), terms: x.terms };
  }
  // A long sum leans left, so a loop down that side keeps it off the stack.
  const chain = [node];
  for (let left = node.args[0]; isBinary(left); left = left.args[0]) chain.push(left);
  const start = number(math, (chain.at(-1) as Operation).args[0]);
  return chain.reduceRight((left, step) => {
    const [operator, right] = [own(OPERATORS, step.op), step.args[1]];
    if (!operator || !right) throw invalid(`There is no operator "${step.op}". Use + - * / ^ ! mod and to.`);
    const value = number(math, right);
    // `100 km / 2 h` has one reading.
    if (isAmbiguous(step) && (step.implicit || !hasUnit(left) || !hasUnit(value))) {
      throw invalid('A form like 1/2pi can be read in two ways. Write * and add parentheses.');
    }
    if (step.implicit && hasUnit(left) && !hasUnit(value)) throw invalid('Write + or * in a form like 5 ft 3 in.');
    return operator(math, left, value);
  }, start);
}

function isAmbiguous({ op, implicit, args: [left, right] }: Operation): boolean {
  const divides = (operator: string): boolean => operator === '/';
  if (implicit) return isBinary(left) && divides(left.op);
  return divides(op) && right !== undefined && isBinary(right) && right.implicit;
}

function call(math: Arithmetic, { fn, args }: FunctionNode): Value {
  const name = String(fn.name).toLowerCase();
  const [statistic, unary, binary] = [own(STATISTICS, name), own(UNARY, name), own(BINARY, name)];
  if (statistic) {
    const values = args.flatMap((arg) => evaluate(math, arg));
    return named(name, () => summarise(math, name, statistic, values));
  }
  if (!unary && !binary) {
    const known = Object.keys({ ...UNARY, ...BINARY, ...STATISTICS }).sort();
    throw invalid(`There is no function "${cutText(name, 80)}". The functions are: ${known.join(', ')}.`);
  }
  const [x, y, extra] = args.map((arg) => number(math, arg));
  if (unary && x && !y) return named(name, () => applyTo(math, name, x, (amount) => unary(math, amount)));
  if (binary && x && y && !extra) {
    const operator = name === 'pow' ? power : own(OPERATORS, name);
    if (operator) return named(name, () => operator(math, x, y));
    return named(name, () =>
      applyTo(math, name, x, (amount) => binary(math, amount, unitless(`An argument of ${name}`, y))),
    );
  }
  const takes = unary ? (binary ? '1 or 2 arguments' : '1 argument') : '2 arguments';
  throw invalid(`${name} takes ${takes}, and got ${args.length}.`);
}

/** Applies a function of numbers to what may have a unit. */
function applyTo(math: Arithmetic, name: string, x: Quantity, f: (amount: Real) => Real): Quantity {
  if (KEEPS_UNIT.has(name)) return { amount: f(x.amount), terms: x.terms };
  if (name === 'sqrt') return { terms: raisedTerms(x, fraction(1n, 2n)), amount: f(x.amount) };
  const isAngle = TAKES_ANGLE.has(name) && hasUnit(x);
  return plain(f(isAngle ? amountIn(math, x, RADIAN) : unitless(`An argument of ${name}`, x)));
}

/** A statistic is taken in the unit of the first value. */
function summarise(math: Arithmetic, name: string, statistic: (typeof STATISTICS)[string], values: Quantity[]): Value {
  const first = values[0] ?? plain(whole(0));
  if (/^(sum|std)/.test(name)) refuseOffset(first);
  const result = statistic(
    math,
    values.map((value) => {
      math.checkTime();
      return amountIn(math, value, first);
    }),
  );
  if (name === 'count') return plain(result as Real);
  const terms = name.startsWith('var') ? raisedTerms(first, whole(2)) : first.terms;
  return Array.isArray(result) ? result.map((amount) => ({ amount, terms })) : { amount: result, terms };
}

/** Says which function it was whose domain was left. */
function named(name: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof AgentError) || error.code !== 'domain') throw error;
    throw new AgentError('domain', `${name} has no value here. ${error.message}`);
  }
}
