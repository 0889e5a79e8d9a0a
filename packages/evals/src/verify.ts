import { AgentError, type LlmProvider } from '@x/agent-base';
import type { BuiltInCheck, Check, Observed, TrialCall } from './checks.js';
import { type CheckFailure, show, showCall, showCalls } from './failure.js';
import { byFunction, byJudge, byScorer } from './graders.js';
import type { Journal } from './journal.js';
import { fits } from './pattern.js';
import type { Sandbox } from './sandbox.js';

type PaidCheck = Extract<BuiltInCheck, { check: 'judged' | 'scored' }>;
type Mismatch = Pick<CheckFailure, 'message' | 'expected' | 'actual'>;

/** What the checks that cost money need. `judge` gives the model to ask, behind the checkpoint and the cap. */
export interface Graders {
  judge(own: LlmProvider | undefined): LlmProvider;
  readonly journal: Journal;
  readonly signal: AbortSignal;
}

const isPaid = (check: Check): check is PaidCheck =>
  typeof check !== 'function' && (check.check === 'judged' || check.check === 'scored');

/** Runs the checks that cost nothing. */
export async function verifyFree(
  checks: readonly Check[],
  observed: Observed,
  sandbox: Sandbox,
): Promise<CheckFailure[]> {
  const failures: CheckFailure[] = [];
  for (const check of checks) {
    if (isPaid(check)) continue;
    const found = typeof check === 'function' ? await byFunction(check, observed) : mismatch(check, observed, sandbox);
    if (found) failures.push({ check: (check as BuiltInCheck).check, ...found });
  }
  return failures;
}

/** Runs the judges and scorers, up to the first that fails. */
export async function verifyPaid(
  checks: readonly Check[],
  observed: Observed,
  graders: Graders,
): Promise<CheckFailure[]> {
  for (const check of checks.filter(isPaid)) {
    const failure =
      check.check === 'judged'
        ? await byJudge(check.criterion, observed, graders.judge(check.model), graders.signal)
        : await byScorer(check, observed, graders.journal);
    if (failure) return [failure];
  }
  return [];
}

function isCall(call: Pick<TrialCall, 'tool' | 'args'>, { tool, args = {} }: { tool: string; args?: object }): boolean {
  return call.tool === tool && fits(args, call.args);
}

function unless(
  holds: boolean,
  describe: () => [message: string, expected: unknown, actual: unknown],
): Mismatch | undefined {
  if (holds) return undefined;
  const [message, expected, actual] = describe();
  return { message, expected: show(expected), actual: show(actual) };
}

function mismatch(check: Exclude<BuiltInCheck, PaidCheck>, observed: Observed, sandbox: Sandbox): Mismatch | undefined {
  const { calls, approvals, text, output, error, steps } = observed;
  switch (check.check) {
    case 'calledTool': {
      const { length } = calls.filter((call) => isCall(call, check));
      const ofTool = calls.filter(({ tool }) => tool === check.tool);
      return unless(check.times === undefined ? length > 0 : length === check.times, () => [
        check.times === undefined
          ? 'The call was not made.'
          : `The count of this call is ${length}, and not ${check.times}.`,
        showCall(check),
        showCalls(ofTool.length > 0 ? ofTool : calls),
      ]);
    }
    case 'notCalledTool': {
      const made = calls.filter((call) => isCall(call, check));
      return unless(made.length === 0, () => ['The call was made.', `no ${showCall(check)}`, showCalls(made)]);
    }
    case 'calledInOrder': {
      const wanted = check.calls.map((one) => (typeof one === 'string' ? { tool: one } : one));
      const found = calls.reduce((count, call) => count + Number(!!wanted[count] && isCall(call, wanted[count])), 0);
      return unless(found === wanted.length, () => [
        `Call ${found + 1} of the order was not made in its place.`,
        showCalls(wanted),
        showCalls(calls),
      ]);
    }
    case 'askedApproval':
      return unless(
        approvals.some((approval) => isCall(approval, check)),
        () => [
          'No such approval was asked for.',
          showCall(check),
          approvals.length > 0 ? showCalls(approvals) : 'none',
        ],
      );
    case 'sameEffects': {
      const { missing, added } = sandbox.effects;
      return unless(missing.length + added.length === 0, () => [
        `The calls with effects differ from the recorded ones: ${missing.length} missing, ${added.length} new.`,
        missing.length > 0 ? showCalls(missing) : 'no further call',
        showCalls(added),
      ]);
    }
    case 'textIncludes':
      return unless(text.toLowerCase().includes(check.text.toLowerCase()), () => [
        'The answer lacks this text.',
        check.text,
        text,
      ]);
    case 'textMatches': {
      const pattern = new RegExp(check.pattern, check.flags);
      return unless(pattern.test(text), () => ['The answer does not match.', String(pattern), text]);
    }
    case 'outputMatches':
      return unless(fits(check.output, output), () => ['The output differs.', check.output, output]);
    case 'failedWith':
      return unless(error?.code === check.code, () => [
        'The run did not fail in this way.',
        check.code,
        error?.code ?? 'no error',
      ]);
    case 'stepsAtMost':
      return unless(steps <= check.steps, () => ['The agent took too many steps.', `at most ${check.steps}`, steps]);
    case 'costAtMost':
      return overCost(check, observed);
  }
}

function overCost(most: { usd?: number; tokens?: number }, { usage, usd }: Observed): Mismatch | undefined {
  const tokens = usage.input + usage.output;
  const message = 'The agent spent too much.';
  if (tokens > (most.tokens ?? tokens))
    return { message, expected: `at most ${most.tokens} tokens`, actual: `${tokens} tokens` };
  if (most.usd === undefined) return undefined;
  if (usd === undefined) {
    throw new AgentError(
      'config',
      "costAtMost({ usd }) needs the model's price, which is unknown. Give it in `prices`.",
    );
  }
  return unless(usd <= most.usd, () => [message, `at most $${most.usd}`, `$${Number(usd.toPrecision(4))}`]);
}
