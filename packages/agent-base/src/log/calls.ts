import { copy, type Json, type JsonObject } from '../json.js';
import { parseArguments } from '../model/call-arguments.js';
import type { Part, ToolCallPart } from '../model/message.js';
import type { ApprovalAnswer, Decided, RecordedApproval } from './approval.js';
import type { EntryOf, ToolStatus } from './entry.js';
import { sameJson } from './same-json.js';

/** What the log says of one call, whether the model made it or another call did. */
export interface LoggedCall {
  readonly call: ToolCallPart;
  /** The call that made it, if it is nested. */
  readonly parent: LoggedCall | undefined;
  readonly serial: boolean;
  /** When it was recorded. */
  readonly at: number;
  readonly answers: Map<string, Json>;
  /** The ids of its unanswered questions, and of those of its nested calls. */
  readonly waitsFor: Set<string>;
  /** How often it has begun. Above zero outside a step, it was interrupted. */
  starts: number;
  repeatable: boolean;
  /** What it last began with, where that differs from what was asked for. */
  args?: JsonObject;
  /** The approvals that the kernel asked for it, oldest first. One that expired has no answer. */
  approvals?: { readonly asked: RecordedApproval; readonly answer: ApprovalAnswer | undefined }[];
  /** Its approvals, whoever asked them, that were decided since it last began or asked. */
  decided?: readonly Decided[];
  /** The calls that it has made, by id. */
  nested?: Map<string, LoggedCall>;
  result?: { readonly entry: EntryOf<'tool-result'>; readonly position: number };
}

/** A call that has ended. */
export interface FinishedCall {
  readonly id: string;
  readonly name: string;
  /** What it ran with, or if it did not run, what was asked for. */
  readonly args: JsonObject;
  readonly status: ToolStatus;
  readonly content: readonly Part[];
  /** The id of the call that made it, if the model did not. */
  readonly parentCall?: string;
}

export function loggedCall(call: ToolCallPart, at: number, serial: boolean, parent?: LoggedCall): LoggedCall {
  return {
    call,
    parent,
    at,
    serial,
    starts: 0,
    repeatable: false,
    args: undefined,
    answers: new Map(),
    waitsFor: new Set(),
  };
}

/** A call's nested calls at every depth, each before the call that made it. */
export function nestedCalls({ nested }: LoggedCall): LoggedCall[] {
  return [...(nested?.values() ?? [])].flatMap((one) => [...nestedCalls(one), one]);
}

/** The little that a run keeps of a call once it has ended. */
export type EndedCall = Pick<LoggedCall, 'call' | 'args'> & { readonly entry: EntryOf<'tool-result'> };

/** A copy of what a call ran with, or of what was asked for. Arguments that could not be read give nothing. */
export function argsOf({ call, args }: Pick<LoggedCall, 'call' | 'args'>): JsonObject | undefined {
  return call.problem ? undefined : (copy(args) ?? parseArguments(call));
}

export function finishedCall({ call, args, entry: { status, content, parentCall } }: EndedCall): FinishedCall {
  const ran = args ?? parseArguments(call);
  return { id: call.id, name: call.name, args: ran, status, content, ...(parentCall !== undefined && { parentCall }) };
}

/** Whether two calls name one tool, and share the arguments that were asked for or those that ran. */
export function isRepeat(a: Pick<LoggedCall, 'call' | 'args'>, b: Pick<LoggedCall, 'call' | 'args'>): boolean {
  if (a.call.name !== b.call.name) return false;
  const [askedA, askedB] = [parseArguments(a.call), parseArguments(b.call)];
  return sameJson(askedA, askedB) || sameJson(a.args ?? askedA, b.args ?? askedB);
}

/** Whether a call that succeeded ends the doubt about an earlier one. An approver's edit can make it another call. */
export function settles({ call, args, approvals }: LoggedCall, unknown: EndedCall): boolean {
  const wasEdited = args !== undefined && approvals?.some(({ answer }) => answer?.args);
  return isRepeat(unknown, { call: wasEdited ? { ...call, arguments: JSON.stringify(args) } : call, args });
}
