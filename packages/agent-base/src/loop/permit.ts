import { messageOf } from '../error.js';
import type { JsonObject } from '../json.js';
import { APPROVAL_KEY, type ApprovalAnswer, grantKey, type RecordedApproval } from '../log/approval.js';
import { isRepeat, type LoggedCall } from '../log/calls.js';
import type { Progress } from '../log/progress.js';
import { sameJson } from '../log/same-json.js';
import type { CallContext } from '../middleware/contract.js';
import { type ToolResult, toolResult } from '../tools/result.js';
import { isRepeatable } from '../tools/tool.js';
import { type CallArgs, changedArgs, refuse } from './call-args.js';

const MAX_APPROVALS = 3;

/** A call may run. `answer` says who allowed it, if anyone had to. */
export interface Permission {
  readonly status?: undefined;
  readonly answer?: ApprovalAnswer;
}

/** The result for a call that was asked about and not allowed. It holds whatever a deploy has changed since. */
export function denial({ approvals }: LoggedCall): ToolResult | undefined {
  const last = approvals?.at(-1);
  if (!last || (last.answer && last.answer.decision !== 'deny')) return undefined;
  const why = last.answer ? 'The user denied this call' : 'Nobody approved this call in time';
  const reason = last.answer?.reason ? ` The reason given: ${last.answer.reason}` : '';
  return toolResult(`${why}, so it did not run. Do not try it again unless asked to.${reason}`, { status: 'denied' });
}

/**
 * Decides whether a call may run with `args`, which is what will run after defaults and middleware, or is not given
 * where that is just what was asked for. Gives nothing if it has asked.
 */
export async function permit(
  progress: Progress,
  open: LoggedCall,
  call: CallContext,
  args: JsonObject | undefined,
  read: CallArgs,
): Promise<Permission | ToolResult | undefined> {
  const { tool, approval } = call;
  const given = call.args as never;
  const { needsApproval = tool.annotations?.destructive } = tool;
  const last = open.approvals?.at(-1);
  const { unknown, lostCall } = progress;
  const mayRepeat = (unknown.length === 0 && lostCall === undefined) || isRepeatable(tool);
  const repeats = mayRepeat
    ? undefined
    : (unknown.findLast((one) => isRepeat(one, { call: open.call, args }))?.call.id ?? lostCall);
  let scope: string | undefined;
  try {
    if (tool.check) await tool.check(given, call);
    // Once someone was asked, only what they allowed runs, even if the rule that asked has gone.
    if (!last && !repeats) {
      if (approval === 'skip') return {};
      const asks =
        approval === 'ask' || (typeof needsApproval === 'function' ? await needsApproval(given, call) : needsApproval);
      if (!asks) return {};
    }
    scope = tool.approvalScope?.(given);
  } catch (thrown) {
    return refuse(messageOf(thrown));
  }

  // Taken only now, in case the tool's own rules changed them.
  const shown = changedArgs(read, given) ?? read.asked;
  const covers = last && sameJson(last.answer?.args ?? last.asked.args, shown);
  if (covers && last.asked.repeats === (repeats ?? last.asked.repeats)) return { answer: last.answer };
  const grant = last || repeats ? undefined : progress.grants.get(grantKey(tool.name, scope));
  if (grant) return { answer: grant };
  const count = open.approvals?.length ?? 0;
  if (count >= MAX_APPROVALS) {
    const fix = "The tool's schema or middleware must give the same ones each time.";
    return refuse(`its arguments changed after each approval. ${fix}`);
  }
  const payload: RecordedApproval = {
    tool: tool.name,
    args: shown,
    scope,
    path: call.path,
    repeats,
    defaults: read.defaults,
  };
  return call.ask(APPROVAL_KEY, { kind: 'approval', payload });
}
