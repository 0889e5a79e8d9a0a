import type { Attempt } from '../middleware/parts.js';
import type { Message } from '../model/message.js';
import { messageTokens } from '../model/usage.js';

/** Roles and separators, and the text that Anthropic adds to a request with tools. */
const FRAMING = 32;
const CLAUDE_TOOL_PROMPT = 600;
const PER_MESSAGE = 16;
const PER_MEDIA = 5000;
/** The measured part of a prompt drifts when tools or instructions change. */
const DRIFT = 1.05;

const ofJson = new WeakMap<object, number>();

/**
 * The most input tokens that a request should turn out to have. What the provider has counted before is taken at that
 * count, so only the messages since its last reply are read.
 */
export function inputBound({ request, tokens, purpose, model }: Attempt): number {
  const { messages, instructions = '', tools, output } = request;
  const measured = purpose === 'step' ? messages.findLastIndex((message) => message.role === 'assistant') : -1;
  const unmeasured = messages.slice(Math.max(0, measured));
  let bound = unmeasured.reduce((sum, message) => sum + messageBound(message), FRAMING);
  if (measured >= 0) {
    bound += unmeasured.reduce((sum, message) => sum - messageTokens(message), tokens) * DRIFT;
  } else {
    bound += textBound(instructions) + jsonBound(tools) + jsonBound(output?.schema);
    if (tools?.length && model.id.includes('claude')) bound += CLAUDE_TOOL_PROMPT;
  }
  return Math.ceil(Math.max(bound, tokens));
}

function messageBound({ content }: Message): number {
  let bound = PER_MESSAGE;
  for (const part of content) {
    if (part.type === 'tool-call') bound += PER_MESSAGE + textBound(part.name) + textBound(part.arguments);
    else bound += 'text' in part ? textBound(part.text) : PER_MEDIA;
  }
  return bound;
}

function jsonBound(value: object | undefined): number {
  if (!value) return 0;
  const bound = ofJson.get(value) ?? textBound(JSON.stringify(value));
  ofJson.set(value, bound);
  return bound;
}

/** A token for each byte of UTF-8, but half of one for a small letter or a space, which tokenizers merge. */
function textBound(text: string): number {
  let halves = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 32 || (code >= 97 && code <= 122)) halves += 1;
    else halves += code < 0x80 ? 2 : code < 0x800 ? 4 : 6;
  }
  return halves / 2;
}
