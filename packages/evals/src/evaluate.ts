import { AgentError, type AgentOptions, abortError } from '@x/agent-base';
import { createRedactor, deadline, withoutVarying } from '@x/agent-base/kit';
import type { EvalCase } from './case.js';
import { compare } from './compare.js';
import { checked, type EvaluateOptions } from './options.js';
import { type EvalReport, REPORT_VERSION, Tally } from './report.js';
import { Wallet } from './spending.js';
import { ToolNames } from './tool-names.js';
import type { Setting, TrialLog, TrialPlan, TrialRun } from './trial.js';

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
  const toolNames = new ToolNames();
  const setting: Setting = { toolNames, wallet, paidWork, steady, judge, timeoutMs, signal: stop.signal, redact };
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
      // A scripted model never waits, so without this no timer or signal would be handled.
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
    warnings: toolNames.warningsFor(cases),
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
