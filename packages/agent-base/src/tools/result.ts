import { AgentError } from '../error.js';
import type { ToolStatus } from '../log/entry.js';
import { plainBase64 } from '../model/base64.js';
import { type Part, textOf } from '../model/message.js';
import { serialize } from '../serialize.js';
import { cutText } from '../text.js';

/** How a call ended, and what the model is shown. */
export interface ToolResult {
  readonly status: ToolStatus;
  readonly content: readonly Part[];
  /** Keeps the call and its result in view through every edit. */
  readonly pinned?: boolean;
  /** Set when the tool threw, rather than returned its failure. */
  readonly threw?: boolean;
  /** What the tool returned, for middleware. It is never stored. */
  readonly value?: unknown;
}

/** How a nested call ended. Its `value` is what the tool returned, as JSON gives it back, or else its text. */
export interface NestedResult extends ToolResult {
  readonly id: string;
  /** Where the result stands in the log, which gives the order in which calls ended. */
  readonly position: number;
  /** When the result was recorded, in epoch milliseconds. */
  readonly at: number;
}

const STATUSES: readonly ToolStatus[] = ['ok', 'error', 'invalid', 'denied', 'interrupted', 'unknown'];
// JSON cannot hold a symbol, so no fetched data can pose as a result.
const BRAND = Symbol.for('agent-works.tool-result');
export const MAX_UNCUT = 10_000_000;
// A provider refuses the whole history over one image that is too large or of another type.
const MAX_MEDIA = 5_000_000;
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

/** A result with images, another status or a pin. Tools and `wrapTool` can both return one. */
export function toolResult(
  content: string | readonly Part[],
  { status = 'ok', pinned, threw, value }: Partial<Omit<ToolResult, 'content'>> = {},
): ToolResult {
  if (!STATUSES.includes(status)) {
    throw new AgentError(
      'config',
      `toolResult() takes the status ${STATUSES.join(', ')}, and not ${serialize(status)}.`,
    );
  }
  const parts: readonly Part[] = Array.isArray(content) ? content : [{ type: 'text', text: serialize(content) }];
  const result: ToolResult & { [BRAND]?: true } = { status, content: parts, pinned, threw, value };
  // A computed key in the literal would cost several times as much.
  result[BRAND] = true;
  return result;
}

export function isToolResult(returned: unknown): returned is ToolResult {
  return typeof returned === 'object' && returned !== null && BRAND in returned;
}

export function toToolResult(returned: unknown): ToolResult {
  return isToolResult(returned) ? returned : toolResult(serialize(returned), { value: returned });
}

/** Content that every provider accepts, and the text before it was cut, if it was. */
export function fitContent(parts: readonly Part[], limit: number, callId: string): { content: Part[]; uncut?: string } {
  const content = parts.map(fitPart).filter((part) => part.type !== 'text' || part.text.trim() !== '');
  if (content.length === 0) return { content: [{ type: 'text', text: '(no output)' }] };
  const text = textOf(content);
  if (text.length <= limit) return { content };
  const cut: Part = { type: 'text', text: cutText(text, limit, ` from the output of ${callId}`) };
  return { content: [cut, ...content.filter((part) => part.type !== 'text')], uncut: cutText(text, MAX_UNCUT) };
}

function fitPart(part: Part): Part {
  if (part.type === 'text') return { type: 'text', text: String(part.text).toWellFormed() };
  const leaveOut = (why: string): Part => ({ type: 'text', text: `[${part.mediaType} content left out: ${why}]` });
  const data = plainBase64(part.data);
  if (!data || typeof part.mediaType !== 'string') return leaveOut('it needs a mediaType, and data in base64');
  if (data.length > MAX_MEDIA) return leaveOut(`it is over ${MAX_MEDIA} characters of base64`);
  if (part.type === 'image' && !IMAGE_TYPE.test(part.mediaType)) return leaveOut('models read PNG, JPEG, GIF and WebP');
  return { ...part, data };
}
