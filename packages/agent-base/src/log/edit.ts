import { AgentError } from '../error.js';
import type { Message } from '../model/message.js';
import type { Edit } from './entry.js';

/** A message that the model sees. Its `id` is the position of the entry that it came from. */
export type ViewMessage = Message & {
  readonly id: number;
  readonly pinned?: boolean;
  /** Who wrote a user message: the user, middleware or the kernel (`nudge`), or an edit. */
  readonly source?: 'user' | 'nudge' | 'edit';
};

const GAP = '[Earlier messages were removed.]';

/** Refuses a malformed edit before it is stored, since the log could not be read past one. */
export function checkEdit(edit: Edit): Edit {
  const { hide = [], rewrite = [], summary = '' } = edit;
  const hides = hide === 'all' || (Array.isArray(hide) && hide.every(Number.isInteger));
  const rewrites = Array.isArray(rewrite) && rewrite.every((one) => typeof one?.text === 'string');
  if (hides && rewrites && typeof summary === 'string') return edit;
  throw new AgentError(
    'config',
    "An edit takes `hide` as message ids or 'all', `rewrite` as [{ id, text }], and `summary` as text.",
  );
}

/** Applies an edit such that the result is still a valid request. Returns `messages` itself if nothing changes. */
export function applyEdit(messages: ViewMessage[], edit: Edit, id: number): ViewMessage[] {
  const { hide = [], rewrite = [], summary } = edit;
  const named = new Set(hide === 'all' ? [] : hide);
  const texts = new Map(rewrite.filter(({ text }) => text.trim()).map((one) => [one.id, one.text]));
  const kept: ViewMessage[] = [];
  let gapAt = -1;
  let rewritten = false;
  for (const exchange of exchangesOf(messages)) {
    if (hide === 'all' || exchange.every((message) => named.has(message.id) && !message.pinned)) {
      gapAt = kept.length;
      continue;
    }
    for (const message of exchange) {
      const text = message.pinned || message.role === 'assistant' ? undefined : texts.get(message.id);
      kept.push(text === undefined ? message : { ...message, content: [{ type: 'text', text: text.toWellFormed() }] });
      rewritten ||= text !== undefined;
    }
  }
  if (gapAt === -1) return rewritten ? kept : messages;

  // A request must begin with the user, and must not end with the model.
  const endsBadly = gapAt === kept.length && (kept.at(-1)?.role ?? 'assistant') === 'assistant';
  if (summary?.trim() || endsBadly) kept.splice(gapAt, 0, editMessage(id, summary?.trim() ? summary : GAP));
  if (kept[0]?.role !== 'user') kept.unshift(editMessage(-id));
  return kept;
}

/** Groups each reply with its results: the smallest units that an edit can hide. */
export function exchangesOf<M extends Message>(messages: readonly M[]): M[][] {
  const exchanges: M[][] = [];
  for (const message of messages) {
    if (message.role === 'tool') exchanges.at(-1)?.push(message);
    else exchanges.push([message]);
  }
  return exchanges;
}

export function editMessage(id: number, text = GAP): ViewMessage {
  return { role: 'user', content: [{ type: 'text', text: text.toWellFormed() }], id, source: 'edit' };
}
