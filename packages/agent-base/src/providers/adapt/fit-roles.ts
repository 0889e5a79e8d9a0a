import type { AssistantMessage, Message, UserMessage } from '../../model/message.js';
import { isBlank } from '../../model/reply.js';
import type { Capabilities } from '../table/model-info.js';
import { AFTER_RESULTS, GO_ON } from '../wire.js';

const BRIDGE: AssistantMessage = { role: 'assistant', content: [{ type: 'text', text: AFTER_RESULTS }] };
const PROMPT: UserMessage = { role: 'user', content: [{ type: 'text', text: GO_ON }] };

/** By the later message. Joining the same two again gives the same object, whose encoding is then reused. */
const joined = new WeakMap<UserMessage, WeakMap<UserMessage, UserMessage>>();

export function joinUsers(first: UserMessage, second: UserMessage): UserMessage {
  const byFirst = joined.get(second) ?? new WeakMap<UserMessage, UserMessage>();
  const both = byFirst.get(first) ?? { role: 'user', content: [...first.content, ...second.content] };
  joined.set(second, byFirst.set(first, both));
  return both;
}

/** The usual case, told mostly by roles so that it costs little. */
function isInOrder(messages: readonly Message[]): boolean {
  for (let at = 1; at < messages.length; at++) {
    const last = messages[at - 1] as Message;
    const { role } = messages[at] as Message;
    if (role === 'tool' || (role === 'assistant' && last.role !== 'assistant')) continue;
    if (role === 'assistant' || last.role !== 'assistant' || isBlank(last)) return false;
  }
  return true;
}

/** Puts a history into an order of roles that the server takes, and loses none of its text. */
export function fitRoles(messages: readonly Message[], order: Capabilities['roleOrder']): readonly Message[] {
  if (order === 'any' || isInOrder(messages)) return messages;
  const fitted: Message[] = [];
  for (const message of messages) {
    // No wire sends a reply that is only thinking, so it separates nothing.
    if (message.role === 'assistant' && isBlank(message)) continue;
    const last = fitted.at(-1);
    if (message.role === 'user' && last?.role === 'tool') fitted.push(BRIDGE);
    else if (order === 'alternate' && message.role === 'assistant' && last?.role === 'assistant') fitted.push(PROMPT);
    else if (order === 'alternate' && message.role === 'user' && last?.role === 'user') {
      fitted[fitted.length - 1] = joinUsers(last, message);
      continue;
    }
    fitted.push(message);
  }
  return fitted;
}
