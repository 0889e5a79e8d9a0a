import {
  type Agent,
  AgentError,
  checkRange,
  type LlmProvider,
  messageTokens,
  type RunOptions,
  type Scope,
} from '@x/agent-base';
import { SETUP, type Sizes, type Split, split } from './split.js';
import { summarise } from './summary.js';

/** Options of `compact` and `compactSession`. */
export interface CompactOptions {
  /** Writes the summary. Default: the agent's model. */
  readonly model?: LlmProvider;
  /** Added to the summariser's instructions, such as what to keep in detail. */
  readonly instructions?: string;
  /** The fewest of the newest messages to keep. An exchange is never split. Default 1. */
  readonly keepMessages?: number;
  /** In tokens. Default: the window of the agent's model, where known. */
  readonly contextWindow?: number;
}

/** What a compaction did. Sizes are estimates of the next request, in tokens. */
export type Compacted = {
  readonly before: number;
  readonly after: number;
  /** How many messages the summary stands for. */
  readonly hidden: number;
};

/** What compaction remembers of a session. */
export type CompactionState = {
  /** Windows learnt from overflow errors, by model id. */
  readonly windows?: Readonly<Record<string, number>>;
  readonly lastAt?: number;
  /** After a failure or a denial, nothing is tried until the request has grown to this size. */
  readonly retryAt?: number;
};

export const STATE_NOTE = 'compaction';
export const stateOf = ({ session }: Scope): CompactionState =>
  (session.notes.get(STATE_NOTE) as CompactionState | undefined) ?? {};

const HEADING =
  '[A summary of the conversation up to here; it is a record, not a new request. ' +
  'User messages above were already received: do not redo what it shows as done.]';
/** A summary must be smaller than this share of what it replaces. */
const USEFUL_SHARE = 0.9;
const SUMMARY_SHARE = 0.15;
const MIN_HIDDEN_TOKENS = 200;

export function checkCompactOptions({ keepMessages, contextWindow }: CompactOptions): void {
  checkRange({ keepMessages, contextWindow }, 1);
}

export function windowOf(scope: Scope, { contextWindow }: CompactOptions): number | undefined {
  const stated = contextWindow ?? scope.model.contextWindow;
  const learnt = stateOf(scope).windows?.[scope.model.id];
  return learnt === undefined ? stated : Math.min(learnt, stated ?? learnt);
}

/** Replaces the hidden part of a split with a summary. Changes nothing if it rejects. */
export async function replaceWithSummary(
  scope: Scope,
  parts: Split,
  sizes: Sizes,
  options: CompactOptions,
): Promise<Compacted> {
  const { hidden, hiddenTokens, scale } = parts;
  const { model = scope.model, instructions } = options;
  const window = model === scope.model ? sizes.window : (model.contextWindow ?? sizes.window);
  const tokens = Math.min(sizes.limit * SUMMARY_SHARE, hiddenTokens / 3);
  const summary = `${HEADING}\n${await summarise(scope, parts.told, { model, window, scale, tokens, instructions })}`;
  const summaryTokens = Math.round(scale * messageTokens({ role: 'user', content: [{ type: 'text', text: summary }] }));
  if (summaryTokens > hiddenTokens * USEFUL_SHARE) {
    throw new AgentError('useless_summary', 'The summary was hardly shorter than the messages, so they were kept.');
  }
  scope.edit({ reason: 'compaction', hide: hidden.map((message) => message.id), summary });
  scope.note(STATE_NOTE, { windows: stateOf(scope).windows, lastAt: Date.now() });
  await scope.commit();
  const done = { before: sizes.tokens, after: sizes.tokens - hiddenTokens + summaryTokens, hidden: hidden.length };
  scope.emit('compacted', done);
  return done;
}

/** Compacts now, from a tool or middleware. Resolves to `undefined` when there is too little to summarise. */
export async function compact(scope: Scope, options: CompactOptions = {}): Promise<Compacted | undefined> {
  checkCompactOptions(options);
  await scope.session.load({ reducers: [SETUP] });
  const { tokens } = scope.session;
  // If the window is unknown, assume that the conversation has fitted so far.
  const window = windowOf(scope, options) ?? Math.max(2 * tokens, 8000);
  const sizes = { window, tokens, limit: Math.min(tokens, window) };
  const parts = split(scope.session, sizes, options.keepMessages ?? 1);
  return parts.hiddenTokens < MIN_HIDDEN_TOKENS ? undefined : replaceWithSummary(scope, parts, sizes, options);
}

/** Compacts a session between runs, after any that is under way. The summary passes the agent's budget and tracing. */
export async function compactSession<Context>(
  agent: Pick<Agent<Context>, 'open'>,
  session: string,
  options: CompactOptions & Pick<RunOptions<Context>, 'signal' | 'context' | 'onEvent'> = {},
): Promise<Compacted | undefined> {
  const { signal, context, onEvent } = options;
  const { scope, close } = await agent.open({ session, signal, context, onEvent });
  try {
    return await compact(scope, options);
  } finally {
    // What a failed summary cost is recorded too.
    await scope.commit().finally(close);
  }
}
