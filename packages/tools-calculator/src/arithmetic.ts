import { AgentError } from '@x/agent-base';
import type { BigNumber, Fraction } from 'mathjs';
import { mathjs } from './library.js';

/** A number that lies within `radius` of `middle`. The radius is what tells a digit from noise. */
export interface Estimate {
  readonly middle: BigNumber;
  readonly radius: BigNumber;
}

/** Exact for as long as that is possible. */
export type Real = Fraction | Estimate;

export const MAX_DIGITS = 10_000;
const MAX_INTEGER = 10n ** BigInt(MAX_DIGITS);
/** Reducing a fraction takes quadratic time, so one with a longer denominator goes on as an estimate. */
const MAX_DENOMINATOR_DIGITS = 300;
const MAX_DENOMINATOR = 10n ** BigInt(MAX_DENOMINATOR_DIGITS);
/** An estimate counts as known while its radius is this many powers of ten below one, or below itself. */
const MARGIN = 18;
/** Beside a number of more digits than this, either way from the point, a real difference can pass for noise. */
const MAX_PLAIN_DIGITS = 100;
const MAX_PLAIN = 10n ** BigInt(MAX_PLAIN_DIGITS);
/** One class for every evaluation, which is synchronous. The types of mathjs leave it out. */
const Big = (mathjs as unknown as { BigNumber: { precision: number; set(settings: object): void } }).BigNumber;
const { add, divide, multiply, mod, pow, floor, unaryMinus, bignumber, isFraction } = mathjs;

/** The fraction `top / bottom`. */
export const fraction = (top: bigint, bottom = 1n): Fraction => mathjs.fraction(top, bottom);
export const isExact = (x: Real): x is Fraction => isFraction(x);
export const whole = (value: number | bigint): Fraction => fraction(BigInt(value));
export const signOf = (x: Real): number => (isExact(x) ? (x.n === 0n ? 0 : Number(x.s)) : x.middle.cmp(0));
export const negate = (x: Real): Real => (isExact(x) ? unaryMinus(x) : { ...x, middle: unaryMinus(x.middle) });
export const abs = (x: Real): Real => (signOf(x) < 0 ? negate(x) : x);

export function integerOf(x: Real): bigint | undefined {
  if (isExact(x)) return x.d === 1n ? x.s * x.n : undefined;
  return x.middle.isInteger() && isSharp(x.radius) ? BigInt(x.middle.toFixed()) : undefined;
}

const isSharp = (radius: BigNumber): boolean => radius.isZero() || radius.e < -MARGIN;

const isExtreme = (x: Real): boolean => isExact(x) && (x.n > MAX_PLAIN || x.d > MAX_PLAIN);

export function outOfRange(): AgentError {
  const range = `1e-${MAX_DIGITS} to 1e${MAX_DIGITS}`;
  return new AgentError('too_large', `A value is too large or too small: sizes run from ${range}. Use logarithms.`);
}

export function imprecise(): AgentError {
  return new AgentError('imprecise', 'Too many digits are lost for a reliable result. Simplify the expression.');
}

/** Runs the operations of mathjs for one evaluation: on fractions while it can, and then with a bound on the error. */
export class Arithmetic {
  /** How often an estimate was taken for the whole number in its range, which more precision might refute. */
  guesses = 0;
  /** How many operations could not be exact. */
  estimates = 0;
  /** Whether an inexact operation met a number so extreme that no precision in use confirms a guess. */
  strained = false;
  /** Throws once the time is used up. */
  readonly checkTime: () => void;

  constructor(precision: number, checkTime: () => void) {
    // Set each time, since a BigNumber leaves its working precision behind when it throws.
    Big.set({ defaults: true, precision });
    this.checkTime = checkTime;
  }

  literal(text: string): Real {
    if (/^\d{1,15}$/.test(text)) return fraction(BigInt(text));
    const [, integer, decimals = '', exponent = '0'] = /^(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
    if (integer === undefined) throw new AgentError('invalid_input', `Write ${text.slice(0, 40)} as a decimal number.`);
    const shift = Number(exponent) - decimals.length;
    if (integer.length > MAX_DIGITS || Math.abs(shift) > MAX_DIGITS) throw outOfRange();
    const [digits, scale] = [BigInt(integer + decimals), 10n ** BigInt(Math.abs(shift))];
    return this.#bounded(shift < 0 ? fraction(digits, scale) : fraction(digits * scale));
  }

  add(a: Real, b: Real): Real {
    return this.#operate(add, a, b);
  }

  subtract(a: Real, b: Real): Real {
    return this.add(a, negate(b));
  }

  multiply(a: Real, b: Real): Real {
    return this.#operate(multiply, a, b);
  }

  divide(a: Real, b: Real): Real {
    if (signOf(b) === 0) throw new AgentError('domain', 'Division by zero.');
    return this.#operate(divide, a, b);
  }

  /** The result has the sign of `b`. */
  modulo(a: Real, b: Real): Real {
    if (signOf(b) !== 0 && isExact(a) && isExact(b)) return this.#operate(mod, a, b);
    return this.subtract(a, this.multiply(b, this.floor(this.divide(a, b))));
  }

  power(base: Real, exponent: Real): Real {
    const times = integerOf(exponent);
    if (times === 0n) return whole(1);
    if (signOf(base) === 0 && signOf(exponent) < 0) throw new AgentError('domain', 'Division by zero.');
    if (signOf(base) < 0) {
      if (times === undefined) throw new AgentError('domain', 'A negative base needs a whole exponent.');
      const size = this.power(abs(base), exponent);
      return times % 2n === 0n ? size : negate(size);
    }
    if (times !== undefined && isExact(base) && fitsExactly(base, times)) return this.#operate(pow, base, whole(times));
    const result = this.apply((x, y) => pow(x, y) as BigNumber, [base, exponent]);
    if (signOf(result) === 0 && signOf(base) !== 0) throw outOfRange();
    return result;
  }

  floor(x: Real): Fraction {
    if (isExact(x)) return floor(x);
    if (!isSharp(x.radius) || (this.strained && x.middle.isInteger() && !x.radius.isZero())) throw imprecise();
    return fraction(BigInt(x.middle.floor().toFixed()));
  }

  compare(a: Real, b: Real): number {
    this.checkTime();
    return isExact(a) && isExact(b) ? a.compare(b) : signOf(this.subtract(a, b));
  }

  /** Applies a smooth function, and finds the radius of its value by moving each argument to the edge of its own. */
  apply<const Args extends readonly Real[]>(
    f: (...args: { [K in keyof Args]: BigNumber }) => BigNumber,
    args: Args,
  ): Estimate {
    const at = (point: readonly BigNumber[]): BigNumber => {
      this.checkTime();
      return f(...(point as { [K in keyof Args]: BigNumber }));
    };
    this.estimates++;
    const estimates = args.map((x) => this.estimate(x));
    const point = estimates.map(({ middle }) => middle);
    const middle = at(point);
    if (!middle.isFinite() || Math.abs(middle.e) >= MAX_DIGITS) throw outOfRange();
    let radius = this.#rounding(middle);
    for (const [index, x] of estimates.entries()) {
      if (x.radius.isZero()) continue;
      let moved = at(point.with(index, x.middle.plus(x.radius)));
      if (!moved.isFinite()) moved = at(point.with(index, x.middle.minus(x.radius)));
      radius = radius.plus(moved.minus(middle).abs());
    }
    const settled = this.#settle(middle, radius);
    this.strained ||= Math.abs(settled.middle.e) > MAX_PLAIN_DIGITS || args.some(isExtreme);
    return settled;
  }

  estimate(x: Real): Estimate {
    if (!isExact(x)) return x;
    const middle = bignumber(String(x.s * x.n)).div(String(x.d));
    // A short fraction has no long run of zeros, so a short quotient means that the division came out even.
    const even = x.n < 1e15 && x.d < 1e9 && middle.sd() < Big.precision - 10;
    return { middle, radius: even ? bignumber(0) : this.#rounding(middle) };
  }

  #operate(operation: typeof add | typeof multiply | typeof divide | typeof mod | typeof pow, a: Real, b: Real): Real {
    const run = operation as <T>(a: T, b: T) => T;
    return isExact(a) && isExact(b) ? this.#bounded(run(a, b)) : this.apply(run<BigNumber>, [a, b]);
  }

  /** Ten units in the last place, which leaves room for the error in measuring a radius. */
  #rounding(middle: BigNumber): BigNumber {
    return bignumber(middle.isZero() ? 0 : `1e${middle.e + 2 - Big.precision}`);
  }

  /** Makes `sin(pi)` zero and `sqrt(2)^2` two, so that what follows sees no noise. */
  #settle(middle: BigNumber, radius: BigNumber): Estimate {
    if (!isSharp(radius)) {
      if (middle.isZero() || !(radius.e < middle.e - MARGIN)) throw imprecise();
      return { middle, radius };
    }
    const nearest = middle.round();
    const distance = middle.minus(nearest).abs();
    if (radius.isZero() || distance.gt(radius)) return { middle, radius };
    this.guesses++;
    return { middle: nearest, radius: radius.plus(distance) };
  }

  #bounded(x: Fraction): Real {
    if (x.n >= MAX_INTEGER && x.n >= MAX_INTEGER * x.d) throw outOfRange();
    return x.d <= MAX_DENOMINATOR ? x : this.apply((value) => value, [x]);
  }
}

/** Whether a power is short enough to compute exactly. */
function fitsExactly({ n, d }: Fraction, times: bigint): boolean {
  const digits = (x: bigint): number => (x <= 1n ? 0 : x.toString(2).length * Math.log10(2) * Math.abs(Number(times)));
  const [top, bottom] = times < 0n ? [d, n] : [n, d];
  // Counting bits overstates the length at most twofold.
  return digits(top) <= 2 * MAX_DIGITS && digits(bottom) <= 2 * MAX_DENOMINATOR_DIGITS;
}
