import { AgentError, CANCELLED } from '../error.js';
import type { ReplyMeta, Usage } from '../model/provider.js';
import { type Approval, approvalOf, hasExpired, isApproval } from './approval.js';
import { type EndedCall, type FinishedCall, finishedCall } from './calls.js';
import { type Entry, type EntryOf, FORMAT_VERSION, type Question } from './entry.js';
import { Progress } from './progress.js';

/** How a run that did not fail has ended or paused. */
export type RunResult<Output = unknown> =
  | {
      readonly status: 'completed';
      readonly text: string;
      /** The validated value, if the agent has an `output` schema. */
      readonly output: Output;
      /** What the server said about the last reply, such as its citations and the model that answered. */
      readonly meta?: ReplyMeta;
      /** The run's calls, in the order that they ended. */
      readonly toolCalls: readonly FinishedCall[];
      readonly usage: Usage;
    }
  | {
      readonly status: 'paused';
      readonly session: string;
      readonly approvals: readonly Approval[];
      readonly questions: readonly Question[];
      readonly toolCalls: readonly FinishedCall[];
      readonly usage: Usage;
      /** A paused run has no answer. Declared so that `const { text } = await agent.run(…)` compiles. */
      readonly text?: undefined;
      readonly output?: undefined;
      readonly meta?: undefined;
    };

/** How a run ended or paused. */
export type RunEnd =
  | { readonly outcome: 'completed' | 'paused'; readonly result: RunResult; readonly error?: undefined }
  | {
      readonly outcome: 'failed' | 'out-of-steps' | 'cancelled';
      readonly error: AgentError;
      readonly result?: undefined;
    };

/** What can still be answered. */
export function answerable({ pending }: Progress): { approvals: Approval[]; questions: Question[] } {
  const now = Date.now();
  const open = [...pending.values()].filter((question) => !hasExpired(question, now));
  return { approvals: open.filter(isApproval).map(approvalOf), questions: open.filter((one) => !isApproval(one)) };
}

const CALLS = Symbol('calls');

/** Parses the calls when they are first read, because arguments can be megabytes. All results share this getter. */
const TOOL_CALLS = {
  enumerable: true,
  get(this: { [CALLS]: { ended: readonly EndedCall[]; parsed?: FinishedCall[] } }): FinishedCall[] {
    this[CALLS].parsed ??= this[CALLS].ended.map(finishedCall);
    return this[CALLS].parsed;
  },
};

export function resultOf(progress: Progress, session: string, output?: unknown): RunResult {
  const { status, text, ended, run, meta } = progress;
  const result: Record<string, unknown> =
    status === 'paused' ? { status, session, ...answerable(progress) } : { status: 'completed', text };
  if (output !== undefined) result.output = output;
  if (meta && status !== 'paused') result.meta = meta;
  result.usage = run.usage;
  Object.defineProperty(result, CALLS, { value: { ended: ended.slice() } });
  return Object.defineProperty(result, 'toolCalls', TOOL_CALLS) as RunResult;
}

/** How the newest run has ended or paused, unless it is running. */
export function endOf(progress: Progress, session: string): RunEnd | undefined {
  const { status: outcome, lastStop, run } = progress;
  if (outcome === 'new' || outcome === 'running') return undefined;
  if (outcome === 'completed' || outcome === 'paused') return { outcome, result: resultOf(progress, session) };
  const { code = 'cancelled', message = CANCELLED.message, details } = lastStop ?? {};
  return { outcome, error: new AgentError(code, message, { ...details, session, usage: run.usage }) };
}

/** How a run ended that another has followed. Its entries begin at the position `first`. */
export function endOfEarlier(entries: readonly Entry[], first: number, session: string): RunEnd | undefined {
  const then = new Progress();
  for (const [index, entry] of entries.entries()) then.apply(entry, first + index);
  const message = 'New input took the place of this run before it ended.';
  const stop = { v: FORMAT_VERSION, at: 0, type: 'stop', outcome: 'cancelled', message } as const;
  if (then.isUnderWay) then.apply(stop, first + entries.length);
  return endOf(then, session);
}

/** How a queued run that never began has ended. */
export function endOfDropped({ code, message }: EntryOf<'dropped'>, session: string): RunEnd {
  return { outcome: code === 'cancelled' ? 'cancelled' : 'failed', error: new AgentError(code, message, { session }) };
}
