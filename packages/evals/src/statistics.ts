/** How often one case passed and failed. */
export interface PassCount {
  readonly passed: number;
  readonly failed: number;
}

/** The 97.5th percentile of the normal distribution, for 95% intervals. */
const Z = 1.959963984540054;
/** Probabilities below this change no p-value that anyone reads, and dropping them keeps sums of many cases quick. */
const NEGLIGIBLE = 1e-30;
/** Outcomes that are equally likely must count so in spite of rounding. */
const TIE = 1 + 1e-7;

export const sizeOf = ({ passed, failed }: PassCount): number => passed + failed;
export const rateOf = (count: PassCount): number => count.passed / sizeOf(count);
export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** Wilson's 95% score interval for a proportion of `n`. */
export function wilson(rate: number, n: number): [low: number, high: number] {
  const shift = Z ** 2 / (2 * n);
  const reach = Z * Math.sqrt((rate * (1 - rate)) / n + Z ** 2 / (4 * n ** 2));
  const scale = 1 + 2 * shift;
  return [rate === 0 ? 0 : (rate + shift - reach) / scale, rate === 1 ? 1 : (rate + shift + reach) / scale];
}

/**
 * The mean of the cases' pass rates, and its interval for cases like these. Trials of one case tend to agree, so the
 * sample size is the number of cases. An estimate of how far they agree would be too hopeful whenever a small suite
 * happens to hold no bad case, and one failed trial could then raise the lower bound.
 */
export function passRate(cases: readonly PassCount[]): { rate: number; interval: [number, number] } {
  const rate = mean(cases.map(rateOf));
  const [only, second] = cases;
  return { rate, interval: wilson(rate, only && !second ? sizeOf(only) : cases.length) };
}

/** The unbiased estimate of the chance that `k` trials of a case all pass: C(passed, k) / C(trials, k). */
export function passAll(count: PassCount, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k && chance > 0; drawn++) chance *= (count.passed - drawn) / (sizeOf(count) - drawn);
  return chance;
}

/** The chances of the whole numbers from `least` on. */
type Distribution = { least: number; chances: number[] };

/**
 * The two-sided p-value of the exact Cochran-Mantel-Haenszel test, with each case as a stratum. For one case this is
 * Fisher's exact test, and for one trial of each case, the exact McNemar test.
 */
export function exactTest(pairs: readonly (readonly [PassCount, PassCount])[]): number {
  let sum: Distribution = { least: 0, chances: [1] };
  let observed = 0;
  for (const [a, b] of pairs) {
    sum = add(sum, hypergeometric(a, b));
    observed += a.passed;
  }
  const limit = (sum.chances[observed - sum.least] ?? 0) * TIE;
  return Math.min(
    1,
    sum.chances.reduce((p, chance) => (chance <= limit ? p + chance : p), 0),
  );
}

/** How many of all passes would be `a`'s, if the two agents were alike. */
function hypergeometric(a: PassCount, b: PassCount): Distribution {
  const [passes, drawn, others] = [a.passed + b.passed, sizeOf(a), sizeOf(b)];
  const least = Math.max(0, passes - others);
  const logs = [0];
  let [last, top] = [0, 0];
  for (let x = least; x < Math.min(passes, drawn); x++) {
    last += Math.log(((passes - x) * (drawn - x)) / ((x + 1) * (others - passes + x + 1)));
    logs.push(last);
    top = Math.max(top, last);
  }
  const weights = logs.map((log) => Math.exp(log - top));
  const total = mean(weights) * weights.length;
  return trimmed({ least, chances: weights.map((weight) => weight / total) });
}

function add(a: Distribution, b: Distribution): Distribution {
  if (b.chances.length === 1) return { least: a.least + b.least, chances: a.chances };
  const chances = new Array<number>(a.chances.length + b.chances.length - 1).fill(0);
  for (const [j, right] of b.chances.entries()) {
    for (let i = 0; i < a.chances.length; i++) (chances[i + j] as number) += (a.chances[i] as number) * right;
  }
  return trimmed({ least: a.least + b.least, chances });
}

function trimmed({ least, chances }: Distribution): Distribution {
  const counts = (chance: number) => chance > NEGLIGIBLE;
  const from = chances.findIndex(counts);
  return { least: least + from, chances: chances.slice(from, chances.findLastIndex(counts) + 1) };
}

/** Holm's adjustment of p-values, so that many tests together raise a false alarm no more often than one. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  let floor = 0;
  for (const [rank, [index, p]] of [...ps.entries()].sort((a, b) => a[1] - b[1]).entries()) {
    floor = Math.max(floor, Math.min(1, p * (ps.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}
