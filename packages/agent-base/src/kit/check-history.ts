import { isRecord, tryParseJson } from '../json.js';
import { callsOf, type Message } from '../model/message.js';

/** The first reason for which a strict provider would refuse these messages, if there is one. */
export function historyProblem(messages: readonly Message[]): string | undefined {
  if (messages[0]?.role !== 'user') return 'the first message must be from the user';
  const seen = new Set<string>();
  const open = new Set<string>();
  for (const [index, message] of messages.entries()) {
    const problem = contentProblem(message) ?? pairingProblem(message, seen, open);
    if (problem) return `message ${index}: ${problem}`;
  }
  if (open.size > 0) return `the call ${[...open][0]} has no result`;
}

function contentProblem({ content }: Message): string | undefined {
  if (!content.some((part) => part.type !== 'text' || part.text.trim() !== '')) return 'it is empty';
  for (const part of content) {
    if ('text' in part && !part.text.isWellFormed()) return 'its text has a lone surrogate';
    if (part.type === 'tool-call' && !isRecord(tryParseJson(part.arguments)))
      return "a call's arguments are not a JSON object";
  }
}

function pairingProblem(message: Message, seen: Set<string>, open: Set<string>): string | undefined {
  if (message.role === 'tool') return open.delete(message.callId) ? undefined : 'a result has no call';
  if (open.size > 0) return `the call ${[...open][0]} has no result`;
  for (const { id } of message.role === 'assistant' ? callsOf(message.content) : []) {
    if (id === '' || seen.has(id)) return `the call id "${id}" is empty or used twice`;
    seen.add(id);
    open.add(id);
  }
}
