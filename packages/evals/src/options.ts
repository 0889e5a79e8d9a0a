import { type Agent, AgentError, type AgentOptions, checkRange, isRecord, type LlmProvider } from '@x/agent-base';
import { checkInteger, checkOptions, type Varying } from '@x/agent-base/kit';
import type { ModelPrices } from '@x/guard';
import { checksOf, type EvalCase } from './case.js';
import type { Baseline } from './compare.js';
import type { Spent } from './spending.js';
import type { Trial } from './trial.js';
import { checkBaseline, checkCases } from './validate.js';

/** Options of `evaluate`. */
export interface EvaluateOptions<Name extends string = string> {
  /** By name. Each trial runs a copy, with a store of its own and the case's approvals. */
  readonly agents: Readonly<Record<Name, Pick<Agent, 'options'>>>;
  readonly cases: readonly EvalCase[];
  /** Runs of each case on each agent. Default 1. */
  readonly trials?: number;
  /** The `k` of pass^k. Default: `trials`. */
  readonly k?: number;
  /** Trials in flight at once. Default 4. */
  readonly concurrency?: number;
  /** Caps on what this call spends, with judges. The trials that do not fit are skipped. */
  readonly maxUsd?: number;
  readonly maxTokens?: number;
  readonly prices?: ModelPrices;
  /** For one trial. Default 10 minutes. */
  readonly timeoutMs?: number;
  /** The model of `judged` checks. */
  readonly judge?: LlmProvider;
  readonly baseline?: Baseline;
  /** A file that records each reply, so that a restart pays for none twice. */
  readonly checkpoint?: string;
  /** The parts of a request that may differ from the one in the checkpoint, such as a time in the instructions. */
  readonly varying?: Varying;
  /** How many trials that did not pass keep their logs for the report. Default 100. */
  readonly keepLogs?: number;
  /** Changes each text of a failure or an error, to hide more than what looks like a secret. */
  readonly mask?: (text: string) => string;
  /** Called as each trial ends. */
  readonly onProgress?: (progress: EvalProgress) => void;
  readonly signal?: AbortSignal;
}

/** How far `evaluate` has come. */
export interface EvalProgress {
  readonly done: number;
  readonly total: number;
  readonly spent: Spent;
  /** The trial that has just ended. */
  readonly trial: Trial;
}

const OPTIONS = [
  ...['agents', 'cases', 'trials', 'k', 'concurrency', 'maxUsd', 'maxTokens', 'prices', 'timeoutMs', 'judge'],
  ...['baseline', 'checkpoint', 'varying', 'keepLogs', 'mask', 'onProgress', 'signal'],
];

/** Checks the options and the cases. */
export function checked(options: EvaluateOptions): {
  agents: Map<string, AgentOptions>;
  cases: EvalCase[];
  judges: Set<LlmProvider>;
} {
  checkOptions('evaluate()', options ?? null, OPTIONS);
  const { trials = 1, k, concurrency, keepLogs, maxUsd, maxTokens, timeoutMs, judge, baseline } = options;
  checkInteger({ trials, concurrency }, 1);
  checkInteger({ k }, 1, trials);
  checkInteger({ keepLogs }, 0, Infinity);
  checkRange({ maxUsd, maxTokens }, 0);
  checkRange({ timeoutMs }, 1);
  for (const [id, { input = Number.NaN, output = Number.NaN }] of Object.entries(options.prices ?? {})) {
    checkRange({ [`${id}: input`]: input, [`${id}: output`]: output }, 0);
  }
  if (baseline !== undefined) checkBaseline(baseline, '`baseline`');
  const given = isRecord(options.agents) ? Object.entries(options.agents) : [];
  if (given.length === 0 || !given.every(([, agent]) => agent?.options?.model)) {
    throw new AgentError('config', '`agents` must name what createAgent() gave, as in { current: agent }.');
  }
  if (!Array.isArray(options.cases) || options.cases.length === 0) {
    throw new AgentError('config', '`cases` must be a list of at least one case.');
  }
  const placeOf = (one: EvalCase, at: number) =>
    `cases[${at}]${typeof one?.name === 'string' ? ` (${JSON.stringify(one.name)})` : ''}`;
  const cases = checkCases(Array.from(options.cases, (one, at) => [one, placeOf(one, at)]));
  const judges = new Set<LlmProvider>();
  for (const [at, one] of cases.entries()) {
    for (const check of checksOf(one)) {
      if (typeof check === 'function' || check.check !== 'judged') continue;
      const model = check.model ?? judge;
      if (typeof model?.generate !== 'function') {
        throw new AgentError(
          'config',
          `${placeOf(one, at)}: checks: \`judged\` needs a provider as the option \`judge\`.`,
        );
      }
      judges.add(model);
    }
  }
  return { agents: new Map(given.map(([name, agent]) => [name, agent.options])), cases, judges };
}
