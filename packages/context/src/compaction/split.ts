import { exchangesOf, messageTokens, type Reducer, type Session, type ViewMessage } from '@x/agent-base';

/** How large a request is and may be. */
export interface Sizes {
  readonly window: number;
  /** The size of the next request. */
  readonly tokens: number;
  /** The size at which compaction starts. What is kept is measured against it. */
  readonly limit: number;
}

/** Which messages a summary replaces, and which stay. */
export interface Split {
  readonly hidden: readonly ViewMessage[];
  /** What the summary is written from: the hidden messages, and the user's that stay among them. */
  readonly told: readonly ViewMessage[];
  readonly hiddenTokens: number;
  /** The ratio of the provider's token count to our estimate. */
  readonly scale: number;
  /** The largest part of what stays in the request. */
  readonly largest: { readonly what: string; readonly tokens: number };
}

/** Shares of the room that instructions, tools and pinned messages leave. */
const NEWEST_SHARE = 0.25;
const USER_SHARE = 0.2;
/** The user's newest message is the task, and may take more. */
const TASK_SHARE = 0.5;

/** The size of the instructions and tools that were last sent. */
export const SETUP: Reducer<{ tokens: number }> = {
  name: 'compaction.setup',
  initial: () => ({ tokens: 0 }),
  apply(state, entry) {
    if (entry.type === 'setup') state.tokens = entry.tokens;
  },
};

const roughTokens = (messages: readonly ViewMessage[]): number =>
  messages.reduce((sum, message) => sum + messageTokens(message), 0);
const isPinned = (exchange: readonly ViewMessage[]): boolean => exchange.some((message) => message.pinned);

export function split(session: Session, { tokens, limit }: Sizes, keepMessages: number): Split {
  const { messages } = session;
  const setup = session.reduce(SETUP).tokens;
  const scale = tokens / Math.max(1, setup + roughTokens(messages));
  const sizeOf = (some: readonly ViewMessage[]): number => Math.round(roughTokens(some) * scale);
  const older = exchangesOf(messages);
  const pinned = sizeOf(older.filter(isPinned).flat());
  const room = limit - setup * scale - pinned;

  const newest: ViewMessage[] = [];
  for (let used = 0; older.length > 0; older.pop()) {
    const exchange = older.at(-1) as ViewMessage[];
    used += isPinned(exchange) ? 0 : sizeOf(exchange);
    if (newest.length >= keepMessages && used > room * NEWEST_SHARE) break;
    newest.unshift(...exchange);
  }

  const told = older.filter((exchange) => !isPinned(exchange)).flat();
  const task = messages.findLast((message) => message.source === 'user');
  const staying = new Set<ViewMessage>();
  let used = 0;
  for (const message of told.filter(({ source }) => source === 'user').reverse()) {
    const size = sizeOf([message]);
    const share = message === task ? TASK_SHARE : USER_SHARE;
    if (used + size > Math.min(room * share, room - sizeOf(newest))) continue;
    used += size;
    staying.add(message);
  }

  const hidden = told.filter((message) => !staying.has(message));
  const parts = [
    { what: 'the instructions and tool definitions', tokens: Math.round(setup * scale) },
    { what: 'the pinned messages, such as loaded skills', tokens: pinned },
    { what: describe(newest), tokens: sizeOf(newest) },
  ];
  const largest = parts.reduce((a, b) => (b.tokens > a.tokens ? b : a));
  return { hidden, told, hiddenTokens: sizeOf(hidden), scale, largest };
}

function describe(newest: readonly ViewMessage[]): string {
  const [largest] = newest.toSorted((a, b) => messageTokens(b) - messageTokens(a));
  if (largest?.role === 'tool') return `the newest results, above all of "${largest.name}" (see maxToolOutput)`;
  return largest?.role === 'assistant' ? "the model's newest reply" : 'the newest message';
}
