import { AgentError } from '@x/agent-base';
import { createMax, createMean, createMedian, createMin, createSum, createVariance } from 'mathjs';
import { type Arithmetic, type Real, whole } from './arithmetic.js';
import { sqrt } from './functions.js';
import { mathjs } from './library.js';

type Statistic = (math: Arithmetic, values: readonly Real[]) => Real;
type Factory = (operations: object) => (values: readonly Real[], ...more: string[]) => Real;

// The types of mathjs leave its factories out.
declare module 'mathjs' {
  export const createMax: Factory;
  export const createMean: Factory;
  export const createMedian: Factory;
  export const createMin: Factory;
  export const createSum: Factory;
  export const createVariance: Factory;
}

function atLeast(count: number, values: readonly Real[]): readonly Real[] {
  if (values.length < count) throw new AgentError('domain', `It needs ${count} or more values.`);
  return values;
}

/** mathjs builds each statistic from the operations that it is given. These keep the bounds on time, size and error. */
function operationsOf(math: Arithmetic): object {
  const timed = (name: 'add' | 'subtract' | 'multiply' | 'divide') => (a: Real, b: Real | number) => {
    math.checkTime();
    return math[name](a, typeof b === 'number' ? whole(b) : b);
  };
  const compare = (a: Real, b: Real): number => math.compare(a, b);
  return {
    typed: mathjs.typed,
    config: {},
    add: timed('add'),
    subtract: timed('subtract'),
    multiply: timed('multiply'),
    divide: timed('divide'),
    compare,
    larger: (a: Real, b: Real) => compare(a, b) > 0,
    smaller: (a: Real, b: Real) => compare(a, b) < 0,
    // Sorting, since the selection in mathjs takes quadratic time on equal values.
    partitionSelect: (values: Real[], index: number) => values.sort(compare)[index],
    numeric: whole,
    unaryPlus: (x: Real) => x,
    isNaN: () => false,
    mapSlices: mathjs.mapSlices,
  };
}

/** A statistic of mathjs that needs `least` values. */
function statistic(create: Factory, least: number, ...more: string[]): Statistic {
  const built = new WeakMap<Arithmetic, ReturnType<Factory>>();
  return (math, values) => {
    const run = built.get(math) ?? create(operationsOf(math));
    built.set(math, run);
    return run(atLeast(least, values), ...more);
  };
}

const sample = statistic(createVariance, 2);
const population = statistic(createVariance, 1, 'uncorrected');

/** A list, where several values are the most common. mathjs would compare the values as text, noise and all. */
function mode(math: Arithmetic, values: readonly Real[]): Real | Real[] {
  const runs: { value: Real; count: number }[] = [];
  let most = 1;
  for (const value of atLeast(1, values).toSorted((a, b) => math.compare(a, b))) {
    const last = runs.at(-1);
    if (last && math.compare(last.value, value) === 0) most = Math.max(most, ++last.count);
    else runs.push({ value, count: 1 });
  }
  const modes = runs.filter(({ count }) => count === most).map(({ value }) => value);
  return modes.length === 1 ? (modes[0] as Real) : modes;
}

export const STATISTICS: Readonly<Record<string, Statistic | typeof mode>> = {
  mode,
  count: (_, values) => whole(values.length),
  sum: statistic(createSum, 0),
  mean: statistic(createMean, 1),
  median: statistic(createMedian, 1),
  min: statistic(createMin, 1),
  max: statistic(createMax, 1),
  var: sample,
  varpop: population,
  std: (math, values) => sqrt(math, sample(math, values)),
  stdpop: (math, values) => sqrt(math, population(math, values)),
} satisfies Record<string, Statistic | typeof mode>;
