import { readFile, stat } from 'node:fs/promises';
import { AgentError, type ImagePart } from '@x/agent-base';

/** In base64 that is 5 MB, the lowest of the vendors' limits. A refused image would fail every later request too. */
const MAX_IMAGE_BYTES = 3_750_000;
/** How each kind that models take begins. */
const SIGNATURES = Object.entries({
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
});

/** Whether a file's name is that of an image which models take. */
export function isImageName(path: string): boolean {
  return /\.(?:png|jpe?g|gif|webp)$/i.test(path);
}

/** Reads a PNG, JPEG, GIF or WebP file as a part of a message. The path is not confined. */
export async function readImage(path: string): Promise<ImagePart> {
  const stats = await stat(path);
  if (stats.size > MAX_IMAGE_BYTES) throw new AgentError('too_large', 'The image is over 3.75 MB. Scale it down.');
  const bytes = stats.isFile() ? await readFile(path) : Buffer.alloc(0);
  const [mediaType] = SIGNATURES.find(([, start]) => start.test(bytes.toString('latin1', 0, 12))) ?? [];
  if (!mediaType) throw new AgentError('invalid_input', 'It is not a PNG, JPEG, GIF or WebP image.');
  return { type: 'image', mediaType, data: bytes.toString('base64') };
}
