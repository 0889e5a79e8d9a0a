import type { Session } from '@x/agent-base';
import { inputOf, nextTurn, turnsOf } from '@x/server/kit';
import type { UIMessage, UIMessageChunk } from 'ai';
import { uiParts } from './calls.js';
import { Projection } from './projection.js';

type Fields = Record<string, unknown>;

/** The whole conversation as `useChat` holds it, with what compaction has hidden from the model. */
export function historyOf(session: Session, sendReasoning: boolean): UIMessage[] {
  const turns = turnsOf(session).flatMap((turn): UIMessage[] => {
    const next = nextTurn(session, turn);
    const reply = messageOf(turn.replyId, new Projection(session, turn, next ?? session.length, sendReasoning).take());
    // A call that was approved, but had not run when the next message came, is shown in the reply to that.
    if (next) reply.parts = reply.parts.filter((part) => !('state' in part && part.state === 'input-available'));
    return [{ id: turn.inputId, role: 'user', parts: uiParts(inputOf(session, turn)) }, reply];
  });
  const queued = session.queuedRuns.map(
    ({ key, content = [] }): UIMessage => ({ id: key, role: 'user', parts: uiParts(content) }),
  );
  return [...turns, ...queued].filter(({ parts }) => parts.length > 0);
}

/** What the client makes of a projection's chunks. The SDK's own reader copies the whole message after each. */
function messageOf(id: string, chunks: UIMessageChunk[]): UIMessage {
  const parts: Fields[] = [];
  const byId = new Map<string | undefined, Fields>();
  let metadata: unknown;

  function update(key: string | undefined, fields: Fields): Fields {
    const part = byId.get(key) ?? {};
    if (!byId.has(key)) parts.push(part);
    byId.set(key, part);
    return Object.assign(part, fields);
  }

  for (const chunk of chunks) {
    switch (chunk.type) {
      case 'start-step':
        parts.push({ type: 'step-start' });
        break;
      case 'reset-step':
        parts.length = parts.findLastIndex(({ type }) => type === 'step-start') + 1;
        break;
      case 'message-metadata':
        metadata = chunk.messageMetadata;
        break;
      case 'text-delta':
        parts.push({ type: 'text', text: chunk.delta, state: 'done' });
        break;
      case 'reasoning-delta':
        parts.push({ type: 'reasoning', id: chunk.id, text: chunk.delta, state: 'done' });
        break;
      case 'tool-input-available': {
        const { type: _, toolName, ...call } = chunk;
        update(call.toolCallId, { type: `tool-${toolName}`, ...call, state: 'input-available', output: undefined });
        break;
      }
      case 'tool-approval-request': {
        const approval = { id: chunk.approvalId, descriptor: chunk.approvalDescriptor };
        update(chunk.toolCallId, { state: 'approval-requested', approval });
        byId.set(`approval ${approval.id}`, approval);
        break;
      }
      case 'tool-approval-response':
        update(`approval ${chunk.approvalId}`, { approved: chunk.approved, reason: chunk.reason });
        break;
      case 'tool-output-available':
        update(chunk.toolCallId, { state: 'output-available', output: chunk.output });
        break;
      case 'tool-output-error':
        update(chunk.toolCallId, { state: 'output-error', output: undefined, errorText: chunk.errorText });
        break;
      case 'tool-output-denied':
        update(chunk.toolCallId, { state: 'output-denied' });
        break;
      case 'steering-message':
      case 'data-stopped':
      case 'data-question':
        update(chunk.id, chunk);
    }
  }
  return { id, role: 'assistant', metadata, parts: parts as UIMessage['parts'] };
}
