import { addUsage, NO_USAGE, type Usage } from '@x/agent-base';
import type { Spent } from './spending.js';
import { mean, type PassCount, passAll, passRate, sizeOf } from './statistics.js';
import type { Trial, TrialLog } from './trial.js';

/** Numbers of trials. Only those that passed or failed count in a rate. */
export interface TrialCounts extends PassCount {
  /** All trials that were planned. */
  readonly total: number;
  readonly errors: number;
  readonly skipped: number;
}

/** How one agent did on one case. */
export interface CaseReport extends TrialCounts {
  readonly name: string;
  /** The sum of its trials' times. */
  readonly ms: number;
  /** The first trial that failed, or if none did, the first that ended in an error. */
  readonly problem?: Trial;
}

/** How one agent did. The rates are missing if no trial passed or failed. */
export interface AgentReport extends TrialCounts {
  /** The mean of the cases' pass rates, and its 95% confidence interval. */
  readonly rate?: number;
  readonly interval?: readonly [low: number, high: number];
  /** pass^k: the chance that `k` trials of a case all pass. */
  readonly passK?: { readonly k: number; readonly rate: number };
  /** The sums over its trials. `usd` is missing if a model has no known price. */
  readonly usage: Usage;
  readonly usd?: number;
  readonly ms: number;
  readonly cases: readonly CaseReport[];
}

/** Two sets of results, on the cases that both have. */
export interface RateDifference {
  /** The second's pass rate less the first's. */
  readonly difference: number;
  /** The chance of so large a difference from noise alone, adjusted for the number of comparisons. */
  readonly p: number;
  /** Whether `p` is under 0.05. */
  readonly significant: boolean;
}

/** An agent, or one of its cases, that did worse than it should. */
export interface Regression {
  readonly agent: string;
  readonly case?: string;
  readonly message: string;
}

/** What `evaluate` gives. It is plain JSON. */
export interface EvalReport<Name extends string = string> {
  readonly version: number;
  /** Whether nothing regressed, and no trial ended in an error or was skipped. */
  readonly ok: boolean;
  readonly agents: Readonly<Record<Name, AgentReport>>;
  /** One for each pair of agents. */
  readonly comparisons: readonly (RateDifference & { readonly agents: readonly [Name, Name] })[];
  /** With a baseline, one for each agent that the baseline has. */
  readonly changes: readonly (RateDifference & { readonly agent: Name })[];
  /** With no baseline, every case that failed a trial. */
  readonly regressions: readonly Regression[];
  /** Names of tools that a case has and no agent had, under which a check such as `notCalledTool` cannot fail. */
  readonly warnings: readonly string[];
  readonly spent: Spent;
  /** The logs of the cases' `problem` trials, as many as `keepLogs` allows. They are not redacted. */
  readonly logs: readonly TrialLog[];
}

export const REPORT_VERSION = 1;

type Mutable<T> = { -readonly [Field in keyof T]: T[Field] };

const COUNTED = { passed: 'passed', failed: 'failed', error: 'errors' } as const;

/** Sums up one agent's trials as they end, so that memory does not grow with their number. */
export class Tally {
  readonly #cases = new Map<string, Mutable<CaseReport>>();
  #usage = NO_USAGE;
  #usd: number | undefined = 0;

  constructor(names: readonly string[], trials: number) {
    const none = { total: trials, passed: 0, failed: 0, errors: 0, skipped: trials, ms: 0 };
    for (const name of names) this.#cases.set(name, { name, ...none });
  }

  /** Gives whether the trial has become its case's `problem`. */
  add(trial: Trial): boolean {
    const own = this.#cases.get(trial.case) as Mutable<CaseReport>;
    this.#usage = addUsage(this.#usage, trial.usage);
    this.#usd = this.#usd === undefined || trial.usd === undefined ? undefined : this.#usd + trial.usd;
    if (trial.status === 'skipped') return false;
    own.skipped--;
    own[COUNTED[trial.status]]++;
    own.ms += trial.ms;
    const isProblem = trial.status === 'failed' ? own.failed === 1 : trial.status === 'error' && !own.problem;
    if (isProblem) own.problem = trial;
    return isProblem;
  }

  report(k: number): AgentReport {
    const cases = [...this.#cases.values()];
    const sum = (field: keyof TrialCounts | 'ms'): number => cases.reduce((total, one) => total + one[field], 0);
    const graded = cases.filter((one) => sizeOf(one) > 0);
    const enough = cases.filter((one) => sizeOf(one) >= k);
    return {
      total: sum('total'),
      passed: sum('passed'),
      failed: sum('failed'),
      errors: sum('errors'),
      skipped: sum('skipped'),
      ...(graded.length > 0 && passRate(graded)),
      ...(enough.length > 0 && { passK: { k, rate: mean(enough.map((one) => passAll(one, k))) } }),
      usage: this.#usage,
      usd: this.#usd,
      ms: sum('ms'),
      cases,
    };
  }
}
