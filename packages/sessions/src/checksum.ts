import { crc32 } from 'node:zlib';

/** The CRC-32 of text in UTF-8, as 8 hex digits. With another `seed`, the same text has another checksum. */
export function checksumOf(text: string, seed: number): string {
  return crc32(text, seed).toString(16).padStart(8, '0');
}
