import { ownField } from './case.js';
import type { AgentReport, EvalReport, RateDifference, Regression } from './report.js';
import { exactTest, holm, mean, type PassCount, rateOf, sizeOf } from './statistics.js';

/** The counts of an earlier evaluation, by agent and by case. It is plain JSON, to keep beside the cases. */
export interface Baseline {
  readonly version: number;
  readonly agents: Readonly<Record<string, Results>>;
}

type Results = Readonly<Record<string, PassCount>>;
type Agents = Readonly<Record<string, AgentReport>>;

export const BASELINE_VERSION = 1;
const ALPHA = 0.05;

/** The baseline that later evaluations compare with. */
export function baselineOf({ agents }: Pick<EvalReport, 'agents'>): Baseline {
  const entries = Object.entries(agents).map(([name, agent]) => [name, resultsOf(agent)]);
  return { version: BASELINE_VERSION, agents: Object.fromEntries(entries) };
}

function resultsOf({ cases }: AgentReport): Results {
  return Object.fromEntries(cases.filter(sizeOf).map(({ name, passed, failed }) => [name, { passed, failed }]));
}

/** The cases that both have graded. */
function paired(first: Results | undefined, second: Results): { name: string; pair: [PassCount, PassCount] }[] {
  return Object.entries(second).flatMap(([name, count]) => {
    const other = ownField(first, name);
    return other && sizeOf(other) > 0 ? [{ name, pair: [other, count] }] : [];
  });
}

function differences<About>(all: readonly [About, Results | undefined, Results][]): (About & RateDifference)[] {
  const found = all
    .map(([about, first, second]) => ({ about, pairs: paired(first, second).map(({ pair }) => pair) }))
    .filter(({ pairs }) => pairs.length > 0);
  const ps = holm(found.map(({ pairs }) => exactTest(pairs)));
  return found.map(({ about, pairs }, at) => {
    const p = ps[at] as number;
    return { ...about, difference: mean(pairs.map(([a, b]) => rateOf(b) - rateOf(a))), p, significant: p < ALPHA };
  });
}

/** Compares the agents with one another, and each with its baseline. */
export function compare(
  agents: Agents,
  baseline?: Baseline,
): Pick<EvalReport, 'comparisons' | 'changes' | 'regressions'> {
  const now = Object.entries(baselineOf({ agents }).agents);
  const before = (agent: string) => ownField(baseline?.agents, agent);
  const comparisons = differences<{ agents: [string, string] }>(
    now.flatMap(([a, first], at) =>
      now.slice(at + 1).map(([b, second]) => [{ agents: [a, b] }, first, second] as never),
    ),
  );
  const changes = differences(now.map(([agent, results]) => [{ agent }, before(agent), results]));
  const fallen = changes
    .filter(({ significant, difference }) => significant && difference < 0)
    .map(({ agent, difference }) => ({
      agent,
      message: `The pass rate fell by ${(-difference * 100).toFixed(1)} points.`,
    }));
  const worse = now.flatMap(([agent, results]) => worseCases(agent, before(agent), results));
  return { comparisons, changes, regressions: [...fallen, ...worse] };
}

/** A case is worse if it always passed and now never does, if it fell by more than noise, or if it is new and fails. */
function worseCases(agent: string, before: Results | undefined, now: Results): Regression[] {
  // A case with one outcome in all trials of both can raise no false alarm, so it must not blunt the others' tests.
  const mixed = paired(before, now).filter(({ pair: [a, b] }) => a.passed + b.passed > 0 && a.failed + b.failed > 0);
  const adjusted = holm(mixed.map(({ pair }) => exactTest([pair])));
  const ps = new Map(mixed.map(({ name }, at) => [name, adjusted[at]]));
  const share = (count: PassCount) => `${count.passed} of ${sizeOf(count)}`;
  return Object.entries(now).flatMap(([name, count]) => {
    const [old, p = 1] = [ownField(before, name), ps.get(name)];
    if (!old || sizeOf(old) === 0)
      return count.failed > 0 ? [{ agent, case: name, message: `Passed ${share(count)}.` }] : [];
    const isWorse = (old.failed === 0 && count.passed === 0) || (p < ALPHA && rateOf(count) < rateOf(old));
    return isWorse
      ? [{ agent, case: name, message: `Passed ${share(count)}, and in the baseline ${share(old)}.` }]
      : [];
  });
}
