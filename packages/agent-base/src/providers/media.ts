import { bytesOf } from '../model/base64.js';
import type { FilePart, ImagePart, Part, TextPart } from '../model/message.js';

export type Attachment = ImagePart | FilePart;

/** The media types that OpenAI's and Anthropic's APIs read. */
export const IMAGES_AND_PDF = /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/;
const TEXT = /^text\/|^application\/(.+\+)?(json|xml|yaml|x-yaml|x-ndjson|javascript)$/;
const NEVER_TEXT = /^image\/(?!svg)|^application\/pdf$/;
/** A kind of video, and what browsers call a `.ts` file. */
const TYPESCRIPT = 'video/mp2t';

/** How each format's first bytes look in base64. Servers refuse an attachment whose label names another format. */
const SIGNATURES: readonly (readonly [mediaType: string, start: RegExp])[] = [
  ['image/png', /^iVBORw0KGg/],
  ['image/jpeg', /^\/9j\//],
  ['image/gif', /^R0lGOD[dl]h/],
  ['image/webp', /^UklGR.{7}RUJQ/],
  ['application/pdf', /^JVBERi[0-3]/],
];

/** Stands in where an API refuses empty content. */
const EMPTY = '(empty)';

/**
 * Reduces content to text that is not blank and media of the `accepted` types. Text files are decoded. The model is
 * told of any other attachment, which if sent would fail this request and every later one in the conversation.
 */
export function readableParts(content: readonly Part[], accepted: RegExp = IMAGES_AND_PDF): Part[] {
  const readable = (part: Part): Part =>
    part.type === 'text' || accepted.test(part.mediaType) ? part : leftOut(part, 'this API cannot read that type');
  return nonBlank(content.map((part) => readable(normalize(part, accepted))));
}

/** Gives an attachment its real media type, and turns a text file into text unless that type is `accepted`. */
export function normalize(part: Part, accepted: RegExp): Part {
  if (part.type === 'text') return part;
  const mediaType =
    SIGNATURES.find(([, start]) => start.test(part.data))?.[0] ??
    part.mediaType
      .toLowerCase()
      .replace(/\s*;.*/, '')
      .replace('image/jpg', 'image/jpeg');
  const typed: Attachment = { ...part, type: mediaType.startsWith('image/') ? 'image' : 'file', mediaType };
  if (accepted.test(mediaType) && mediaType !== TYPESCRIPT) return typed;
  if (!TEXT.test(mediaType) && (NEVER_TEXT.test(mediaType) || !beginsAsText(part.data))) return typed;
  return { type: 'text', text: `[${labelOf(typed)}]\n${new TextDecoder().decode(bytesOf(part.data))}` };
}

/** A browser types a file by its name: Markdown may get no type, and CSV that of Excel. */
function beginsAsText(base64: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: binary files have these, and text files do not
  return !/[\x00-\x08\x0e-\x1a]/.test(atob(base64.slice(0, 8000)));
}

/** The note that takes an attachment's place. */
export function leftOut(part: Attachment, why: string): TextPart {
  return { type: 'text', text: `[${labelOf(part)} was left out: ${why}.]` };
}

function labelOf(part: Attachment): string {
  return `Attachment ${part.type === 'file' && part.name ? `${part.name} ` : ''}(${part.mediaType})`;
}

/** Content without blank texts, and never empty. */
export function nonBlank(content: readonly Part[]): Part[] {
  const kept = content.filter((part) => part.type !== 'text' || part.text.trim());
  return kept.length > 0 ? kept : [{ type: 'text', text: EMPTY }];
}

/** Separates the text of some parts, one part a line, from their media. */
export function split(parts: readonly Part[]): { text: string; media: Attachment[] } {
  let text: string | undefined;
  const media: Attachment[] = [];
  for (const part of parts) {
    if (part.type !== 'text') media.push(part);
    else text = text === undefined ? part.text : `${text}\n${part.text}`;
  }
  return { text: text ?? '', media };
}

/** Introduces media that a wire cannot carry inside the tool result itself. */
export function attachmentsOf(tool: string, callId: string): Part {
  return { type: 'text', text: `Attachments from the result of ${tool} (call ${callId}):` };
}

export function dataUrl(part: Attachment): string {
  return `data:${part.mediaType};base64,${part.data}`;
}
