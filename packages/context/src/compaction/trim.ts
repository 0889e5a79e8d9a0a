import { cutText, exchangesOf, messageTokens, type Session, textOf } from '@x/agent-base';
import { READ_OUTPUT } from '../pruning/read-output.js';

/** Shorter texts for the newest results. */
export interface Trim {
  readonly rewrite: readonly { readonly id: number; readonly text: string }[];
  /** In real tokens. */
  readonly saved: number;
}

interface Room {
  /** The size at which compaction starts. */
  readonly limit: number;
  /** What a summary would leave, with the results. */
  readonly staying: number;
  /** The ratio of the provider's token count to our estimate. */
  readonly scale: number;
}

/** The results' share of the room below the limit. The rest is for the task, a summary and the next steps. */
const RESULTS_SHARE = 0.6;
/** Enough for the note that says what was cut. */
const MIN_TOKENS = 50;

/** Cuts the longest results of the last reply to one size, since the model has not read them yet. */
export function trimResults(
  { messages }: Session,
  { limit, staying, scale }: Room,
  canRead: boolean,
): Trim | undefined {
  const newest = exchangesOf(messages).findLast(([first]) => first?.role === 'assistant') ?? [];
  const results = newest.flatMap((message) => (message.role === 'tool' && !message.pinned ? [message] : []));
  const sizes = results.map(messageTokens).sort((a, b) => a - b);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const others = staying / scale - total;
  // Small results stay whole, and leave what they do not need to the rest.
  let room = (limit / scale - others) * RESULTS_SHARE;
  while (sizes.length > 0 && (sizes[0] as number) <= room / sizes.length) room -= sizes.shift() as number;
  const most = Math.max(MIN_TOKENS, room / sizes.length);

  let saved = 0;
  const rewrite = results
    .filter((result) => sizes.length > 0 && messageTokens(result) > most)
    .map((result) => {
      const whole = textOf(result.content);
      const hint = ` to fit the context window${canRead ? `; ${READ_OUTPUT} with ref ${result.callId} has them` : ''}`;
      const cut = cutText(whole, Math.floor((whole.length * most) / Math.max(most, tokensOf(whole))), hint);
      const hasMedia = result.content.some((part) => part.type !== 'text');
      const text = hasMedia ? `${cut}\n[An attachment was left out to fit the context window.]` : cut;
      saved += (messageTokens(result) - tokensOf(text)) * scale;
      return { id: result.id, text };
    });
  return saved > 0 ? { rewrite, saved: Math.round(saved) } : undefined;
}

function tokensOf(text: string): number {
  return messageTokens({ role: 'user', content: [{ type: 'text', text }] });
}
