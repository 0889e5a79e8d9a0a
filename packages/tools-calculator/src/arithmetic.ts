import { AgentError } from '@x/agent-base';
import { Decimal } from 'decimal.js';
import Fraction from 'fraction.js';

/** A number that lies within `radius` of `middle`. The radius is what tells a digit from noise. */
export interface Estimate {
  readonly middle: Decimal;
  readonly radius: Decimal;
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
/** One class for every evaluation, which is synchronous. A class for each would defeat the engine's optimiser. */
const OwnDecimal = Decimal.clone();

export const isExact = (x: Real): x is Fraction => x instanceof Fraction;
export const whole = (value: number | bigint): Fraction => new Fraction(BigInt(value));
export const signOf = (x: Real): number => (isExact(x) ? (x.n === 0n ? 0 : Number(x.s)) : x.middle.cmp(0));
export const negate = (x: Real): Real => (isExact(x) ? x.neg() : { middle: x.middle.neg(), radius: x.radius });
export const abs = (x: Real): Real => (signOf(x) < 0 ? negate(x) : x);

export function integerOf(x: Real): bigint | undefined {
  if (isExact(x)) return x.d === 1n ? x.s * x.n : undefined;
  return x.middle.isInteger() && isSharp(x.radius) ? BigInt(x.middle.toFixed()) : undefined;
}

const isSharp = (radius: Decimal): boolean => radius.isZero() || radius.e < -MARGIN;

const isExtreme = (x: Real): boolean => isExact(x) && (x.n > MAX_PLAIN || x.d > MAX_PLAIN);

export function outOfRange(): AgentError {
  const range = `1e-${MAX_DIGITS} to 1e${MAX_DIGITS}`;
  return new AgentError('too_large', `A value is too large or too small: sizes run from ${range}. Use logarithms.`);
}

export function imprecise(): AgentError {
  return new AgentError('imprecise', 'Too many digits are lost for a reliable result. Simplify the expression.');
}

/** The operations of one evaluation, at one precision. */
export class Arithmetic {
  readonly Decimal: Decimal.Constructor;
  /** How often an estimate was taken for the whole number in its range, which more precision might refute. */
  guesses = 0;
  /** How many operations could not be exact. */
  estimates = 0;
  /** Whether an inexact operation met a number so extreme that no precision in use confirms a guess. */
  strained = false;
  /** Throws once the time is used up. */
  readonly checkTime: () => void;

  constructor(precision: number, checkTime: () => void) {
    // Set each time, since decimal.js leaves its working precision behind when it throws.
    this.Decimal = OwnDecimal.set({ defaults: true, precision });
    this.checkTime = checkTime;
  }

  literal(text: string): Real {
    if (/^\d{1,15}$/.test(text)) return new Fraction(BigInt(text));
    const [, integer, decimals = '', exponent = '0'] = /^(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
    if (integer === undefined) throw new AgentError('invalid_input', `Write ${text.slice(0, 40)} as a decimal number.`);
    const shift = Number(exponent) - decimals.length;
    if (integer.length > MAX_DIGITS || Math.abs(shift) > MAX_DIGITS) throw outOfRange();
    const [digits, scale] = [BigInt(integer + decimals), 10n ** BigInt(Math.abs(shift))];
    return this.#bounded(shift < 0 ? new Fraction(digits, scale) : new Fraction(digits * scale));
  }

  add(a: Real, b: Real): Real {
    return isExact(a) && isExact(b) ? this.#bounded(a.add(b)) : this.apply((x, y) => x.plus(y), [a, b]);
  }

  subtract(a: Real, b: Real): Real {
    return this.add(a, negate(b));
  }

  multiply(a: Real, b: Real): Real {
    return isExact(a) && isExact(b) ? this.#bounded(a.mul(b)) : this.apply((x, y) => x.times(y), [a, b]);
  }

  divide(a: Real, b: Real): Real {
    if (signOf(b) === 0) throw new AgentError('domain', 'Division by zero.');
    return isExact(a) && isExact(b) ? this.#bounded(a.div(b)) : this.apply((x, y) => x.div(y), [a, b]);
  }

  /** The result has the sign of `b`. */
  modulo(a: Real, b: Real): Real {
    if (signOf(b) !== 0 && isExact(a) && isExact(b)) return this.#bounded(a.mod(b).add(b).mod(b));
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
    if (times !== undefined && isExact(base)) {
      const exact = exactPower(times < 0n ? base.inverse() : base, times < 0n ? -times : times);
      if (exact) return this.#bounded(exact);
    }
    const result = this.apply((x, y) => x.pow(y), [base, exponent]);
    if (signOf(result) === 0 && signOf(base) !== 0) throw outOfRange();
    return result;
  }

  floor(x: Real): Fraction {
    if (isExact(x)) return x.floor();
    if (!isSharp(x.radius) || (this.strained && x.middle.isInteger() && !x.radius.isZero())) throw imprecise();
    return new Fraction(BigInt(x.middle.floor().toFixed()));
  }

  compare(a: Real, b: Real): number {
    this.checkTime();
    return isExact(a) && isExact(b) ? a.compare(b) : signOf(this.subtract(a, b));
  }

  /** Applies a smooth function, and finds the radius of its value by moving each argument to the edge of its own. */
  apply<const Args extends readonly Real[]>(
    f: (...args: { [K in keyof Args]: Decimal }) => Decimal,
    args: Args,
  ): Estimate {
    const at = (point: readonly Decimal[]): Decimal => {
      this.checkTime();
      return f(...(point as { [K in keyof Args]: Decimal }));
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
    const middle = new this.Decimal(String(x.s * x.n)).div(String(x.d));
    // A short fraction has no long run of zeros, so a short quotient means that the division came out even.
    const even = x.n < 1e15 && x.d < 1e9 && middle.sd() < this.Decimal.precision - 10;
    return { middle, radius: even ? new this.Decimal(0) : this.#rounding(middle) };
  }

  /** Ten units in the last place, which leaves room for the error in measuring a radius. */
  #rounding(middle: Decimal): Decimal {
    return new this.Decimal(middle.isZero() ? 0 : `1e${middle.e + 2 - this.Decimal.precision}`);
  }

  /** Makes `sin(pi)` zero and `sqrt(2)^2` two, so that what follows sees no noise. */
  #settle(middle: Decimal, radius: Decimal): Estimate {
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

/** Nothing, where the result would be too long to compute exactly. */
function exactPower({ n, d }: Fraction, times: bigint): Fraction | undefined {
  const digits = (x: bigint): number => (x <= 1n ? 0 : x.toString(2).length * Math.log10(2) * Number(times));
  // Counting bits overstates the length at most twofold.
  if (digits(n) > 2 * MAX_DIGITS || digits(d) > 2 * MAX_DENOMINATOR_DIGITS) return;
  const raise = (x: bigint): bigint => (x <= 1n ? x : x ** times);
  return new Fraction(raise(n), raise(d));
}
