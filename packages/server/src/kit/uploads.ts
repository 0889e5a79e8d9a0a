import type { Part } from '@x/agent-base';
import { refusal } from './http.js';

/** An upload, from a `data:` URL. The server never fetches an address that a client names. */
export function filePart(url: string, given: string | undefined, name?: string): Part {
  const [head, stated] = /^data:([^;,]{0,200})[^,]{0,200};base64,/.exec(url) ?? [];
  // Some encoders break lines or leave the padding out, and providers take neither.
  const bare = url
    .slice(head?.length)
    .replace(/[\r\n]/g, '')
    .replace(/==?$/, '');
  if (!head || bare.length % 4 === 1 || !/^[A-Za-z0-9+/]+$/.test(bare))
    throw refusal(400, 'A file must be inline data or a data: URL, in base64, and not empty.');
  const data = bare.padEnd(Math.ceil(bare.length / 4) * 4, '=');
  const mediaType = given || stated || 'application/octet-stream';
  return mediaType.startsWith('image/') ? { type: 'image', mediaType, data } : { type: 'file', mediaType, data, name };
}
