import { AgentError } from '@x/agent-base';
import { Arithmetic, imprecise, integerOf, isExact, type Real } from './arithmetic.js';
import { evaluate, type Value } from './evaluate.js';
import { parse, tooDeep } from './parse.js';
import { hasUnit, type Quantity, unitText } from './units.js';

/** The value of an expression. */
export interface Calculation {
  /** In decimal digits, since a JavaScript number would round it. Any unit follows, after a space. */
  readonly result: string;
  /** Set when `result` leaves digits out. */
  readonly rounded?: true;
  /** The exact value of a rounded result, where that is a short fraction. */
  readonly fraction?: string;
}

const GUARD_DIGITS = 20;
const FULL_PRECISION = 250;
/** Past this many inexact operations, a second pass only to confirm guesses costs more than it is worth. */
const MAX_CONFIRMED = 100;
/** A decimal that ends within this many digits is shown whole. */
const MAX_SHOWN = 30;

/** Evaluates with a few spare digits, and again with many where those did not settle the matter. */
export function solve(expression: string, digits: number, maxCpuMs: number): Calculation {
  const checkTime = timeLimit(maxCpuMs);
  const tree = parse(expression);
  const pass = (math: Arithmetic): Calculation => {
    try {
      return show(math, evaluate(math, tree), digits);
    } catch (error) {
      throw error instanceof RangeError ? tooDeep() : error;
    }
  };
  const quick = new Arithmetic(Math.max(digits, 15) + GUARD_DIGITS, checkTime);
  let unconfirmed: Calculation | undefined;
  try {
    const calculation = pass(quick);
    if (quick.guesses === 0) return calculation;
    unconfirmed = { ...calculation, rounded: true };
    if (quick.estimates > MAX_CONFIRMED) return unconfirmed;
  } catch (error) {
    const { code } = error as AgentError;
    if (code !== 'imprecise' && (code === 'timeout' || quick.guesses === 0)) throw error;
  }
  try {
    return pass(new Arithmetic(FULL_PRECISION, checkTime));
  } catch (error) {
    if (unconfirmed && (error as AgentError).code === 'timeout') return unconfirmed;
    throw error;
  }
}

/** Counts CPU time, so that a busy machine refuses nothing that an idle one would answer. */
function timeLimit(maxCpuMs: number): () => void {
  const start = process.cpuUsage();
  let nextLook = performance.now() + maxCpuMs;
  return () => {
    if (performance.now() < nextLook) return;
    const { user, system } = process.cpuUsage(start);
    const left = maxCpuMs - (user + system) / 1000;
    if (left <= 0) throw new AgentError('timeout', 'The expression takes too long. Work it out in parts.');
    nextLook = performance.now() + left;
  };
}

function show(math: Arithmetic, value: Value, digits: number): Calculation {
  if (!Array.isArray(value)) return showQuantity(math, value, digits);
  const items = value.map((item) => showQuantity(math, item, digits));
  const result = `[${items.map((item) => item.result).join(', ')}]`;
  return items.some(({ rounded }) => rounded) ? { result, rounded: true } : { result };
}

function showQuantity(math: Arithmetic, x: Quantity, digits: number): Calculation {
  const shown = showNumber(math, x.amount, digits);
  if (!hasUnit(x)) return shown;
  const unit = unitText(x);
  return {
    ...shown,
    result: `${shown.result} ${unit}`,
    ...(shown.fraction && { fraction: `(${shown.fraction}) ${unit}` }),
  };
}

function showNumber(math: Arithmetic, x: Real, digits: number): Calculation {
  math.checkTime();
  const integer = integerOf(x);
  const doubt = math.strained && !isExact(x) ? ({ rounded: true } as const) : {};
  if (integer !== undefined) return { result: String(integer), ...doubt };
  const { middle, radius } = math.estimate(x);
  if (radius.e > middle.e - digits - 2 && !radius.isZero()) throw imprecise();
  if (isExact(x) && middle.sd() <= Math.max(digits, MAX_SHOWN) && x.equals(middle.toFixed())) {
    return { result: middle.toString() };
  }
  const shown = middle.toSignificantDigits(digits);
  // Zeros that only fill places must not pass for digits.
  const result = shown.e >= digits ? shown.toExponential() : shown.toString();
  if (!isExact(x) && shown.e < digits && shown.minus(middle).abs().lte(radius)) {
    math.guesses++;
    return { result, ...doubt };
  }
  const fraction = isExact(x) && x.n < 1e30 && x.d < 1e15 ? { fraction: x.toFraction() } : {};
  return { result, rounded: true, ...fraction };
}
