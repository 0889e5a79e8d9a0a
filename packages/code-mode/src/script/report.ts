import { cutText, type ToolResult, textOf, toolResult } from '@x/agent-base';
import type { Ending } from '../sandbox/protocol.js';
import type { CallQueue, EndedCall, MadeCall } from './call-queue.js';

const MAX_LISTED = 20;
const MAX_LOGS_ON_FAILURE = 2000;

/** What the model reads of a script that has ended. */
export function endedReport({ ok, text, line }: Ending, code: string, logs: string[], calls: CallQueue): ToolResult {
  if (ok) return toolResult([...logs, ...(text ? [text] : [])].join('\n') || nothingReturned(calls));
  const lines = code.split('\n');
  // An unclosed bracket is found after the last line.
  const number = Math.min(line ?? Number.NaN, lines.length);
  const where = number ? `\nAt line ${number}: ${cutText(lines[number - 1]?.trim() ?? '', 200)}` : '';
  return failure(text + where, logs, calls);
}

export function unknownReport(call: EndedCall, logs: string[], calls: CallQueue): ToolResult {
  const found = `The script was stopped, because the outcome of its call ${describe(call)} is unknown.`;
  return failure(`${found}\n${cutText(textOf(call.result.content), 1000)}`, logs, calls);
}

/** With this status, the kernel adds the list of calls from the log, which has more than this entry has seen. */
export function divergedReport(ending?: Ending): ToolResult {
  const found = 'The script was stopped: it was replayed after a pause or a crash, and diverged from its first run.';
  const cause = ending && !ending.ok ? ` This time it ended early: ${ending.text}` : '';
  return toolResult(found + cause, { status: 'interrupted' });
}

function nothingReturned({ made }: CallQueue): string {
  return `The script made ${made.length} tool calls and returned nothing. End it with \`return\` to see a value.`;
}

function failure(why: string, logs: string[], calls: CallQueue): ToolResult {
  const logged = logs.length > 0 ? `It logged:\n${cutText(logs.join('\n'), MAX_LOGS_ON_FAILURE)}` : '';
  const unstarted = calls.unstarted > 0 ? `${calls.unstarted} more calls did not start.` : '';
  return toolResult([why, logged, whatRan(calls.made), unstarted].filter(Boolean).join('\n'), { status: 'error' });
}

/** The model must know what has had its effect before it writes the script again. */
function whatRan(made: readonly MadeCall[]): string {
  if (made.length === 0) return 'No tool was called.';
  const heading =
    'These calls were made. Do not repeat their effects; tools.whole_output({ id }) gives a result again.';
  const row = (call: MadeCall) => `${call.result?.id} ${describe(call)}: ${call.result?.status}`;
  if (made.length <= MAX_LISTED) return [heading, ...made.map(row)].join('\n');

  const counts = new Map<string, number>();
  for (const { tool, result } of made) {
    const kind = `${tool}: ${result?.status}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const totals = [...counts].map(([kind, count]) => `${count} × ${kind}`).join(', ');
  const unknown = made.slice(0, -MAX_LISTED).filter(({ result }) => result?.status === 'unknown');
  const listed = [...unknown, ...made.slice(-MAX_LISTED)].map(row);
  return [heading, `In all: ${totals}. The last were:`, ...listed].join('\n');
}

function describe({ tool, args }: MadeCall): string {
  return `${tool}(${args.length > 200 ? `${args.slice(0, 200)}…` : args})`;
}
