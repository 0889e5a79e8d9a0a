import { AgentError } from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import { evaluate } from './evaluate.js';
import { formatReport, printable, problemsOf } from './format.js';
import { checked, type EvaluateOptions } from './options.js';
import type { EvalReport } from './report.js';

/** Throws unless the report is `ok`. The error has the report as its message, and `expected` and `actual` for a diff. */
export function assertPassed(report: EvalReport): void {
  if (report.ok) {
    // A test that passes prints no report.
    for (const warning of report.warnings) process.emitWarning(printable(warning), { code: 'EVAL_UNKNOWN_TOOL' });
    return;
  }
  const { expected, actual } = problemsOf(report)[0]?.problem.failures[0] ?? {};
  const code = report.regressions.length > 0 ? 'eval_failed' : 'eval_incomplete';
  throw Object.assign(new AgentError(code, `The evaluation did not pass.\n\n${formatReport(report)}`), {
    expected,
    actual,
  });
}

/**
 * One test for each case, for any test runner: `for (const { name, run } of evalTests(options)) test(name, run)`.
 * The tests share the spend cap, and run one after another, even if the runner starts them together.
 */
export function evalTests(options: EvaluateOptions): { readonly name: string; run(): Promise<void> }[] {
  const { cases } = checked(options);
  let { maxUsd = Infinity, maxTokens = Infinity } = options;
  const inTurn = serial();
  return cases.map((one) => ({
    name: one.name,
    run: () =>
      inTurn(async () => {
        const report = await evaluate({ ...options, cases: [one], maxUsd, maxTokens });
        maxUsd = Math.max(0, maxUsd - report.spent.usd);
        maxTokens = Math.max(0, maxTokens - report.spent.tokens);
        assertPassed(report);
      }),
  }));
}
