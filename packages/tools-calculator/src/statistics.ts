import { AgentError } from '@x/agent-base';
import { type Arithmetic, type Real, whole } from './arithmetic.js';
import { sqrt } from './functions.js';

type Statistic = (math: Arithmetic, values: readonly Real[]) => Real;

function atLeast(count: number, values: readonly Real[]): readonly Real[] {
  if (values.length < count) throw new AgentError('domain', `It needs ${count} or more values.`);
  return values;
}

const sum: Statistic = (math, values) =>
  values.reduce((total, value) => {
    math.checkTime();
    return math.add(total, value);
  }, whole(0));

const mean: Statistic = (math, values) => math.divide(sum(math, atLeast(1, values)), whole(values.length));

const sorted = (math: Arithmetic, values: readonly Real[]): Real[] =>
  atLeast(1, values).toSorted((a, b) => math.compare(a, b));

function extreme(side: 1 | -1): Statistic {
  return (math, values) => atLeast(1, values).reduce((best, x) => (math.compare(x, best) * side > 0 ? x : best));
}

/** `lost` is 1 for a sample and 0 for a population. */
function variance(lost: 0 | 1): Statistic {
  return (math, values) => {
    const centre = mean(math, atLeast(lost + 1, values));
    const squares = values.map((value) => {
      math.checkTime();
      const distance = math.subtract(value, centre);
      return math.multiply(distance, distance);
    });
    return math.divide(sum(math, squares), whole(values.length - lost));
  };
}

/** A list, where several values are the most common. */
function mode(math: Arithmetic, values: readonly Real[]): Real | Real[] {
  const runs: { value: Real; count: number }[] = [];
  let most = 1;
  for (const value of sorted(math, values)) {
    const last = runs.at(-1);
    if (last && math.compare(last.value, value) === 0) most = Math.max(most, ++last.count);
    else runs.push({ value, count: 1 });
  }
  const modes = runs.filter(({ count }) => count === most).map(({ value }) => value);
  return modes.length === 1 ? (modes[0] as Real) : modes;
}

export const STATISTICS: Readonly<Record<string, Statistic | typeof mode>> = {
  sum,
  mean,
  mode,
  count: (_, values) => whole(values.length),
  median: (math, values) => mean(math, sorted(math, values).slice((values.length - 1) >> 1, (values.length >> 1) + 1)),
  min: extreme(-1),
  max: extreme(1),
  var: variance(1),
  varpop: variance(0),
  std: (math, values) => sqrt(math, variance(1)(math, values)),
  stdpop: (math, values) => sqrt(math, variance(0)(math, values)),
} satisfies Record<string, Statistic | typeof mode>;
