import type { ContentBlock } from '@modelcontextprotocol/server';
import type { Part } from '@x/agent-base';

const TEXTUAL = /^text\/|^application\/(.+\+)?(json|xml|yaml)\b/;

/** A kernel part as MCP content. A file is audio or an embedded resource, whose URI is its `name` if that is one. */
export function toBlock(part: Part, clean: (text: string) => string): ContentBlock {
  if (part.type === 'text') return { type: 'text', text: clean(part.text) };
  const { mediaType: mimeType, data } = part;
  if (part.type === 'image') return { type: 'image', mimeType, data };
  if (mimeType.startsWith('audio/')) return { type: 'audio', mimeType, data };
  const name = clean(part.name ?? 'file');
  const uri = URL.canParse(name) ? name : `attachment:${encodeURIComponent(name)}`;
  return { type: 'resource', resource: { uri, mimeType, ...bodyOf(Buffer.from(data, 'base64'), mimeType, clean) } };
}

/** Bytes as the body of a resource: text if their type says so and they are UTF-8, and otherwise base64. */
export function bodyOf(
  bytes: Uint8Array,
  mimeType: string | undefined,
  clean: (text: string) => string,
): { text: string } | { blob: string } {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isText = TEXTUAL.test(mimeType ?? '') && process.getBuiltinModule('node:buffer').isUtf8(buffer);
  return isText ? { text: clean(buffer.toString()) } : { blob: buffer.toString('base64') };
}
