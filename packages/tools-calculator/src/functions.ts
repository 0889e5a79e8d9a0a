import { AgentError } from '@x/agent-base';
import type { BigNumber } from 'mathjs';
import {
  type Arithmetic,
  abs,
  fraction,
  integerOf,
  isExact,
  MAX_DIGITS,
  negate,
  outOfRange,
  type Real,
  signOf,
  whole,
} from './arithmetic.js';
import { mathjs } from './library.js';

type Unary = (math: Arithmetic, x: Real) => Real;
type Binary = (math: Arithmetic, x: Real, y: Real) => Real;
type Domain = readonly [description: string, holds: (x: BigNumber) => boolean];

const POSITIVE: Domain = ['above 0', (x) => x.gt(0)];
const UNIT: Domain = ['from -1 to 1', (x) => x.abs().lte(1)];
/** A BigNumber adds working digits in step with the exponent of these functions' arguments. */
const MAX_EXPONENT = 200;
/** Its series for the hyperbolic functions take time in step with the argument itself. */
const MAX_SERIES = 10;

function smooth(f: (x: BigNumber) => BigNumber, [description, holds]: Domain = ['', () => true]): Unary {
  return (math, x) => {
    const { middle, radius } = math.estimate(x);
    // A fraction may lie closer to the edge of the domain than this precision shows.
    if (isExact(x) && middle.isInteger() && !radius.isZero()) math.guesses++;
    if (!holds(middle)) throw new AgentError('domain', `It needs a number ${description}.`);
    return math.apply(f, [x]);
  };
}

function moderate(x: BigNumber): BigNumber {
  if (Math.abs(x.e) <= MAX_EXPONENT) return x;
  throw new AgentError('domain', `It needs a number whose size is from 1e-${MAX_EXPONENT} to 1e${MAX_EXPONENT}.`);
}

/** Below this, an odd function with slope 1 at zero equals its argument in every digit that is kept. */
const odd = (f: (x: BigNumber) => BigNumber) => (x: BigNumber) => (x.e < -MAX_EXPONENT ? x : f(x));

function ratio(top: Unary, bottom: Unary): Unary {
  return (math, x) => {
    const divisor = bottom(math, x);
    if (signOf(divisor) === 0) throw new AgentError('domain', 'It is undefined at this value.');
    return math.divide(top(math, x), divisor);
  };
}

function exp(x: BigNumber): BigNumber {
  if (x.abs().gt(MAX_DIGITS * Math.LN10)) throw outOfRange();
  return mathjs.exp(x);
}

/** Makes a whole result exact where `inverse` leads from it exactly back to the argument. */
function proven(f: Unary, inverse: Unary): Unary {
  return (math, x) => {
    const result = f(math, x);
    const integer = integerOf(result);
    if (integer === undefined || !isExact(x)) return result;
    const back = inverse(math, whole(integer));
    return isExact(back) && back.equals(x) ? whole(integer) : result;
  };
}

function logarithm(base: 2 | 10): Unary {
  return proven(
    smooth((x) => mathjs[`log${base}`](x), POSITIVE),
    (math, exponent) => math.power(whole(base), exponent),
  );
}

const one: Unary = () => whole(1);
const sin = smooth(odd((x) => mathjs.sin(moderate(x))));
const cos = smooth((x) => (x.e < -MAX_EXPONENT ? x.pow(0) : mathjs.cos(moderate(x))));
const ln = smooth((x) => mathjs.log(x), POSITIVE);
const log10 = logarithm(10);
const sinh = smooth(odd((x) => (x.abs().lt(MAX_SERIES) ? mathjs.sinh(x) : exp(x).minus(exp(x.neg())).div(2))));
const cosh = smooth((x) => exp(x).plus(exp(x.neg())).div(2));
const tanh: Unary = (math, x) => {
  const isFlat = math.estimate(x).middle.abs().gt(1000);
  math.strained ||= isFlat;
  return isFlat ? math.apply((sign) => sign, [whole(signOf(x))]) : ratio(sinh, cosh)(math, x);
};
export const sqrt: Unary = proven(
  smooth((x) => mathjs.sqrt(x) as BigNumber, ['of 0 or more', (x) => x.gte(0)]),
  (math, root) => math.multiply(root, root),
);

/** Halves go away from zero. */
const round: Binary = (math, x, places) => {
  if (integerOf(places) === undefined) throw new AgentError('domain', 'It needs a whole number of places.');
  const scale = math.power(whole(10), places);
  const size = math.divide(math.floor(math.add(math.multiply(abs(x), scale), fraction(1n, 2n))), scale);
  return signOf(x) < 0 ? negate(size) : size;
};

export const factorial: Unary = (math, x) => {
  const n = integerOf(x);
  if (n === undefined || n < 0n) throw new AgentError('domain', 'A factorial needs a whole number of 0 or more.');
  let product: Real = whole(1);
  for (let factor = 2n; factor <= n; factor++) product = math.multiply(product, whole(factor));
  return product;
};

export const UNARY: Readonly<Record<string, Unary>> = {
  sqrt,
  factorial,
  ln,
  log10,
  sin,
  cos,
  sinh,
  cosh,
  tanh,
  abs: (_, x) => abs(x),
  floor: (math, x) => math.floor(x),
  ceil: (math, x) => negate(math.floor(negate(x))),
  round: (math, x) => round(math, x, whole(0)),
  exp: smooth(exp),
  log: log10,
  log2: logarithm(2),
  tan: ratio(sin, cos),
  csc: ratio(one, sin),
  sec: ratio(one, cos),
  cot: ratio(cos, sin),
  asin: smooth(
    odd((x) => mathjs.asin(x)),
    UNIT,
  ),
  acos: smooth((x) => mathjs.acos(x), UNIT),
  atan: smooth(odd((x) => mathjs.atan(x))),
  csch: ratio(one, sinh),
  sech: ratio(one, cosh),
  coth: ratio(one, tanh),
  asinh: smooth(odd((x) => mathjs.asinh(moderate(x)))),
  acosh: smooth((x) => mathjs.acosh(moderate(x)), ['of 1 or more', (x) => x.gte(1)]),
  atanh: smooth(
    odd((x) => mathjs.atanh(x)),
    ['between -1 and 1', (x) => x.abs().lt(1)],
  ),
};

export const BINARY: Readonly<Record<string, Binary>> = {
  round,
  log: (math, x, base) => math.divide(ln(math, x), ln(math, base)),
  pow: (math, x, y) => math.power(x, y),
  mod: (math, x, y) => math.modulo(x, y),
  atan2(math, y, x) {
    if (signOf(y) === 0 && signOf(x) === 0) throw new AgentError('domain', 'It is undefined at (0, 0).');
    // The function jumps along the negative axis, so a zero must not be moved to either side.
    return math.apply(
      (top, side) => mathjs.atan2(top as never, side as never) as unknown as BigNumber,
      [signOf(y) === 0 ? whole(0) : y, x],
    );
  },
};

export const pi = (math: Arithmetic): Real => math.apply(() => mathjs.acos(mathjs.bignumber(-1)), []);

export const CONSTANTS: Readonly<Record<string, (math: Arithmetic) => Real>> = {
  pi,
  e: (math) => math.apply(() => mathjs.exp(mathjs.bignumber(1)), []),
};
