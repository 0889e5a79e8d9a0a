export type { CaseInput, CaseTurn, EvalCase, RecordedCall, ScriptedApproval, Stub } from './case.js';
export {
  type ArgsPattern,
  askedApproval,
  type BuiltInCheck,
  type Check,
  type CheckFunction,
  type CheckVerdict,
  calledInOrder,
  calledTool,
  costAtMost,
  failedWith,
  judged,
  notCalledTool,
  type Observed,
  outputMatches,
  type Pattern,
  type Scorer,
  sameEffects,
  scored,
  stepsAtMost,
  type TrialCall,
  textIncludes,
  textMatches,
} from './checks.js';
export { type Baseline, baselineOf } from './compare.js';
export { evaluate } from './evaluate.js';
export type { CheckFailure } from './failure.js';
export { readBaseline, readCases } from './files.js';
export { formatReport } from './format.js';
export { type CaseFromSessionOptions, caseFromSession } from './from-session.js';
export { junitOf } from './junit.js';
export type { EvalProgress, EvaluateOptions } from './options.js';
export { type PageLinks, reportPage } from './page.js';
export type { AgentReport, CaseReport, EvalReport, RateDifference, Regression, TrialCounts } from './report.js';
export type { Spent } from './spending.js';
export type { PassCount } from './statistics.js';
export { assertPassed, evalTests } from './test-runner.js';
export type { Trial, TrialLog } from './trial.js';
