import type { EventBody } from '../events.js';
import { copy } from '../json.js';
import { type Part, textOf } from '../model/message.js';
import { toolCallsOf } from '../model/reply.js';
import { NO_USAGE } from '../model/usage.js';
import { approvalOf, isApproval } from './approval.js';
import { argsOf, type LoggedCall } from './calls.js';
import type { Entry } from './entry.js';
import { Progress } from './progress.js';
import { endOf, endOfDropped, type RunEnd } from './result.js';

type Recorded = 'reply' | 'tool-started' | 'tool-finished' | 'approval-requested' | 'question-asked';

/** An event that follows from a log. A run that resumes after a pause sends `run-started` again. */
export type LoggedEvent =
  | Extract<EventBody, { type: Recorded }>
  | { readonly type: 'run-started'; readonly key?: string }
  /** What the user said, after `wrapInput`. */
  | { readonly type: 'input'; readonly content: readonly Part[] }
  | ({ readonly type: 'run-finished'; readonly key?: string } & RunEnd);

/** Gives a function that turns a session's entries, in order from any `start` on, into the events of its runs. */
export function eventReader(session: string): (entry: Entry, position: number) => LoggedEvent | undefined {
  const progress = new Progress();
  const calls = new Map<string, LoggedCall>();
  let key: string | undefined;
  let usage = NO_USAGE;

  function callEvent(id: string) {
    const { call, parent, approvals } = calls.get(id) ?? {};
    return { id, name: call?.name ?? '', parentCall: parent?.call.id, answer: approvals?.at(-1)?.answer };
  }

  return (entry, position) => {
    const wasPaused = progress.status === 'paused';
    progress.apply(entry, position);
    switch (entry.type) {
      case 'start':
        key = entry.key;
        return { type: 'run-started', key };
      case 'resume':
        return wasPaused ? { type: 'run-started', key } : undefined;
      case 'input':
        if (entry.source !== 'user' || entry.content.length === 0) return undefined;
        return { type: 'input', content: copy(entry.content) };
      case 'request':
        if (entry.purpose === 'step' && entry.path === undefined) usage = entry.usage;
        return undefined;
      case 'reply': {
        const { content, finish, model } = entry;
        if (content.length === 0) return undefined;
        for (const [id, open] of progress.calls) calls.set(id, open);
        const said = { text: textOf(content), reasoning: textOf(content, 'reasoning'), toolCalls: toolCallsOf(entry) };
        const event = { type: 'reply', ...said, finish, usage, model, meta: progress.meta } as const;
        usage = NO_USAGE;
        return event;
      }
      case 'call': {
        const nested = calls.get(entry.parentCall)?.nested?.get(entry.call.id);
        if (nested) calls.set(entry.call.id, nested);
        return undefined;
      }
      case 'tool-start': {
        const args = copy(entry.args) ?? JSON.parse(calls.get(entry.callId)?.call.arguments ?? '{}');
        return { type: 'tool-started', ...callEvent(entry.callId), args };
      }
      case 'tool-result': {
        const call = callEvent(entry.callId);
        const open = calls.get(entry.callId);
        calls.delete(entry.callId);
        return {
          type: 'tool-finished',
          ...call,
          args: open && argsOf(open),
          status: entry.status,
          content: copy(entry.content),
        };
      }
      case 'question': {
        const { question } = entry;
        if (!isApproval(question)) return { type: 'question-asked', question: copy(question) };
        return { type: 'approval-requested', approval: approvalOf(question), callId: question.callId };
      }
      case 'stop':
        return { type: 'run-finished', key, ...(endOf(progress, session) as RunEnd) };
      case 'dropped':
        return { type: 'run-finished', key: entry.key, ...endOfDropped(entry, session) };
    }
  };
}
