import type { EntryBody } from '../log/entry.js';
import type { OpenCall } from '../log/progress.js';
import { cutText, digest } from '../text.js';
import { fitContent, type ToolResult } from '../tools/result.js';
import type { Run } from './run.js';

type ResultEntry = Extract<EntryBody, { type: 'tool-result' }>;

/** A call's result as the log keeps it. */
export function resultEntry(run: Run, { call }: OpenCall, result: ToolResult, poll = false): ResultEntry {
  const { status = 'ok', pinned, threw } = result;
  const { content, uncut } = fitContent(result.content, run.config.maxToolOutput, call.id);
  // Cut again, because the marker in `content` names the call and would make every result look new.
  const said =
    uncut === undefined
      ? content.map((part) => (part.type === 'text' ? part.text : part.data))
      : [cutText(uncut, run.config.maxToolOutput)];
  const mark = poll && status === 'ok' ? undefined : digest(call.name, call.arguments, ...said);
  return { type: 'tool-result', callId: call.id, status, content, digest: mark, uncut, pinned, threw };
}

export function announceResult(run: Run, { call }: OpenCall, { status, content }: ResultEntry): void {
  run.emit({ type: 'tool-finished', id: call.id, name: call.name, status, content });
}
