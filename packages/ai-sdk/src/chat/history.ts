import type { Entry } from '@x/agent-base';
import type { UIMessage, UIMessageChunk } from 'ai';
import { projectionAt } from './projection.js';
import { turnsOf, uiParts } from './turns.js';

type Fields = Record<string, unknown>;

/** The whole conversation as `useChat` holds it, with what compaction has hidden from the model. */
export function historyOf(entries: readonly Entry[], sendReasoning: boolean): UIMessage[] {
  return turnsOf(entries).flatMap(({ position, inputId, replyId, content }, index, turns) => {
    const projection = projectionAt(entries, position, sendReasoning);
    for (const [offset, entry] of entries.slice(position + 1, turns[index + 1]?.position).entries())
      projection.entry(entry, position + 1 + offset);
    const input: UIMessage = { id: inputId, role: 'user', parts: uiParts(content) };
    const reply = messageOf(replyId, projection.take());
    // A call that was approved, but had not run when the next message came, is shown in the reply to that.
    if (index < turns.length - 1)
      reply.parts = reply.parts.filter((part) => !('state' in part && part.state === 'input-available'));
    return [input, reply].filter(({ parts }) => parts.length > 0);
  });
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
        update(`approval ${chunk.approvalId}`, { approved: chunk.approved });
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
      case 'data-question':
        update(chunk.id, chunk);
    }
  }
  return { id, role: 'assistant', metadata, parts: parts as UIMessage['parts'] };
}
