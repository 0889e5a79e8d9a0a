import { promisify } from 'node:util';
import { brotliDecompress, gunzip, inflate } from 'node:zlib';
import { AgentError } from '@x/agent-base';
import { type DecodedBody, decodeBody } from './decode.js';

type Decompress = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

const DECOMPRESS = new Map<string, Decompress>([
  ['gzip', promisify(gunzip)],
  ['x-gzip', promisify(gunzip)],
  ['deflate', promisify(inflate)],
  ['br', promisify(brotliDecompress)],
]);
const MAX_LAYERS = 3;

/** Reads a body, stopping as soon as it or its decompressed form passes `maxBytes`. */
export async function readBody(
  stream: AsyncIterable<Buffer>,
  headers: Readonly<Record<string, string>>,
  maxBytes: number,
): Promise<{ bytes: Buffer } & DecodedBody> {
  const tooLarge = (): AgentError =>
    new AgentError(
      'too_large',
      `The response is over ${maxBytes} bytes. Ask for less, with a query or a Range header.`,
    );
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  let bytes: Buffer = Buffer.concat(chunks, size);
  for (const decompress of size === 0 ? [] : layersOf(headers['content-encoding'])) {
    bytes = await decompress(bytes, { maxOutputLength: Math.min(maxBytes, 2 ** 31 - 1) }).catch((error) => {
      throw error.code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
    });
  }
  return { bytes, ...decodeBody(bytes, headers) };
}

function layersOf(header = ''): Decompress[] {
  const names = header
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((name) => name !== '' && name !== 'identity');
  const layers = names.flatMap((name) => DECOMPRESS.get(name) ?? []);
  if (layers.length === names.length && layers.length <= MAX_LAYERS) return layers.reverse();
  throw new Error('its Content-Encoding is not supported');
}
