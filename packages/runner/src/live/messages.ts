import { AgentError, type AgentEvent, type Delta, isRecord } from '@x/agent-base';

const VERSION = 1;

/** What a driver tells subscribers beside the log. `at` is the length of the log when the draft began or the event came. */
export type LiveItem = Readonly<
  /** The deltas of an unfinished reply, from the one with the index `from` on. */
  | { type: 'draft'; id: string; at: number; from: number; deltas: Delta[] }
  | { type: 'discard'; id: string; reason: string }
  /** An event that no log of this session records: progress, a warning, an add-on's or a child's. */
  | { type: 'event'; at: number; event: AgentEvent }
  /** From a subscriber that lacks the beginning of a draft. */
  | { type: 'resend' }
>;

export function encode(sender: string, items: readonly LiveItem[]): string {
  return JSON.stringify({ v: VERSION, sender, items });
}

/** The items of a message, unless it is from `ignored` or cannot be read. */
export function decode(message: string, ignored?: string): LiveItem[] {
  try {
    const { v, sender, items } = JSON.parse(message);
    return v === VERSION && sender !== ignored ? items.map(withError) : [];
  } catch {
    // The channel may be shared with another version, and the log has all that matters.
    return [];
  }
}

function withError(item: LiveItem): LiveItem {
  if (item.type !== 'event' || item.event.type !== 'run-finished' || !isRecord(item.event.error)) return item;
  const { name: _, code, message, ...details } = item.event.error;
  return { ...item, event: { ...item.event, error: new AgentError(code, message, details) } as AgentEvent };
}
