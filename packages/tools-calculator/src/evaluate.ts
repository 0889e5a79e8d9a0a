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
import { type Arithmetic, negate, type Real } from './arithmetic.js';
import { BINARY, CONSTANTS, factorial, UNARY } from './functions.js';
import { STATISTICS } from './statistics.js';

export type Value = Real | Real[];
type Operation = Omit<OperatorNode, 'args'> & { readonly args: readonly [MathNode, MathNode?] };

const OPERATORS = { '+': 'add', '-': 'subtract', '*': 'multiply', '/': 'divide', mod: 'modulo', '^': 'power' } as const;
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
      return math.literal(String((node as ConstantNode).value));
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

function number(math: Arithmetic, node: MathNode): Real {
  const value = evaluate(math, node);
  if (!Array.isArray(value)) return value;
  throw invalid('A list, or a mode with a tie, stands where one number is needed. Group with ( ), or use min or max.');
}

function constant(math: Arithmetic, name: string): Real {
  const found = own(CONSTANTS, name.toLowerCase());
  if (found) return found(math);
  throw invalid(`"${cutText(name, 80)}" is unknown. The constants are pi and e, and there are no variables or units.`);
}

const isBinary = (node: MathNode): node is Operation =>
  node.type === 'OperatorNode' && (node as Operation).args.length === 2;

function operate(math: Arithmetic, node: Operation): Real {
  const prefix = node.args.length === 1 && own(PREFIXES, node.op);
  if (prefix) return prefix(math, number(math, node.args[0]));
  // A long sum leans left, so a loop down that side keeps it off the stack.
  const chain = [node];
  for (let left = node.args[0]; isBinary(left); left = left.args[0]) chain.push(left);
  const start = number(math, (chain.at(-1) as Operation).args[0]);
  return chain.reduceRight((left, step) => {
    const [operator, right] = [own(OPERATORS, step.op), step.args[1]];
    if (!operator || !right) throw invalid(`There is no operator "${step.op}". Use + - * / ^ % and !.`);
    if (isAmbiguous(step)) throw invalid('A form like 1/2pi can be read in two ways. Write * and add parentheses.');
    return math[operator](left, number(math, right));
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
    return named(name, () => statistic(math, values));
  }
  if (!unary && !binary) {
    const known = Object.keys({ ...UNARY, ...BINARY, ...STATISTICS }).sort();
    throw invalid(`There is no function "${cutText(name, 80)}". The functions are: ${known.join(', ')}.`);
  }
  const [x, y, extra] = args.map((arg) => number(math, arg));
  if (unary && x && !y) return named(name, () => unary(math, x));
  if (binary && x && y && !extra) return named(name, () => binary(math, x, y));
  const takes = unary ? (binary ? '1 or 2 arguments' : '1 argument') : '2 arguments';
  throw invalid(`${name} takes ${takes}, and got ${args.length}.`);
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
