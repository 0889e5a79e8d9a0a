let crc32: typeof import('node:zlib').crc32 | undefined;

/** The CRC-32 of text in UTF-8, as 8 hex digits. With another `seed`, the same text has another checksum. */
export function checksumOf(text: string, seed: number): string {
  crc32 ??= process.getBuiltinModule('node:zlib').crc32;
  return crc32(text, seed).toString(16).padStart(8, '0');
}

export const SUM_LENGTH = 8;

export function withChecksum(text: string, seed = 0): string {
  return checksumOf(text, seed) + text;
}

/** The text that `withChecksum` was given, unless it has changed. */
export function checked(stored: string, seed = 0): string | undefined {
  const text = stored.slice(SUM_LENGTH);
  return stored.startsWith(checksumOf(text, seed)) ? text : undefined;
}
