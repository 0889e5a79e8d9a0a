import { memoize } from '../memoize.js';
import type { Attempt } from '../middleware/parts.js';
import { plainBase64 } from '../model/base64.js';
import type { FilePart, Message } from '../model/message.js';
import { messageTokens } from '../model/usage.js';

/** Roles and separators, and the text that Anthropic adds to a request with tools. */
const FRAMING = 32;
const CLAUDE_TOOL_PROMPT = 600;
const PER_MESSAGE = 16;
const PER_MEDIA = 5000;
/** The measured part of a prompt drifts when tools or instructions change. */
const DRIFT = 1.05;

/** Marks a PDF's stream as an image, a font or a part of the file's structure. */
const NO_PAGE_STREAM = /\/Subtype\s*\/(?:Image|Type1C|CIDFontType0C|XML)\b|\/Type\s*\/(?:ObjStm|XRef)\b|\/Length1\b/g;

const jsonBound = memoize((value: object) => textBound(JSON.stringify(value)));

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
    bound += textBound(instructions) + (tools ? jsonBound(tools) : 0) + (output ? jsonBound(output.schema) : 0);
    if (tools?.length && model.id.includes('claude')) bound += CLAUDE_TOOL_PROMPT;
  }
  // A server refuses what does not fit its window.
  return Math.ceil(Math.max(Math.min(bound, model.contextWindow ?? bound), tokens));
}

function messageBound({ content }: Message): number {
  let bound = PER_MESSAGE;
  for (const part of content) {
    if (part.type === 'tool-call') bound += PER_MESSAGE + textBound(part.name) + textBound(part.arguments);
    else if (part.type === 'file') bound += fileBound(part);
    else bound += 'text' in part ? textBound(part.text) : PER_MEDIA;
  }
  return bound;
}

/** A PDF is priced by the page. Any other file is taken for text. */
function fileBound({ mediaType, data }: FilePart): number {
  if (mediaType !== 'application/pdf') return Math.max(PER_MEDIA, (data.length * 3) / 4);
  const pdf = atob(plainBase64(data) ?? '');
  const count = (pattern: RegExp): number => pdf.match(pattern)?.length ?? 0;
  // Pages may be packed into object streams. The stream of each page's content cannot be, so those are counted instead.
  const pages = pdf.includes('/ObjStm') ? count(/endstream/g) - count(NO_PAGE_STREAM) : count(/\/Type\s*\/Page\b/g);
  return PER_MEDIA * Math.max(1, pages);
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
