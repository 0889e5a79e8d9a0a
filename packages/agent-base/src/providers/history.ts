import { AgentError } from '../error.js';
import type { Message, ToolMessage } from '../model/message.js';
import { adaptExchange } from './exchange.js';
import type { Wire } from './wire.js';

/** One conversation as it was last sent. Bytes below `length` never change, since a request may still be sending them. */
interface Encoded {
  readonly messages: Message[];
  /** Where each message's turn starts in `bytes`. */
  readonly starts: number[];
  bytes: Uint8Array;
  length: number;
}

const encoder = new TextEncoder();
const NOTHING = new Uint8Array(0);
const SPARE_BYTES = 1024;

/** Gives a conversation's wire items as comma-separated JSON, encoding only the messages that it has not seen. */
export function historyEncoder(wire: Wire, providerId: string): (messages: readonly Message[]) => Uint8Array {
  const conversations = new WeakMap<Message, Encoded>();

  function encodeExchange(exchange: readonly Message[], position: number, previous?: Message): object[] {
    const first = exchange[0];
    const results = exchange.slice(1);
    if (first?.role === 'user' && results.length === 0) return wire.user(first, previous?.role);
    if (first?.role !== 'assistant') {
      throw new AgentError('invalid_input', 'A tool result must directly follow the reply that called the tool.');
    }
    return wire.exchange(
      adaptExchange(first, results as ToolMessage[], position, providerId, wire.callId),
      previous?.role,
    );
  }

  return (messages) => {
    const first = messages[0];
    if (!first) throw new AgentError('invalid_input', 'A model request needs at least one message.');
    let encoded = conversations.get(first);
    if (!encoded) {
      encoded = { messages: [], starts: [], bytes: NOTHING, length: 0 };
      conversations.set(first, encoded);
    }
    rewind(encoded, messages);
    for (let start = encoded.messages.length, end = start + 1; start < messages.length; start = end++) {
      while (messages[end]?.role === 'tool') end++;
      const exchange = messages.slice(start, end);
      append(encoded, exchange, encodeExchange(exchange, start, messages[start - 1]));
    }
    return encoded.bytes.subarray(0, encoded.length);
  };
}

/** Forgets every turn from the first one that differs. */
function rewind(encoded: Encoded, messages: readonly Message[]): void {
  const seen = encoded.messages;
  let keep = 0;
  while (keep < seen.length && seen[keep] === messages[keep]) keep++;
  while (keep > 0 && (seen[keep]?.role === 'tool' || messages[keep]?.role === 'tool')) keep--;
  const start = encoded.starts[keep];
  if (start === undefined) return;
  seen.length = keep;
  encoded.starts.length = keep;
  encoded.length = start;
  // With no room left, the next append moves to new memory instead of overwriting.
  encoded.bytes = encoded.bytes.subarray(0, start);
}

function append(encoded: Encoded, exchange: readonly Message[], items: readonly object[]): void {
  const json = JSON.stringify(items).slice(1, -1);
  for (const message of exchange) {
    encoded.messages.push(message);
    encoded.starts.push(encoded.length);
  }
  // A text's size in bytes is known only once it is encoded, so write what fits and make room for the rest.
  for (let rest = encoded.length > 0 && json ? `,${json}` : json, isFull = false; rest; isFull = true) {
    if (isFull || encoded.length + rest.length > encoded.bytes.length) {
      const grown = new Uint8Array(Math.ceil((encoded.length + rest.length) * 1.5) + SPARE_BYTES);
      grown.set(encoded.bytes.subarray(0, encoded.length));
      encoded.bytes = grown;
    }
    const { read, written } = encoder.encodeInto(rest, encoded.bytes.subarray(encoded.length));
    encoded.length += written;
    rest = rest.slice(read);
  }
}
