import {
  type Agent,
  AgentError,
  type AgentOptions,
  abortError,
  checkRange,
  isRecord,
  type LlmProvider,
} from '@x/agent-base';
import { checkInteger, checkOptions, createRedactor, deadline, type Varying, withoutVarying } from '@x/agent-base/kit';
import type { ModelPrices } from '@x/guard';
import { checksOf, type EvalCase } from './case.js';
import { type Baseline, compare } from './compare.js';
import { type EvalReport, REPORT_VERSION, Tally } from './report.js';
import { type Spent, Wallet } from './spending.js';
import type { Setting, Trial, TrialLog, TrialPlan, TrialRun } from './trial.js';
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
const DEFAULT_TIMEOUT_MS = 10 * 60_000;
/** When this many trials of an agent in a row have ended in an error, its provider is down, and the rest are skipped. */
const MAX_ERRORS = 50;

/**
 * Runs each case on each agent, and reports how often they pass. No tool with effects runs unless a case lists it in
 * `live`. Rejects for malformed options or cases before anything is spent, and never because a trial failed.
 */
export async function evaluate<const Name extends string>(options: EvaluateOptions<Name>): Promise<EvalReport<Name>> {
  const { agents, cases, judges } = checked(options);
  const { trials = 1, k = trials, concurrency = 4, keepLogs = 100, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { maxUsd = Infinity, maxTokens = Infinity, mask = (text) => text, judge, checkpoint } = options;
  const steady = withoutVarying(options.varying);
  const wallet = new Wallet({ usd: maxUsd, tokens: maxTokens }, options.prices);
  const models = [...[...agents.values()].map(({ model }) => model), ...judges];
  for (const model of models) if (typeof model !== 'function') await wallet.checkPrice(model);

  const { message } = createRedactor({ guess: true });
  const [{ TrialRun }, { openPaidWork }] = await Promise.all([import('./trial.js'), import('./journal.js')]);
  const paidWork = checkpoint === undefined ? undefined : await openPaidWork(checkpoint);
  const stop = deadline(Infinity, options.signal);
  const redact = (text: string) => mask(message(text));
  const setting: Setting = { wallet, paidWork, steady, judge, timeoutMs, signal: stop.signal, redact };
  const names = cases.map(({ name }) => name);
  const tallies = new Map([...agents.keys()].map((name) => [name, { tally: new Tally(names, trials), errors: 0 }]));
  const total = agents.size * cases.length * trials;
  const logs: TrialLog[][] = [];
  const plans = plansOf(agents, cases, trials);
  let done = 0;

  async function work(): Promise<void> {
    for (const plan of plans) {
      if (stop.signal.aborted || wallet.isEmpty) return;
      const own = tallies.get(plan.agent);
      if (!own || own.errors >= MAX_ERRORS) continue;
      const run = new TrialRun(plan, setting);
      const trial = await run.run();
      if (stop.signal.aborted) return;
      if (wallet.fatal) throw wallet.fatal;
      if (trial.error?.code === 'checkpoint') throw new AgentError('checkpoint', trial.error.message);
      own.errors = trial.status === 'error' ? own.errors + 1 : 0;
      if (own.tally.add(trial) && logs.length < keepLogs) await keep(run, logs);
      options.onProgress?.({ done: ++done, total, spent: wallet.spent, trial });
      // A scripted model never waits, so without this no timer or signal would be heard.
      if (done % 64 === 0) await new Promise((resolve) => setImmediate(resolve));
    }
  }

  const thrown: unknown[] = [];
  const worker = () =>
    work().catch((error) => {
      thrown.push(error);
      stop.abort();
    });
  await Promise.all(Array.from({ length: Math.min(concurrency, total) }, worker));
  stop.clear();
  paidWork?.close();
  if (thrown.length > 0) throw thrown[0];
  if (stop.signal.aborted) throw abortError(stop.signal);

  const reports = Object.fromEntries([...tallies].map(([name, { tally }]) => [name, tally.report(k)]));
  const compared = compare(reports, options.baseline);
  const ok = compared.regressions.length === 0 && Object.values(reports).every((one) => one.errors + one.skipped === 0);
  const report: EvalReport = {
    version: REPORT_VERSION,
    ok,
    agents: reports,
    ...compared,
    spent: wallet.spent,
    logs: [...new Map(logs.flat().map((log) => [log.id, log])).values()],
  };
  return report as EvalReport<Name>;
}

/** Takes its place first, since other trials end while the logs are read. */
async function keep(run: TrialRun, logs: TrialLog[][]): Promise<void> {
  const at = logs.push([]) - 1;
  logs[at] = await run.logs();
}

/** Round by round, so that a spend cap leaves each agent and case with about as many trials. */
function* plansOf(agents: Map<string, AgentOptions>, cases: readonly EvalCase[], trials: number): Generator<TrialPlan> {
  let count = 0;
  for (let trial = 1; trial <= trials; trial++) {
    for (const evalCase of cases) {
      for (const [agent, options] of agents) yield { agent, options, evalCase, trial, session: `trial-${++count}` };
    }
  }
}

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
