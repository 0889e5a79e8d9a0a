import { checkRange, type Middleware, type Session, type StepContext } from '@x/agent-base';
import { type JudgeOptions, judge } from './judge.js';
import {
  COMPLETE,
  type GuardContext,
  type GuardVerdict,
  type LoopGuardOptions,
  loopGuard,
  type Nudge,
} from './loop-guard.js';
import { type RecentCall, recentCalls } from './recent-calls.js';

/** Options of `defaultGuard`. */
export interface DefaultGuardOptions extends LoopGuardOptions {
  /** After two nudges for replies that only think, switches thinking off for the rest of the run. */
  readonly thinkingOff?: boolean;
  /** The run stops when one tool has failed in the same way in this many steps in a row. Default 3. */
  readonly maxToolFailures?: number;
  /** Has a model check each answer for completeness. Default: off. */
  readonly judge?: boolean | JudgeOptions;
}

const BLANK_NUDGES = 2;
const ANSWER_TOOL = 'final_answer';

/** Nudges a model that goes blank, drops a rejected call or repeats itself, and stops at a tool that keeps throwing. */
export function defaultGuard(options: DefaultGuardOptions = {}): Middleware {
  const { thinkingOff = false, maxToolFailures = 3 } = options;
  checkRange({ maxToolFailures }, 1);
  const judging = options.judge ? judge(options.judge === true ? {} : options.judge) : undefined;
  return loopGuard(
    {
      name: 'default',
      beforeStep: (step) => failingTool(step.session, maxToolFailures) ?? repeating(step),
      check: (context) => blank(context, thinkingOff) ?? droppedCall(context) ?? judging?.(context) ?? COMPLETE,
    },
    options,
  );
}

function blank({ text, reply, strikes }: GuardContext, thinkingOff: boolean): GuardVerdict | undefined {
  if (text.trim() !== '') return undefined;
  const earlier = strikes.blank ?? 0;
  const thought = reply.content.some((part) => part.type === 'reasoning');
  const fault = thought ? 'Your last reply held only reasoning, which nobody sees' : 'Your last reply was empty';
  const nudge: Nudge = { action: 'nudge', strike: 'blank', message: `${fault}. Call a tool, or write your answer.` };
  if (earlier < BLANK_NUDGES) return nudge;
  if (thinkingOff && thought && earlier === BLANK_NUDGES) return { ...nudge, settings: { reasoning: 'none' } };
  const found = `The model gave ${earlier + 1} replies with no text and no tool call, though it was asked for one`;
  return reply.finish === 'length'
    ? { action: 'fail', code: 'truncated', message: `${found}. It ran out of output tokens: raise maxOutputTokens.` }
    : { action: 'fail', code: 'blank_reply', message: `${found}. Resume the run, or try another model.` };
}

function droppedCall({ step }: GuardContext): Nudge | undefined {
  const calls = recentCalls(step.session).next().value ?? [];
  // With `output`, the reply is the call that gives the answer, sent again.
  const isAnswer = (name: string) => step.agent.output !== undefined && name === ANSWER_TOOL;
  const rejected = new Set(
    calls.filter((call) => call.status === 'invalid' && !isAnswer(call.name)).map((call) => call.name),
  );
  if (rejected.size === 0) return undefined;
  const fault = `Your call of ${[...rejected].join(', ')} was rejected and did not run`;
  const message = `${fault}. If it cannot be corrected, say plainly that it was not done. Otherwise reply with only the corrected call, and no apology.`;
  return { action: 'nudge', strike: 'rejected-call', withhold: true, message };
}

/** Halfway to the kernel's limit, which leaves the model steps in which to change course. */
function repeating({ session, agent }: StepContext): Nudge | undefined {
  const halfway = Math.ceil(agent.maxStaleSteps / 2);
  if (session.run.staleSteps !== halfway || session.messages.at(-1)?.role !== 'tool') return undefined;
  const message =
    'You are repeating calls and getting the same results. Try another way, or answer with what you have.';
  return { action: 'nudge', strike: 'repeat', message };
}

function failingTool(session: Session, limit: number): Extract<GuardVerdict, { action: 'fail' }> | undefined {
  let suspects: RecentCall[] | undefined;
  let steps = 0;
  for (const calls of recentCalls(session)) {
    const failsAlike = (suspect: RecentCall): boolean => {
      const own = calls.filter((call) => call.name === suspect.name);
      return own.every(threw) && own.some((call) => isSameFailure(call, suspect));
    };
    suspects = (suspects ?? calls.filter(threw)).filter(failsAlike);
    const [call] = suspects;
    if (!call) return undefined;
    if (++steps < limit) continue;
    const found = `The tool "${call.name}" threw in ${steps === 1 ? 'the last step' : `${steps} steps in a row`}`;
    const message = `${found}. Fix the cause, then resume the run. ${call.thrown}`;
    return { action: 'fail', code: 'tool_failing', message };
  }
}

/** Different errors for different arguments, such as several missing files, do not show that the tool is broken. */
function isSameFailure(one: RecentCall, other: RecentCall): boolean {
  return one === other || one.arguments === other.arguments || normalizedError(one) === normalizedError(other);
}

/** The error without timestamps and request ids, which differ on every call. */
function normalizedError(call: RecentCall): string {
  return (call.thrown ?? '').replace(/\w+/g, (word) => (/\d/.test(word) && !call.arguments.includes(word) ? '' : word));
}

/** Only a throw counts: not a returned failure, such as an exit code, nor a refusal by the tool's `check`. */
function threw({ thrown }: RecentCall): boolean {
  return thrown !== undefined;
}
