import { memoize } from '../memoize.js';
import type { Message } from './message.js';
import type { ModelRequest, ToolSpec, Usage } from './provider.js';

/** No tokens: where a sum with `addUsage` begins. */
export const NO_USAGE: Usage = { input: 0, output: 0, cachedInput: 0 };

/** The counts that a usage has only when they are above zero. */
export const OPTIONAL_COUNTS = ['cacheWrite', 'cacheWrite1h', 'reasoning'] as const;

export type Counts = { -readonly [Name in keyof Usage]: Usage[Name] };

/** The sum of two counts. */
export function addUsage(a: Usage, b: Usage): Usage {
  const sum: Counts = {
    input: a.input + b.input,
    output: a.output + b.output,
    cachedInput: a.cachedInput + b.cachedInput,
  };
  for (const name of OPTIONAL_COUNTS) {
    const count = (a[name] ?? 0) + (b[name] ?? 0);
    if (count > 0) sum[name] = count;
  }
  return sum;
}

const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_MESSAGE = 4;
// Vendors price media by pixels and pages, which the bytes do not tell. Reported usage corrects this.
const TOKENS_PER_MEDIA = 500;

export function textTokens(text: Pick<string, 'length'>): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

/** A rough token count for one message. */
export function messageTokens({ content }: Message): number {
  let tokens = TOKENS_PER_MESSAGE;
  for (const part of content) {
    if (part.type === 'image' || part.type === 'file') tokens += TOKENS_PER_MEDIA;
    else tokens += textTokens(part.type === 'tool-call' ? part.arguments : part.text);
  }
  return tokens;
}

const toolTokens = memoize((tools: readonly ToolSpec[]) => textTokens(JSON.stringify(tools)));

/** A rough token count for a whole request. Within a run, `session.tokens` is cheaper and closer. */
export function estimateTokens({ instructions = '', messages, tools }: ModelRequest): number {
  const fixed = textTokens(instructions) + (tools ? toolTokens(tools) : 0);
  return messages.reduce((sum, message) => sum + messageTokens(message), fixed);
}
