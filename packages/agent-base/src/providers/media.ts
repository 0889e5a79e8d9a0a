import type { FilePart, ImagePart, Part } from '../model/message.js';

/** The media types that OpenAI's and Anthropic's APIs read. */
const IMAGES_AND_PDF = /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/;
const TEXT = /^text\/|^application\/(.+\+)?(json|xml|yaml|x-yaml|x-ndjson|javascript)$/;

/** Stands in where an API refuses empty content. */
const EMPTY = '(empty)';

/**
 * Reduces content to text that is not blank and media of the `accepted` types. Text files are decoded. The model is
 * told of any other attachment, which if sent would fail this request and every later one in the conversation.
 */
export function readableParts(content: readonly Part[], accepted: RegExp = IMAGES_AND_PDF): Part[] {
  const parts = content.map((part): Part => {
    if (part.type === 'text') return part;
    const mediaType = part.mediaType
      .toLowerCase()
      .replace(/\s*;.*/, '')
      .replace('image/jpg', 'image/jpeg');
    if (accepted.test(mediaType))
      return { ...part, type: mediaType.startsWith('image/') ? 'image' : 'file', mediaType };
    const label = `Attachment ${part.type === 'file' && part.name ? `${part.name} ` : ''}(${mediaType})`;
    if (!TEXT.test(mediaType))
      return { type: 'text', text: `[${label} was left out: this API cannot read that type.]` };
    const bytes = Uint8Array.from(atob(part.data), (character) => character.charCodeAt(0));
    return { type: 'text', text: `[${label}]\n${new TextDecoder().decode(bytes)}` };
  });
  const kept = parts.filter((part) => part.type !== 'text' || part.text.trim());
  return kept.length > 0 ? kept : [{ type: 'text', text: EMPTY }];
}

/** Separates the text of some parts, one part a line, from their media. */
export function split(parts: readonly Part[]): { text: string; media: (ImagePart | FilePart)[] } {
  const texts = parts.filter((part) => part.type === 'text');
  return { text: texts.map((part) => part.text).join('\n'), media: parts.filter((part) => part.type !== 'text') };
}

/** Introduces media that a wire cannot carry inside the tool result itself. */
export function attachmentsOf(tool: string, callId: string): Part {
  return { type: 'text', text: `Attachments from the result of ${tool} (call ${callId}):` };
}

export function dataUrl(part: ImagePart | FilePart): string {
  return `data:${part.mediaType};base64,${part.data}`;
}
