import { AgentError } from '@x/agent-base';
import type { Unit } from 'mathjs';
import { type Arithmetic, isExact, type Real, whole } from './arithmetic.js';
import { pi } from './functions.js';
import { mathjs } from './library.js';

/** A unit of mathjs under the name that it was given, to a power. */
interface Term {
  readonly name: string;
  readonly unit: Unit;
  readonly power: number;
}

/** A number of some unit. mathjs knows the units, but would convert them in floating point. */
export interface Quantity {
  readonly amount: Real;
  /** Empty for a plain number. No two have the same dimension. */
  readonly terms: readonly Term[];
}

const MAX_POWER = 100;
const NO_TERMS: readonly Term[] = [];
const ALIASES = new Map([
  ['mph', 'mi/h'],
  ['kph', 'km/h'],
]);
/** The sizes that mathjs holds only rounded, as a fraction, perhaps of pi. Each also covers its other names. */
const EXACT_SIZES: readonly (readonly [name: string, top: string, bottom: string, ofPi?: true])[] = [
  ['deg', '1', '180', true],
  ['grad', '1', '200', true],
  ['cycle', '2', '1', true],
  ['arcmin', '1', '10800', true],
  ['arcsec', '1', '648000', true],
  ['degR', '5', '9'],
  ['torr', '101325', '760'],
  // A pound-force on a square inch, and 550 foot pounds-force a second.
  ['psi', '4.4482216152605', '0.00064516'],
  ['hp', '745.69987158227022', '1'],
];

/** What mathjs holds for a simple unit. Its types have the prefix wrong. */
interface Part {
  readonly unit: { readonly value: unknown; readonly offset: number };
  readonly prefix: { readonly name: string; readonly value: number };
}

const partOf = (unit: Unit): Part => unit.units[0] as unknown as Part;
const exactSizes = new Map(EXACT_SIZES.map(([name, ...size]) => [Number(partOf(mathjs.unit(name)).unit.value), size]));
const invalid = (message: string): AgentError => new AgentError('invalid_input', message);

export const plain = (amount: Real): Quantity => ({ amount, terms: NO_TERMS });
export const hasUnit = ({ terms }: Quantity): boolean => terms.length > 0;

/** One of the unit with this name, if there is such a unit. */
export function unitNamed(name: string): Quantity | undefined {
  const names = (ALIASES.get(name) ?? name).split('/');
  // The size of VAR is imaginary.
  if (name.endsWith('VAR') || !names.every((part) => mathjs.Unit.isValuelessUnit(part))) return;
  return { amount: whole(1), terms: names.map((name, i) => ({ name, unit: mathjs.unit(name), power: i ? -1 : 1 })) };
}

/** The unit as text that can be read back, such as `kg m / s^2`. */
export function unitText({ terms }: Quantity): string {
  const text = (some: readonly Term[], sign: number): string =>
    some.map(({ name, power }) => (power * sign === 1 ? name : `${name}^${power * sign}`)).join(' ');
  const [above, below] = [terms.filter(({ power }) => power > 0), terms.filter(({ power }) => power < 0)];
  if (above.length === 0 || below.length === 0) return text(terms, 1);
  return `${text(above, 1)} / ${below.length > 1 ? `(${text(below, -1)})` : text(below, -1)}`;
}

/** The size of a unit in SI units. */
function sizeOf(math: Arithmetic, terms: readonly Term[]): Real {
  return terms.reduce<Real>((product, term) => {
    const { unit, prefix } = partOf(term.unit);
    const [top, bottom, ofPi] = exactSizes.get(Number(unit.value)) ?? [String(unit.value), '1'];
    const ratio = math.divide(math.literal(top), math.literal(bottom));
    // A binary prefix such as Ei has more digits than a number prints.
    const scale = /i$/.test(prefix.name) && prefix.value > 1 ? whole(prefix.value) : math.literal(String(prefix.value));
    const size = math.multiply(scale, ofPi ? math.multiply(ratio, pi(math)) : ratio);
    return math.multiply(product, math.power(size, whole(term.power)));
  }, whole(1));
}

function dimensionOf(terms: readonly Term[]): string {
  const total: number[] = [];
  for (const { unit, power } of terms) {
    for (const [i, exponent] of unit.dimensions.entries()) total[i] = (total[i] ?? 0) + exponent * power;
  }
  return total.some(Boolean) ? total.join() : '';
}

const offsetOf = ({ terms: [first] }: Quantity): number => (first ? partOf(first.unit).unit.offset : 0);

/** Whether 10 degC is a temperature or a difference of two decides its size, so it takes part in no arithmetic. */
export function refuseOffset(x: Quantity): void {
  if (offsetOf(x) === 0) return;
  throw invalid(`${unitText(x)} can only be converted. Calculate in K, or with plain numbers.`);
}

/** How many of the unit of `target` there are in `x`. */
export function amountIn(math: Arithmetic, x: Quantity, target: Quantity): Real {
  if (x.terms === target.terms || unitText(x) === unitText(target)) return x.amount;
  if (dimensionOf(x.terms) !== dimensionOf(target.terms)) {
    const [from, to] = [x, target].map((side) => unitText(side) || 'a plain number');
    throw invalid(`The units do not match: ${from} and ${to}. Temperatures are degC, degF and K.`);
  }
  const offset = (side: Quantity): Real => math.literal(String(offsetOf(side)));
  const ratio = math.divide(sizeOf(math, x.terms), sizeOf(math, target.terms));
  return math.subtract(math.multiply(math.add(x.amount, offset(x)), ratio), offset(target));
}

/** `x to target`. */
export function convert(math: Arithmetic, x: Quantity, target: Quantity): Quantity {
  const isUnit = hasUnit(target) && isExact(target.amount) && target.amount.equals(1);
  if (!isUnit) throw invalid('Put only a unit after "to", and put ( ) round a conversion to calculate with it.');
  return { amount: amountIn(math, x, target), terms: target.terms };
}

/** `a * b`, or with a `sign` of -1, `a / b`. Units of one dimension merge into the first, and may cancel. */
export function product(math: Arithmetic, a: Quantity, b: Quantity, sign: 1 | -1): Quantity {
  let amount = sign > 0 ? math.multiply(a.amount, b.amount) : math.divide(a.amount, b.amount);
  if (!hasUnit(b)) return { amount, terms: a.terms };
  if (hasUnit(a) || sign < 0) for (const side of [a, b]) refuseOffset(side);
  const terms = [...a.terms];
  for (const term of b.terms) {
    const power = term.power * sign;
    const at = terms.findIndex(({ unit }) => unit.equalBase(term.unit));
    const known = terms[at];
    if (!known) terms.push({ ...term, power });
    else {
      terms[at] = { ...known, power: known.power + power };
      if (known.name !== term.name)
        amount = math.multiply(
          amount,
          sizeOf(math, [
            { ...term, power },
            { ...known, power: -power },
          ]),
        );
    }
  }
  if (dimensionOf(terms) === '') return plain(math.multiply(amount, sizeOf(math, terms)));
  return { amount, terms: terms.filter(({ power }) => power !== 0) };
}

/** The unit of `x` to a power. */
export function raisedTerms(x: Quantity, exponent: Real): readonly Term[] {
  if (!hasUnit(x)) return NO_TERMS;
  refuseOffset(x);
  const terms = x.terms.map((term) => ({
    ...term,
    power: isExact(exponent) ? exponent.mul(term.power).valueOf() : Number.NaN,
  }));
  if (terms.every(({ power }) => Number.isInteger(power) && Math.abs(power) <= MAX_POWER)) {
    return terms.filter(({ power }) => power !== 0);
  }
  throw invalid(
    `A unit needs a whole power of at most ${MAX_POWER}. Convert ${unitText(x)} first, as in (1 acre to m^2).`,
  );
}
