import { cutText, type ToolResult, textOf, toolResult } from '@x/agent-base';
import type { Ending } from '../sandbox/protocol.js';
import { adviceFor, type ToolNames } from './advice.js';
import { type CallQueue, type EndedCall, isUnknown, type MadeCall } from './call-queue.js';

const MAX_LISTED = 20;
const MAX_LOGS_ON_FAILURE = 2000;
const MAX_SHOWN = 200;

/** A script, and what it has done. */
export interface Script {
  readonly code: string;
  readonly names: ToolNames;
  readonly logs: readonly string[];
  readonly calls: CallQueue;
}

/** What the model reads of a script that has ended. */
export function endedReport({ ok, text, line }: Ending, script: Script): ToolResult {
  const { code, names, logs, calls } = script;
  if (ok) return toolResult([...logs, ...(text ? [text] : [])].join('\n') || nothingReturned(calls));
  const lines = code.split('\n');
  // An unclosed bracket is found after the last line.
  const number = Math.min(line ?? Number.NaN, lines.length);
  const source = lines[number - 1]?.trim() ?? '';
  const where = number ? `At line ${number}: ${cutText(source, MAX_SHOWN)}` : '';
  return failure([text, where, adviceFor(text, code, source, names)], script);
}

export function unknownReport(call: EndedCall, script: Script): ToolResult {
  const found = `The script was stopped, because the outcome of its call ${describe(call)} is unknown.`;
  return failure([found, cutText(textOf(call.result.content), 1000)], script);
}

/** With this status, the kernel adds the list of calls from the log, which has more than this entry has seen. */
export function divergedReport(ending?: Ending): ToolResult {
  const found = 'The script was stopped: it was replayed after a pause or a crash, and diverged from its first run.';
  const cause = ending && !ending.ok ? ` This time it ended early: ${ending.text}` : '';
  return toolResult(found + cause, { status: 'interrupted' });
}

function nothingReturned({ made }: CallQueue): string {
  return `The script returned nothing. End it with \`return\` to see a value.\n${whatRan(made)}`;
}

function failure(why: readonly (string | undefined)[], { logs, calls }: Script): ToolResult {
  const logged = logs.length > 0 ? `It logged:\n${cutText(logs.join('\n'), MAX_LOGS_ON_FAILURE)}` : '';
  const unstarted = calls.unstarted > 0 ? `${calls.unstarted} more calls did not start.` : '';
  return toolResult([...why, logged, whatRan(calls.made), unstarted].filter(Boolean).join('\n'), { status: 'error' });
}

/** The model must know what has had its effect before it writes the script again. */
function whatRan(made: readonly MadeCall[]): string {
  if (made.length === 0) return 'No tool was called.';
  const heading = made.some(({ isReadOnly }) => !isReadOnly)
    ? 'These calls were made. Do not repeat their effects; tools.whole_output({ id }) gives a result again.'
    : 'These calls were made, and only read.';
  // Most scripts fail on a wrong guess at a result's shape, so one result of each tool is shown.
  const samples = new Map(made.filter(({ result }) => result?.status === 'ok').map((call) => [call.tool, call]));
  const row = (call: MadeCall) => {
    const sample = samples.get(call.tool) === call && JSON.stringify(call.result?.value);
    return `${call.result?.id} ${describe(call)}: ${call.result?.status}${sample ? `, gave ${short(sample)}` : ''}`;
  };
  if (made.length <= MAX_LISTED) return [heading, ...made.map(row)].join('\n');

  const counts = new Map<string, number>();
  for (const { tool, result } of made) {
    const kind = `${tool}: ${result?.status}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const totals = [...counts].map(([kind, count]) => `${count} × ${kind}`).join(', ');
  // Reads must not push the effects out of the list, nor successes the failures.
  const effects = made.filter(({ isReadOnly }) => !isReadOnly);
  const listed = new Set([
    ...effects.filter(isUnknown),
    ...effects.filter(({ result }) => result?.status !== 'ok').slice(-MAX_LISTED),
    ...effects.slice(-MAX_LISTED),
    ...samples.values(),
    made.at(-1),
  ]);
  const rows = made.filter((call) => listed.has(call)).map(row);
  return [heading, `In all: ${totals}. The last of each kind were:`, ...rows].join('\n');
}

function describe({ tool, args }: MadeCall): string {
  return `${tool}(${short(args)})`;
}

function short(json: string): string {
  return json.length > MAX_SHOWN ? `${json.slice(0, MAX_SHOWN)}…` : json;
}
