import type { AssistantMessage, ReplyPart, ToolMessage } from '../model/message.js';
import { TOOL_NAME } from '../model/reply.js';
import type { Exchange } from './wire.js';

// Nine alphanumerics are legal on every wire.
const REWRITTEN = /^tc[0-9a-z]{7}$/;

/**
 * Adapts the reply at `position` in a conversation for the model `providerId`.
 * An id that the wire would refuse is named after its place, which no other call has and which later messages do not
 * change. So is an id that looks like such a name, so two calls can never meet.
 */
export function adaptExchange(
  reply: AssistantMessage,
  results: readonly ToolMessage[],
  position: number,
  providerId: string,
  legalId: RegExp,
): Exchange {
  const own = reply.model === providerId;
  const resultOf = new Map<string, ToolMessage>();
  for (const result of results) resultOf.set(result.callId, result);
  const content: ReplyPart[] = [];
  const ordered: ToolMessage[] = [];
  for (let index = 0; index < reply.content.length; index++) {
    const original = reply.content[index] as ReplyPart;
    if (!own && original.type === 'reasoning') continue;
    const part = own ? original : { ...original, replay: undefined };
    if (part.type !== 'tool-call') {
      content.push(part);
      continue;
    }
    const keep = legalId.test(part.id) && !REWRITTEN.test(part.id);
    const id = keep ? part.id : `tc${position.toString(36).padStart(4, '0')}${index.toString(36).padStart(3, '0')}`;
    // A model can call a name that no tool could have, and APIs check the names in a history too.
    const name = TOOL_NAME.test(part.name) ? part.name : part.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
    content.push(keep && name === part.name ? part : { ...part, id, name });
    const result = resultOf.get(part.id);
    if (result) ordered.push(keep && name === result.name ? result : { ...result, callId: id, name });
  }
  return { content, results: ordered };
}
