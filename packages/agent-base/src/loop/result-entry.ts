import { interrupted } from '../kit/interrupted.js';
import type { ApprovalAnswer } from '../log/approval.js';
import { argsOf, type LoggedCall, nestedCalls } from '../log/calls.js';
import type { EntryBody } from '../log/entry.js';
import type { Progress } from '../log/progress.js';
import type { Part } from '../model/message.js';
import { cutText, digest } from '../text.js';
import { fitContent, MAX_UNCUT, type ToolResult, toolResult } from '../tools/result.js';
import { recordOfValue } from './nested-value.js';
import type { Run } from './run.js';

type ResultEntry = Extract<EntryBody, { type: 'tool-result' }>;

/** A call, and its result as the log keeps it. */
export interface Ended {
  readonly open: LoggedCall;
  readonly entry: ResultEntry;
}

/** The entries that end calls and questions from outside, and the results among them. */
export interface Closed {
  readonly results: readonly Ended[];
  readonly entries: readonly EntryBody[];
}

const MAX_REMARK = 2000;
/** Longer arguments count as new without a look. The window is full before a model has repeated them often. */
const MAX_COMPARED = 250_000;

/** A call's result, after those of the nested calls that it leaves open. `limit` is how much the model is shown. */
export function endCall(open: LoggedCall, result: ToolResult, limit: number, poll = false): Ended[] {
  if (!open.nested) return [ended(open, result, limit, poll, approverRemarks([open]))];
  const nested = nestedCalls(open);
  const left = nested.filter((one) => !one.result);
  const ends = left.map((one) => ended(one, cutShort(one, 'The call that made it ended'), limit, false, []));
  const statusOf = (one: LoggedCall) => (one.result ?? ends[left.indexOf(one)])?.entry.status;
  const remarks = approverRemarks([open, ...nested]);
  if (result.status === 'interrupted') {
    remarks.push(`It had made these calls, and what ran has had its effect:\n${listCalls(nested, statusOf)}`);
  }
  return [...ends, ended(open, result, limit, poll, remarks)];
}

/** A list that is too long becomes counts, and the calls that must not run twice, so that reads cannot hide those. */
function listCalls(calls: readonly LoggedCall[], statusOf: (one: LoggedCall) => string | undefined): string {
  const line = (one: LoggedCall) => `${one.call.name} ${cutText(one.call.arguments, 200)}: ${statusOf(one)}`;
  const whole = calls.map(line).join('\n');
  if (whole.length <= MAX_REMARK) return whole;
  const counts = new Map<string, number>();
  for (const one of calls) {
    const kind = `${one.call.name}: ${statusOf(one)}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const totals = [...counts].map(([kind, count]) => `${count} of ${kind}`);
  const effects = calls.filter(({ starts, repeatable }) => starts > 0 && !repeatable).map(line);
  return totals.concat(effects.length > 0 ? ['Among them:', cutText(effects.join('\n'), MAX_REMARK)] : []).join('\n');
}

function ended(open: LoggedCall, result: ToolResult, limit: number, poll: boolean, remarks: string[]): Ended {
  const { call, parent } = open;
  const { status = 'ok', pinned, threw } = result;
  // The caller of a nested call gets its whole output, and the model none of it.
  const { content, uncut } = fitContent(result.content, parent ? MAX_UNCUT : limit, call.id);
  const entry: ResultEntry = { type: 'tool-result', callId: call.id, status, content, pinned, threw };
  if (parent) return { open, entry: { ...entry, parentCall: parent.call.id, ...recordOfValue(result) } };
  // Cut again, because the marker in `content` names the call and would make every result look new.
  const said = uncut === undefined ? content.map(dataOf) : [cutText(uncut, limit)];
  const isNew = (poll && status === 'ok') || call.arguments.length > MAX_COMPARED;
  const mark = isNew ? undefined : digest(call.name, call.arguments, ...said);
  if (remarks.length > 0) content.push({ type: 'text', text: `\n[${remarks.join('\n')}]` });
  return { open, entry: Object.assign(entry, { digest: mark, uncut }) };
}

function dataOf(part: Part): string {
  return part.type === 'text' ? part.text : part.data;
}

/** What the model must be told of the answers that allowed calls. A denial has its reason in the result itself. */
function approverRemarks(calls: readonly LoggedCall[]): string[] {
  const remarks = calls.flatMap(remarksOn);
  return remarks.length > 0 ? [cutText(remarks.join('\n'), MAX_REMARK)] : [];
}

function remarksOn({ call, parent, approvals = [] }: LoggedCall): string[] {
  const which = parent ? `its call of ${call.name}` : 'this call';
  return approvals.flatMap(({ answer }) => {
    if (!answer || answer.decision === 'deny') return [];
    const edit = answer.args && `The approver changed the arguments of ${which} to ${JSON.stringify(answer.args)}.`;
    return [edit, answer.reason && `The approver of ${which} said: ${answer.reason}`].flatMap((text) => text || []);
  });
}

function cutShort({ starts, repeatable, nested }: LoggedCall, why: string): ToolResult {
  if (starts === 0) return toolResult(`${why}, so this call was denied.`, { status: 'denied' });
  return interrupted(nested ? `${why} before this call ended` : 'The process stopped during this call', repeatable);
}

/** Ends the open calls that `ends` picks, and drops the questions that hold up the whole run. */
export function closeCalls(progress: Progress, why: string, ends: (open: LoggedCall) => boolean): Closed {
  const calls = [...progress.calls.values()].filter(ends);
  const results = calls.flatMap((open) => endCall(open, cutShort(open, why), MAX_UNCUT));
  const dropped = [...progress.pending.values()]
    .filter(({ callId }) => callId === undefined)
    .map(({ id }): EntryBody => ({ type: 'answer', id, answer: null }));
  return { results, entries: [...results.map(({ entry }) => entry), ...dropped] };
}

export function announceResults(run: Run, results: readonly Ended[], granted?: ApprovalAnswer): void {
  if (!run.hasListeners) return;
  for (const { open, entry } of results) {
    const { callId: id, status, content, parentCall } = entry;
    const answer = open.approvals?.at(-1)?.answer ?? (entry === results.at(-1)?.entry ? granted : undefined);
    run.emit({
      type: 'tool-finished',
      id,
      name: open.call.name,
      args: argsOf(open),
      status,
      content,
      parentCall,
      answer,
    });
  }
}
